"""What the workbench computes about the blends of one run."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from ...blending.order_search import all_mixes
from ...blending.trials import Comparison, Result
from ...blending.tuning import fitted_rows, trial_of
from ...evaluation import blending
from ...evaluation.blending import FINEST, Weights
from ...evaluation.metrics import Judge
from ...evaluation.sampling import sample_rows
from ...evaluation.stacking import fit_stack
from ...run import Run
from ...storage import digest

LIVE_ROWS = 4000
"""What a browser can score and redraw within a frame. Past it, the pictures use a sample."""
Shares = dict[str, float]
"""A per cent for each of the bench's models, in their order."""


def in_percent(weights: Weights) -> Shares:
    return {
        name: 100 * parts / FINEST for name, parts in blending.percentages(weights, FINEST).items()
    }


class Bench:
    """Some models of a run, and a metric. All visitors share it, and what it has worked out."""

    def __init__(self, run: Run, models: Sequence[str], metric: str, ranks: bool | None) -> None:
        self.run, self.models, self.metric = run, list(models), metric
        self.trial = trial_of(run, metric, models, ranks)
        self.stamp = digest(run.identity, self.models, self.trial.mix, self.trial.tune.metric)
        self.fitted = "all rows" if self.trial.folds else "tune"
        """What the rows are called that weights are fitted on."""
        tune = self.trial.tune
        self.sample = Judge(sample_rows(tune.rows, LIVE_ROWS), tune.min_gap, tune.metric)
        self.is_sampled = len(tune.truth) > LIVE_ROWS
        self._result = lru_cache(16)(lambda shares: self.trial.result(dict(shares)))
        self._curve = lru_cache(16)(self._through)

    def shares(self, weights: Weights) -> Shares:
        return in_percent({name: weights.get(name, 0) for name in self.models})

    def start(self, side: str, in_use: Weights) -> Shares:
        """B is the best single model. A is the blend in use, or where all rows fit, the best."""
        if side == "B":
            return self.shares({self.trial.tune.best_of(self._own_models): 1})
        is_free = self.trial.folds and in_use == self.run.weights
        return self.shares(self.trial.best.weights if is_free else in_use)

    def result(self, shares: Shares) -> Result:
        return self._result(tuple(shares.items()))

    def best(self, locked: Shares) -> Shares:
        shares = {name: share / 100 for name, share in locked.items()}
        return self.shares(self.trial.around(shares) if locked else self.trial.best.weights)

    def stacked(self, locked: Shares) -> Shares:
        """The run's own stack if it is of these models, or else one fitted here."""
        stack, rows = self.run.stack, fitted_rows(self.run).reset_index(drop=True)
        if stack is None or list(stack.weights) != self.models or self.trial.mix != "mean":
            keys = rows["fingerprint" if self.run.trained else "id"]
            stack = fit_stack(self.trial.tune.rows.assign(fingerprint=keys), self.models, "tune")
        free = {name: w for name, w in stack.weights.items() if name not in locked}
        total, room = sum(free.values()), max(0, 100 - sum(locked.values()))
        rest = {name: room * (w / total if total else 1 / len(free)) for name, w in free.items()}
        return self.shares(locked | rest)

    @cached_property
    def additions(self) -> dict[str, Comparison]:
        """For each model, the best blend against the best one without it."""
        trial = self.trial

        def without(model: str) -> Result:
            others = [name for name in trial.able if name != model]
            return trial.search(others) if others and trial.best.weights.get(model) else trial.best

        return {model: trial.compare(trial.best, without(model)) for model in self.models}

    @cached_property
    def mixes(self) -> pd.DataFrame:
        """All mixes on the grid, and last the best weights."""
        shares: list[list[float]] = [list(each) for each in all_mixes(len(self.models))]
        shares.append(list(self.best({}).values()))
        scored = self._scored([dict(zip(self.models, each, strict=True)) for each in shares])
        return scored.assign(shares=pd.Series(shares))

    def curve(self, shares: Shares, model: str) -> pd.DataFrame:
        """As one model's share goes from nothing to all. It runs through the blend itself."""
        return self._curve(tuple(shares.items()), model)

    @property
    def _own_models(self) -> list[str]:
        return [name for name in self.trial.able if name in self.run.daters]

    def _through(self, items: tuple[tuple[str, float], ...], model: str) -> pd.DataFrame:
        shares = dict(items)
        grid = np.union1d(np.arange(0, 101, blending.STEP), [shares[model]]) / 100
        blends = [blending.with_share(shares, model, share) for share in grid]
        return self._scored(blends).assign(share=grid)

    def _scored(self, blends: Sequence[Weights]) -> pd.DataFrame:
        """Each blend's `score` on the sample, and whether it may be `as_good` as the best."""
        judge = self.sample
        scored = [judge.jackknife(blending.blend(judge.rows, each)) for each in blends]
        best = max(scored, key=lambda each: judge.sign * each.value)
        as_good = [not judge.is_better(best, each) for each in scored]
        return pd.DataFrame({"score": [each.value for each in scored], "as_good": as_good})
