"""Put numbers and blends into words."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from ..evaluation.blending import percentages
from ..scale import number as number

if TYPE_CHECKING:
    from ..evaluation.intervals import Interval
    from ..run import Run


def percent(share: float, digits: int = 1) -> str:
    return f"{100 * share:.{digits}f}%" if math.isfinite(share) else "n/a"


def two_texts(run: "Run") -> str:
    """Say what a round shows."""
    count = run.manifest["sentences"]
    what = f"Two {run.scale.items}"
    reading = {0: "", 1: ", one sentence of each", 2: ", two sentences of each"}
    return what + reading.get(count, f", {count} sentences of each")


def mix(shares: Mapping[str, float], label: Callable[[str], str]) -> str:
    """Put a blend into words: "30% Encoder + 70% TF-IDF"."""
    return " + ".join(
        f"{part}% {label(name)}" for name, part in percentages(shares).items() if part
    )


def in_a_list(words: Iterable[str]) -> str:
    """Join words, each once, as in "2014, 2015 and 2019"."""
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} and {last}" if others else last


def sureness(chance: float) -> str:
    """Say how sure a probability is of its likelier side. Rounding never makes it a certainty."""
    return percent(min(max(chance, 1 - chance), 0.99), 0)


def percent_range(interval: "Interval") -> str:
    return f"{number(100 * interval.low)}–{percent(interval.high)}"
