"""A scale says what a run measures, and in which words and numbers that is shown."""

import calendar
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import WhichNewerError

_BINS = 26
NO_WORD = re.compile(r"[^\w '’%°/.,()€£-]|_")
"""A scale's words may not hold these signs, as they go into Markdown and HTML unescaped."""
_MOST_VALUES = 21
_ROUND = (1, 2, 2.5, 5, 10)


@dataclass(frozen=True)
class Scale:
    quantity: str = "submission date"
    unit: str = "years"
    comparative: str = "newer"
    min_gap: float = 2.0
    is_date: bool = True
    item: str = "paper"
    """The pages call a row by this word."""
    step: float = 1.0
    """A bin is this wide, in histograms and counts of words."""

    levels: Sequence[float] = (3, 6)
    """A pair is medium from the first of these gaps, and easy from the second.

    Both are multiples of the smallest gap.
    """
    values: Sequence[float] = ()
    """On a scale of a few steps, such as a rating, a label can only be one of these values."""

    def __post_init__(self) -> None:
        if not 0 < self.min_gap < math.inf:
            raise WhichNewerError("The smallest gap must be a number above 0.")
        for word in (self.quantity, self.unit, self.comparative, self.item):
            if NO_WORD.search(word) or not 0 < len(word.strip()) <= 40:
                raise WhichNewerError(
                    f"'{word}' cannot stand on a page: use up to 40 letters, digits and spaces."
                )

    @property
    def is_rating(self) -> bool:
        """Tell whether labels are a few steps, such as stars. Nothing lies beyond their ends."""
        return bool(self.values) and not self.is_date

    @property
    def items(self) -> str:
        if re.search("[^aeiou]y$", self.item):
            return f"{self.item[:-1]}ies"
        return self.item + ("es" if re.search("(s|x|[cs]h)$", self.item) else "s")

    @property
    def digits(self) -> int:
        """Count the decimals that tell apart two values a fifth of the smallest gap apart."""
        return max(1 if self.is_date else 0, -math.floor(math.log10(self.min_gap / 5)))

    @property
    def is_yearly(self) -> bool:
        return self.is_date and self.step == 1

    @property
    def middle(self) -> float:
        """Say where in its bin the typical label lies, as a share of the width."""
        return 0.0 if self.is_rating else 0.5

    @property
    def label(self) -> str:
        """Name the quantity in one word."""
        return self.word("date", self.quantity)

    @property
    def with_unit(self) -> str:
        """Write an axis title with the unit, as in "date (years)"."""
        return self.quantity if self.unit == self.quantity else f"{self.quantity} ({self.unit})"

    @property
    def smallest_gap(self) -> str:
        unit = self.unit.removesuffix("s") if self.min_gap == 1 else self.unit
        return f"{self.min_gap:g} {unit}"

    @property
    def question(self) -> str:
        return f"Which Is {self.comparative.title()}?"

    def word(self, for_dates: str, for_numbers: str) -> str:
        return for_dates if self.is_date else for_numbers

    def number(self, value: float, more_digits: int = 0) -> str:
        return number(value, self.digits + more_digits, 10_000 if self.is_date else 1000)

    def point(self, value: float, more_digits: int = 0) -> str:
        """Write a place on the scale, such as a guess.

        A date has its month only where months matter.
        """
        if not self.is_date:
            return self.number(value, more_digits)
        if self.min_gap >= 1:
            return self.roughly(value)
        month = calendar.month_abbr[1 + int(value % 1 * 12)]
        return f"{month} {self.roughly(value)}"

    @property
    def margin(self) -> float:
        """Give the room at each end of a rating in which `within` keeps the guesses' order."""
        return self.min_gap / 200

    def within(self, guesses: ArrayLike) -> NDArray[np.float64]:
        """Press guesses beyond a rating's ends against those ends, and keep their order."""
        guesses = np.asarray(guesses, np.float64)
        if self.is_date or not self.values:
            return guesses
        margin, width = self.margin, self.values[-1] - self.values[0]
        inside = guesses.clip(self.values[0] + margin, self.values[-1] - margin)
        return inside + margin * np.tanh((guesses - inside) / width)

    def amount(self, value: float) -> str:
        """Write a distance on the scale with its unit, as in "3.2 years"."""
        return f"{self.number(value)} {self.unit}"

    def roughly(self, value: float) -> str:
        """Write a place on the scale roughly: a date becomes its year."""
        if self.is_date:
            return year_in_words(math.floor(value))
        return f"{value:g}" if value in self.values else self.number(value)

    def span(self, low: float, high: float) -> str:
        return f"{self.roughly(low)} to {self.roughly(high)}"

    def bins(self, values: ArrayLike) -> NDArray[np.int64]:
        """Number the bins of some values. Bin n reaches from n steps to n + 1."""
        return np.floor(np.asarray(values) / self.step + 1e-9).astype(np.int64)

    def describe_bins(self, first: int, last: int) -> str:
        if self.is_rating:
            return " to ".join(dict.fromkeys(f"{n * self.step:g}" for n in (first, last)))
        if not self.is_date or self.step < 1:
            return f"{self.number(first * self.step)} to {self.number((last + 1) * self.step)}"
        years = math.floor(first * self.step), math.ceil((last + 1) * self.step) - 1
        return "–".join(map(year_in_words, dict.fromkeys(years)))


def from_labels(labels: NDArray[np.float64], is_date: bool, **given: Any) -> Scale:
    """Make a scale for these training labels. Fields that are `given`, and not None, stand."""
    spread, step = float(np.std(labels)), round_number(float(np.ptp(labels)) / _BINS)
    if is_date and spread > 1:
        step = math.ceil(step)
    unit = round_number(spread / 4)
    words = {} if is_date else {"quantity": "score", "unit": "points", "comparative": "higher"}
    fields: dict[str, Any] = words | {"min_gap": unit, "step": step}
    values = np.unique(labels)
    if 1 < len(values) <= min(_MOST_VALUES, len(labels) / 3):
        closest = round(float(np.diff(values).min()), 9)
        if not is_date and np.allclose(values / closest, np.round(values / closest)):
            fields |= {"values": values.tolist(), "step": closest, "min_gap": max(unit, closest)}
        elif is_date and np.allclose(values % 1, values[0] % 1):  # bare years
            fields["values"] = values.tolist()
    fields |= {name: value for name, value in given.items() if value is not None}
    medium = 3 * unit / fields["min_gap"] if fields["min_gap"] else 0
    return Scale(is_date=is_date, levels=(medium, 2 * medium) if medium > 2 else (2, 3), **fields)


def year_in_words(year: int) -> str:
    """Write a year with its era. The year before 1 is 0 in arithmetic, and 1 BC in words."""
    if year < 1:
        return f"{1 - year} BC"
    return f"AD {year}" if year < 100 else str(year)


def year_of(date: str) -> int:
    """Read the year of an ISO date, which may begin with a minus."""
    return int(date[:-6])


def number(value: float, digits: int = 1, separated_from: float = 10_000) -> str:
    if math.isnan(value):
        return "n/a"
    separator = "," if abs(value) >= separated_from else ""
    return f"{value:z{separator}.{digits}f}".replace("inf", "∞").replace("-", "−")


def round_number(value: float) -> float:
    """Round to the nearest of 1, 2, 2.5 and 5 times a power of ten."""
    power = math.floor(math.log10(value or 1))
    return min((float(f"{n}e{power}") for n in _ROUND), key=lambda near: abs(near - value))
