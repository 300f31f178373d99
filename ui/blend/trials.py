"""What the workbench computes about blends, cached for all visitors of a run."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.evaluation import blending
from engine.evaluation.intervals import Interval
from engine.evaluation.metrics import PAIRS, Comparison, Judge, compare
from engine.evaluation.sampling import sample_rows
from engine.evaluation.stacking import fit_stack
from engine.evaluation.weight_search import all_mixes, find_weights
from engine.run import Run

from ..loaders import per_run

LIVE_ROWS = 8000
"""What a browser can score and redraw within a frame. Past it, the pictures use a sample."""
SAMPLE = "sample"


class Bench(NamedTuple):
    """What is being blended, and for what."""

    run: Run
    """As stored, so that a visitor's own blend costs no fresh search."""
    models: list[str]
    metric: str
    in_use: dict[str, float]
    """The weights that this visitor's other pages have."""

    @property
    def is_sampled(self) -> bool:
        return len(judge(self.run, "tune", self.metric).papers) > LIVE_ROWS


@per_run
def _rows(run: Run, split: str) -> pd.DataFrame:
    if split == SAMPLE:
        return sample_rows(_rows(run, "tune"), LIVE_ROWS)
    return run.papers(split)


@per_run
def judge(run: Run, split: str, metric: str = PAIRS) -> Judge:
    """`split` may be SAMPLE: `tune`, or as much of it as the live view takes."""
    return Judge(_rows(run, split), run.scale.min_gap, metric)


@per_run
def trial(run: Run, metric: str, shares: dict[str, float]) -> tuple[float, Interval]:
    """A blend's score on `tune` and on `test`."""
    tune, test = judge(run, "tune", metric), judge(run, "test", metric)
    on_test = test.jackknife(blending.blend(test.papers, shares))
    return tune.score(blending.blend(tune.papers, shares)), test.interval(on_test)


@per_run
def comparison(run: Run, metric: str, one: dict[str, float], other: dict[str, float]) -> Comparison:
    return compare(judge(run, "tune", metric), judge(run, "test", metric), one, other)


@per_run
def best_single(run: Run, metric: str) -> str:
    return judge(run, "tune", metric).best_of(run.daters)


@per_run
def best_weights(run: Run, metric: str, models: list[str]) -> dict[str, float]:
    return find_weights(judge(run, "tune", metric), models)


@per_run
def stacked_weights(run: Run, models: list[str]) -> dict[str, float]:
    """The run's own stack if it is of these models, or else one fitted on `tune`."""
    stack, tune = run.stack, _rows(run, "tune")
    if stack is None or list(stack.weights) != models:
        stack = fit_stack(
            tune if run.trained else tune.assign(fingerprint=tune["id"]), models, "tune"
        )
    return dict(stack.weights) if any(stack.weights.values()) else dict.fromkeys(models, 1)


def additions(bench: Bench) -> dict[str, Comparison]:
    """For each model, the best blend against the best one without it."""
    run, metric = bench.run, bench.metric
    best = best_weights(run, metric, bench.models)

    def without(model: str) -> dict[str, float]:
        others = [name for name in bench.models if name != model]
        return best_weights(run, metric, others) if best[model] else best

    return {model: comparison(run, metric, best, without(model)) for model in bench.models}


@per_run
def mixes(run: Run, metric: str, models: list[str]) -> pd.DataFrame:
    """All mixes on the grid, and last the best weights."""
    best = blending.percentages(best_weights(run, metric, models), blending.FINEST)
    shares = [*all_mixes(len(models)), [100 * parts / blending.FINEST for parts in best.values()]]
    scored = _scored(run, metric, [dict(zip(models, each, strict=True)) for each in shares])
    return scored.assign(shares=pd.Series(shares))


def curve(bench: Bench, shares: dict[str, float], model: str) -> pd.DataFrame:
    """As one model's share goes from nothing to all. It runs through the blend itself."""
    return _curve(bench.run, bench.metric, shares, model)


@per_run
def _curve(run: Run, metric: str, shares: dict[str, float], model: str) -> pd.DataFrame:
    grid = np.union1d(np.arange(0, 101, blending.STEP), [shares[model]]) / 100
    blends = [blending.with_share(shares, model, share) for share in grid]
    return _scored(run, metric, blends).assign(share=grid)


def _scored(run: Run, metric: str, blends: list[dict[str, float]]) -> pd.DataFrame:
    """Each blend's `score` on `tune`, and whether it may be `as_good` as the best."""
    tune = judge(run, SAMPLE, metric)
    scored = [tune.jackknife(blending.blend(tune.papers, each)) for each in blends]
    best = max(scored, key=lambda each: tune.sign * each.value)
    return pd.DataFrame(
        {
            "score": [each.value for each in scored],
            "as_good": [not tune.is_better(best, each) for each in scored],
        }
    )
