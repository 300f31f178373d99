"""What the makers of live figures share."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...run import Run
from ...scale import Scale
from ..theme import colour
from .view import Model


@dataclass(frozen=True)
class Drawn:
    """A figure before it is worded."""

    drawing: Any
    scale: Scale
    values: dict[str, str] = field(default_factory=dict)
    """For the slots of its "alt"."""
    constants: dict[str, str] = field(default_factory=dict)
    """For slots in any of its words."""


def model(name: str, run: Run) -> Model:
    return Model(run.label(name), colour(name, run))


def span_of(run: Run, guesses: Iterable[float]) -> tuple[float, float]:
    """That of the labels, widened for any of these guesses that lies outside."""
    places = [*run.extent(["target"]), *map(float, guesses)]
    return min(places), max(places)


def in_whole_years(scale: Scale) -> bool:
    return scale.is_date and scale.min_gap >= 1


def digits(scale: Scale) -> int:
    """Decimals that show a twentieth of the smallest gap, as one word's step may be."""
    return max(0, -math.floor(math.log10(scale.min_gap / 20) + 1e-9))


def place(value: float, scale: Scale) -> str:
    """A guess as the browser writes it: a date is cut and not rounded, and ends in no ".0"."""
    if not scale.is_date:
        return scale.number(value, digits(scale) - scale.digits)
    if value < 100:
        return scale.roughly(value)
    parts = 10 ** digits(scale)
    return f"{math.floor(value * parts + 1e-6) / parts:.10g}"


def packed(value: float, scale: Scale) -> float:
    """With no more decimals than a figure can show, and two to spare."""
    return round(float(value), digits(scale) + 2)
