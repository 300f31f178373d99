"""Draw accuracy against the gap: the measured bands, and the curve that σ predicts."""

import math
from collections.abc import Mapping

from ...evaluation.scores import Scores
from ...run import BLEND
from ..markdown.findings import has_sigma, rises
from ..markdown.voice import Voice
from ..theme import colour
from .drawn import say, worded
from .view import Band, Figure, Gaps, GapSeries


def bands_of(score: Scores) -> list[Band]:
    return [
        Band(row["gap"], int(row["pairs"]), row["accuracy"], row["low"], row["high"])
        for row in score.by_gap.to_dict("records")
    ]


def of_models(scores: Mapping[str, Scores], voice: Voice) -> Figure:
    """Draw these models. The figure's sentence is about the run's leader, or else the last one."""
    run = voice.run
    series = [_series(name, score, voice) for name, score in scores.items()]
    name = run.leader if run.leader in scores else list(scores)[-1]
    return worded(Gaps(series), voice, {"summary": _summary(name, scores[name], voice)})


def _series(name: str, score: Scores, voice: Voice) -> GapSeries:
    called, sigma = voice.name(name), None
    if has_sigma(score):
        sigma = score.sigma.value
        called = say("gaps.model", voice, name=called, sigma=voice.amount(sigma))
    return GapSeries(called, colour(name, voice.run), sigma, bands_of(score))


def _summary(name: str, score: Scores, voice: Voice) -> str:
    """Sum up how accuracy rises, from the narrowest gap to the one that is surest to be easy.

    The widest gap would not do, as it may rest on a handful of pairs.
    """
    if not rises(score):
        return say("gaps.flat", voice)
    bands = bands_of(score)
    first, last = bands[0], max(bands, key=lambda band: band.low)
    return say(
        "gaps.rises",
        voice,
        name=say("gaps.blend", voice) if name == BLEND else voice.name(name),
        at_first=voice.percent(first.accuracy, 0),
        narrow=voice.amount(first.gap),
        at_last=f"{math.floor(100 * last.low)}%",
        wide=voice.amount(last.gap),
    )
