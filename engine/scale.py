"""What a run measures, and the words and numbers in which it is shown."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import WhichNewerError

_BINS = 26
NO_WORD = re.compile(r"[^\w '’%°/.,()€£-]|_")
"""What a scale's words may not hold. They go into Markdown and HTML as they are."""
_ROUND = (1, 2, 2.5, 5, 10)


@dataclass(frozen=True)
class Scale:
    quantity: str = "submission date"
    unit: str = "years"
    comparative: str = "newer"
    min_gap: float = 2.0
    is_date: bool = True
    item: str = "paper"
    """What a row is called."""
    step: float = 1.0
    """The width of a bin, in histograms and counts of words."""

    def __post_init__(self) -> None:
        if not 0 < self.min_gap < math.inf:
            raise WhichNewerError("The smallest gap must be a number above 0.")
        for word in (self.quantity, self.unit, self.comparative, self.item):
            if NO_WORD.search(word) or not 0 < len(word.strip()) <= 40:
                raise WhichNewerError(
                    f"'{word}' cannot stand on a page: use up to 40 letters, digits and spaces."
                )

    @property
    def items(self) -> str:
        return f"{self.item}s"

    @property
    def digits(self) -> int:
        """Decimals that tell apart two values a fifth of the smallest gap apart."""
        return max(int(self.is_date), -math.floor(math.log10(self.min_gap / 5)))

    @property
    def is_yearly(self) -> bool:
        return self.is_date and self.step == 1

    @property
    def label(self) -> str:
        """The quantity in a word."""
        return self.word("date", self.quantity)

    @property
    def question(self) -> str:
        return f"Which Is {self.comparative.title()}?"

    def word(self, for_dates: str, for_numbers: str) -> str:
        return for_dates if self.is_date else for_numbers

    def number(self, value: float, more_digits: int = 0) -> str:
        return number(value, self.digits + more_digits)

    def amount(self, value: float) -> str:
        """As in "3.2 years"."""
        return f"{self.number(value)} {self.unit}"

    def roughly(self, value: float) -> str:
        """A date as its year."""
        return str(math.floor(value)) if self.is_date else self.number(value)

    def span(self, low: float, high: float) -> str:
        return f"{self.roughly(low)} to {self.roughly(high)}"

    def bins(self, values: ArrayLike) -> NDArray[np.int64]:
        """Bin n reaches from n steps to n + 1."""
        return np.floor(np.asarray(values) / self.step + 1e-9).astype(np.int64)

    def describe_bins(self, first: int, last: int) -> str:
        if not self.is_date or self.step < 1:
            return f"{self.number(first * self.step)} to {self.number((last + 1) * self.step)}"
        years = math.floor(first * self.step), math.ceil((last + 1) * self.step) - 1
        return "–".join(map(str, dict.fromkeys(years)))


def from_labels(values: NDArray[np.float64], is_date: bool, **given: Any) -> Scale:
    """A scale for these training labels. Fields that are `given`, and not None, stand."""
    spread, step = float(np.std(values)), _round(float(np.ptp(values)) / _BINS)
    words = {} if is_date else {"quantity": "score", "unit": "points", "comparative": "higher"}
    fields: dict[str, Any] = words | {
        "min_gap": _round(spread / 4),
        "step": math.ceil(step) if is_date and spread > 1 else step,
    }
    return Scale(is_date=is_date, **fields | {k: v for k, v in given.items() if v is not None})


def number(value: float, digits: int = 1) -> str:
    if math.isnan(value):
        return "n/a"
    return f"{value:z.{digits}f}".replace("inf", "∞").replace("-", "−")


def _round(value: float) -> float:
    """The nearest of 1, 2, 2.5 and 5 times a power of ten."""
    power = math.floor(math.log10(value or 1))
    return min((float(f"{n}e{power}") for n in _ROUND), key=lambda near: abs(near - value))
