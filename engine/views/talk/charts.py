"""Only a talk has these two figures: the blend's slider, and the hall beside the model."""

from collections.abc import Mapping

from ...quiz.game import PLAYER
from ...run import BLEND
from ..figures.drawn import packed, worded
from ..figures.view import Figure, Hall, Slider
from ..markdown import Findings, Lacking
from ..slots import fill
from ..theme import colour

_DOTS = 700
_ROOM_AT_THE_RIGHT = 1.15
_IN_THE_HALLS_KEY = ("each_round", "member", "majority", "model_here", "model_curve")


def slider(found: Findings, words: Mapping[str, str]) -> Figure:
    """Draw all mixes of two daters on `tune`. It starts at the best. `words` are the talk's own."""
    mix, rows, scale, voice = found.mix, found.tune.rows, found.scale, found.voice
    sample = rows.sample(min(_DOTS, len(rows)), random_state=0)
    first, second = voice.name(mix.first), voice.name(mix.second)
    lines = [
        fill(
            words["share"],
            share=voice.percent(share, 0),
            name=second,
            accuracy=voice.percent(right),
        )
        for share, right in zip(mix.curve["share"], mix.curve["accuracy"], strict=True)
    ]
    drawing = Slider(
        texts=[
            (packed(truth, scale), packed(one, scale), packed(other, scale))
            for truth, one, other in sample[["target", mix.first, mix.second]].to_numpy()
        ],
        span=found.run.extent(["target"]),
        accuracies=mix.curve["accuracy"].tolist(),
        lines=lines,
        start=mix.peak,
        colour=colour(BLEND),
    )
    return worded(drawing, voice, {"best": lines[mix.peak]}, {"first": first, "second": second})


def hall(found: Findings, gaps: list[float], words: Mapping[str, str]) -> Figure:
    """Draw the model's curve, on which the browser marks the votes. `gaps` are those of the rounds.

    Without a σ there is no curve, and the hall is drawn against the model's rounds alone.
    """
    try:
        sigma = found.sigma
    except Lacking:
        sigma = None
    names = {key: words[key] for key in _IN_THE_HALLS_KEY}
    drawing = Hall(sigma, _ROOM_AT_THE_RIGHT * max(gaps), names, colour(PLAYER), colour(BLEND))
    return worded(drawing, found.voice)
