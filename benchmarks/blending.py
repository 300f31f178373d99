"""The workbench's speed: the weight search beside hillclimbers, pair accuracy, and a live frame.

hillclimbers is no dependency of the project. Put it in a folder of its own:

    pip install --no-deps --target build/rival hillclimbers==0.1.4 colorama
    PYTHONPATH=build/rival python -m benchmarks.blending
"""

import io
import resource
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
import pandas as pd

from engine.evaluation.blending import blend
from engine.evaluation.metrics import METRICS, RMSE, Judge
from engine.evaluation.pairs import Pairs
from engine.evaluation.weight_search import find_weights

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve, settle

ROWS, MODELS, FAMILIES = 100_000, 30, 5
MIN_GAP = 0.25
Budget = tuple[str, float, float]
T = TypeVar("T")
_FRAMES = """async (slider) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  slider.dispatchEvent(new PointerEvent("pointerdown"));
  for (let value = 1; value <= 100; value++) {
    const started = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    await painted();
    times.push(performance.now() - started);
  }
  return times;
}"""


def invented_table() -> pd.DataFrame:
    """Models of unequal skill, in families that share part of their errors."""
    rng = np.random.default_rng(0)
    truth, shared = rng.normal(size=ROWS), rng.normal(0, 0.2, (FAMILIES, ROWS))
    noise = rng.uniform(0.3, 0.8, MODELS)
    guesses = {
        f"model_{n}": truth + shared[n % FAMILIES] + rng.normal(0, noise[n], ROWS)
        for n in range(MODELS)
    }
    return pd.DataFrame({"target": truth, **guesses})


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The median seconds, and the result."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return float(np.median(seconds)), result


def pair_accuracy() -> list[Budget]:
    def seconds(rows: int) -> float:
        truth, noise = np.random.default_rng(0).normal(size=(2, rows))
        return timed(lambda: Pairs(truth, MIN_GAP).accuracy(truth + noise), 5)[0]

    small, large = seconds(ROWS), seconds(10 * ROWS)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Pair accuracy: {small:.3f} s for {ROWS:,} rows, {large:.2f} s for {10 * ROWS:,}")
    return [
        ("pair accuracy, ten times the rows: times as long", large / small, 15),
        ("pair accuracy, peak memory (GB)", peak / (1e9 if sys.platform == "darwin" else 1e6), 2),
    ]


def weight_search() -> list[Budget]:
    rival, table = import_module("hillclimbers"), invented_table()
    guesses, results = table.drop(columns="target"), {}

    def rmse(truth: "pd.Series[float]", guessed: "pd.Series[float]") -> float:
        """In plain NumPy, since the rival spends its time here."""
        return float(np.sqrt(np.mean((np.asarray(truth) - np.asarray(guessed)) ** 2)))

    def fit(metric: str) -> dict[str, float]:
        return find_weights(Judge(table, MIN_GAP, metric), list(guesses.columns))

    for metric, title in METRICS.items():
        seconds, weights = timed(partial(fit, metric), 3)
        score = Judge(table, MIN_GAP, metric).score(blend(table, weights))
        print(f"whichnewer, {title}: {seconds:.3f} s, {score:.5f}")
        results[metric] = seconds, score
    with redirect_stdout(io.StringIO()):
        seconds, (_, climbed) = timed(
            lambda: rival.climb_hill(
                train=table,
                oof_pred_df=guesses,
                test_pred_df=guesses.head(),
                target="target",
                objective="minimize",
                eval_metric=rival.partial(rmse),
                plot_hill=False,
                return_oof_preds=True,
            )
        )
    score, (our_seconds, our_score) = rmse(table["target"], climbed), results[RMSE]
    print(
        f"hillclimbers, RMSE: {seconds:.1f} s, {score:.5f}: {seconds / our_seconds:.0f} times ours"
    )
    return [
        ("RMSE fit, our time in per cent of hillclimbers'", 100 * our_seconds / seconds, 5),
        ("RMSE fit, our error in per cent of hillclimbers'", 100 * our_score / score, 100),
    ]


def frames() -> list[Budget]:
    """From a slider's move until it is painted, on the shipped run."""
    with TemporaryDirectory() as home, chromium() as browser:
        environment = {"WHICHNEWER_HOME": home, "WHICHNEWER_OFFLINE": "1"}
        with serve(WHICHNEWER_APP, environment) as server:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{server.url}/blend")
            settle(page)
            page.wait_for_timeout(3000)  # for Plotly to draw the charts further down
            times = page.get_by_role("slider").first.evaluate(_FRAMES)
    return [
        ("a live frame, median (ms)", float(np.median(times)), 50),
        ("a live frame, 95th percentile (ms)", float(np.quantile(times, 0.95)), 50),
    ]


if __name__ == "__main__":
    sys.exit(print_budgets([*pair_accuracy(), *weight_search(), *frames()]))
