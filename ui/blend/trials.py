"""What is computed for a set of weights. It is cached, so a slider pays only for its own blend."""

from dataclasses import dataclass

import pandas as pd

from engine.evaluation import blending
from engine.evaluation.intervals import Jackknife
from engine.evaluation.scores import Sketch
from engine.runs import Run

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
