"""Time the weight search and score it on private rows, beside hillclimbers and SciPy.

hillclimbers is no dependency of the project. Put it in a folder of its own:

    pip install --no-deps --target build/rival hillclimbers==0.1.4 colorama
    PYTHONPATH=build/rival python -m benchmarks.blending
"""

import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from engine.blending.trials import CrossValidation
from engine.blending.weight_search import find_weights
from engine.evaluation.intervals import Floats
from engine.evaluation.metrics import (
    ACCURACY,
    AUC,
    LOGLOSS,
    MAE,
    METRICS,
    RMSE,
    RMSLE,
    Judge,
)
from engine.evaluation.mixing import mixable, mixed
from engine.evaluation.pairs import Pairs

from .driving import print_budgets

LARGE, SMALL = (100_000, 30), (10_000, 10)
PRIVATE_ROWS, FAMILIES, MIN_GAP = 100_000, 5, 0.25
Budget = tuple[str, float, float]
T = TypeVar("T")


def invented_table(metric: str, rows: int, models: int) -> pd.DataFrame:
    """Invent models of unequal skill, in families that share part of their errors."""
    rng = np.random.default_rng(0)
    signal, shared = rng.normal(size=rows), rng.normal(0, 0.3, (FAMILIES, rows))
    noise = rng.uniform(0.1, 0.8, models)
    guesses = pd.DataFrame(
        {
            f"m{n}": signal + shared[n % FAMILIES] + rng.normal(0, noise[n], rows)
            for n in range(models)
        }
    )
    if metric in (AUC, LOGLOSS, ACCURACY):
        return expit(2 * guesses).assign(
            target=(rng.random(rows) < expit(2 * signal)).astype(float)
        )
    table = guesses.assign(target=signal + rng.normal(0, 0.2, rows))
    return table.add(10).apply(np.expm1) if metric == RMSLE else table


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """Do the work, and return the seconds that it took and its result."""
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def pair_accuracy() -> Budget:
    """Time the exact pair accuracy, whose cost must not grow with the number of pairs."""

    def seconds(rows: int) -> float:
        truth, noise = np.random.default_rng(0).normal(size=(2, rows))
        return timed(lambda: Pairs(truth, MIN_GAP).accuracy(truth + noise))[0]

    return "Exact pair accuracy of a million rows (s)", seconds(1_000_000), 5


def every_metric() -> list[Budget]:
    """Time all that `tune` works out: the weights, five fits to judge them, and the spare
    models."""

    def seconds(metric: str) -> float:
        rows = invented_table(metric, *LARGE)
        models, rows["fold"] = list(rows.columns[:-1]), np.arange(len(rows)) % 5
        trial = CrossValidation(Judge(rows, MIN_GAP, metric), models)
        return timed(lambda: (trial.best, trial.single, trial.spare))[0]

    size = "{:,} rows, {} models".format(*LARGE)
    return [(f"{title}, {size} (s)", seconds(metric), 5) for metric, title in METRICS.items()]


def beside_rivals(metric: str, rows: int, count: int) -> Budget:
    """Compare one fit of ours with one of each rival.

    For RMSLE the rivals get logarithms, as a wise competitor gives them.
    """
    table = invented_table(metric, rows + PRIVATE_ROWS, count)
    models = list(table.columns[:-1])
    public, private = (Judge(part, MIN_GAP, metric) for part in (table[:rows], table[rows:]))
    plain = public.plain(models)
    guesses, new = plain.rows[models], private.plain(models).rows[models]

    def ours() -> Floats:
        weights = find_weights(public, models)
        return mixable(mixed(private.rows, weights, private.mix), private.mix)

    def scipy() -> Floats:
        """Call SciPy as public solutions do: SLSQP, or Nelder-Mead where there is no gradient."""
        values = guesses.to_numpy()
        found = minimize(
            lambda w: -plain.merit(values @ (w / w.sum())),
            np.full(count, 1 / count),
            method="Nelder-Mead" if metric == AUC else "SLSQP",
            bounds=[(1e-12, 1)] * count,
        )
        return new.to_numpy() @ (found.x / found.x.sum())

    def hillclimbers() -> Floats:
        with redirect_stdout(io.StringIO()):
            return np.asarray(
                import_module("hillclimbers").climb_hill(
                    train=plain.rows,
                    oof_pred_df=guesses,
                    test_pred_df=new,
                    target="target",
                    objective="maximize" if metric == AUC else "minimize",
                    eval_metric=partial(lambda _, guessed: plain.score(np.asarray(guessed))),
                    plot_hill=False,
                )
            )

    scores, cells, judge = [], [], private.plain(models)
    for fit in (ours, scipy, hillclimbers):
        seconds, blend = timed(fit)
        scores.append(judge.score(blend))
        cells.append(f"{scores[-1]:.5f} in {seconds:.2f} s")
    print(f"| {METRICS[metric]}, {rows:,} rows, {count} models | {' | '.join(cells)} |")
    behind = max(judge.sign * (score - scores[0]) for score in scores) / scores[0]
    return f"{METRICS[metric]}, {rows:,} rows: behind the best rival (%)", 100 * behind, 0.1


if __name__ == "__main__":
    import_module("hillclimbers")  # before any clock starts
    print("| Private score | Ours | scipy.optimize | hillclimbers |\n|---|---|---|---|")
    tasks = [(RMSE, *LARGE), *((metric, *SMALL) for metric in (RMSE, MAE, RMSLE, AUC, LOGLOSS))]
    budgets = [*(beside_rivals(*task) for task in tasks), *every_metric(), pair_accuracy()]
    sys.exit(print_budgets(budgets))
