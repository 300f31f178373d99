"""The makers of figures share these ways to word a drawing, and to round its numbers."""

import math
from collections.abc import Iterable, Mapping

from ...run import Run
from ...scale import Scale
from ..markdown.voice import Voice
from ..theme import colour
from .phrases import BY_FIGURE, IN_PYTHON
from .view import Drawing, Figure, Model, Notation


def worded(
    drawing: Drawing,
    voice: Voice,
    in_alt: Mapping[str, str] | None = None,
    everywhere: Mapping[str, str] | None = None,
    name: str = "",
) -> Figure:
    """Give a drawing its words, which are those of its `name`, or by default of its kind.

    `in_alt` fills slots of the sentence that sums the figure up, and `everywhere` those of all
    its words. The browser fills the slots that are left.
    """
    name, scale, words = name or drawing.kind, voice.scale, {}
    for key, english in BY_FIGURE[name].items():
        values = dict(everywhere or {})
        if key == "alt":
            values |= in_alt or {}
        words[key] = voice.say(f"{name}.{key}", english, **values)
    whole_years = scale.is_date and scale.min_gap >= 1
    marks = voice.point, voice.thousands
    notation = Notation(scale.is_date, whole_years, digits(scale), scale.digits, *marks)
    return Figure(drawing, words, notation)


def say(key: str, voice: Voice, **values: str) -> str:
    """Say one of the texts that Python puts into a drawing."""
    return voice.say(key, IN_PYTHON[key], **values)


def model(name: str, voice: Voice) -> Model:
    return Model(voice.name(name), colour(name, voice.run))


def span_of(run: Run, guesses: Iterable[float]) -> tuple[float, float]:
    """Give the span of the run's labels, widened for any of these guesses that lies outside it."""
    places = [*run.extent(["target"]), *map(float, guesses)]
    return min(places), max(places)


def digits(scale: Scale) -> int:
    """Say how many decimals show a twentieth of the smallest gap, which one word's step may be."""
    return max(0, -math.floor(math.log10(scale.min_gap / 20) + 1e-9))


def place(value: float, voice: Voice) -> str:
    """Write a guess as the browser does: a date is cut and not rounded, and ends in no ".0"."""
    scale = voice.scale
    if not scale.is_date:
        return voice.amount(value, digits(scale) - scale.digits)
    if value < 100:
        return voice.date(scale.roughly(value))
    parts = 10 ** digits(scale)
    return voice.numeral(f"{math.floor(value * parts + 1e-6) / parts:.10g}")


def packed(value: float, scale: Scale) -> float:
    """Round a value to the decimals that a figure can show, with two to spare."""
    return round(float(value), digits(scale) + 2)
