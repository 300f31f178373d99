"""What is computed for a set of weights. It is cached, so a slider pays only for its own blend."""

from dataclasses import dataclass

import pandas as pd

from engine.evaluation import blending
from engine.evaluation.intervals import Jackknife
from engine.evaluation.scores import Sketch
from engine.evaluation.stacking import fit_stack
from engine.run import Run

from ..figures import gap, scatter
from ..figures.base import Chart
from ..loaders import per_run, scorer
from ..theme import BLEND_COLOURS


@dataclass(frozen=True)
class Trial:
    shares: dict[str, float]
    tune: Sketch
    test: Jackknife
    scatter: Chart
    by_gap: Chart


@per_run
def trial(run: Run, side: str, shares: dict[str, float]) -> Trial:
    tune, test, dot = scorer(run, "tune"), scorer(run, "test"), BLEND_COLOURS[side]
    predicted = blending.blend(tune.papers, shares)
    sketch = tune.sketch(predicted)
    return Trial(
        shares,
        sketch,
        test.pairs.jackknife(blending.blend(test.papers, shares)),
        scatter.predicted_against_true(tune.papers, predicted, sketch.accuracy, dot, run),
        gap.one_blend(sketch, dot, run.scale),
    )


def curve(run: Run, shares: dict[str, float], dater: str) -> pd.DataFrame:
    """It depends only on the other daters' proportions, which is what the cache is keyed by."""
    others = blending.with_share(shares, dater, 0)
    return _curve(run, {name: round(share, 9) for name, share in others.items()}, dater)


@per_run
def _curve(run: Run, others: dict[str, float], dater: str) -> pd.DataFrame:
    tune = scorer(run, "tune")
    # With more than two daters, a slider's every move changes the curve: keep it quick.
    step = blending.STEP * (1 if len(others) == 2 else 2)
    return blending.weight_curve(tune.pairs, tune.papers, others, dater, step)


@per_run
def best_weights(run: Run, daters: list[str]) -> dict[str, int]:
    tune = scorer(run, "tune")
    return blending.best_weights(tune.pairs, tune.papers, daters)


@per_run
def stacked_weights(run: Run, daters: list[str]) -> dict[str, int]:
    """In per cent: the run's own stack if it is of these daters, or else one fitted on `tune`."""
    stack = run.stack
    if stack is None or list(stack.weights) != daters:
        stack = fit_stack(scorer(run, "tune").papers, daters, "tune")
    weights = stack.weights if any(stack.weights.values()) else dict.fromkeys(daters, 1)
    return {dater: round(100 * share) for dater, share in blending.normalised(weights).items()}
