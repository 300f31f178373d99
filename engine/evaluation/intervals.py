"""95 % intervals by the jackknife over papers.

Pairs share papers, so they are not independent, and it is papers that have to be resampled. The
jackknife leaves out each paper in turn, with all of its pairs.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Z95 = 1.959964


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class Jackknife:
    """A statistic, and what it would be without each paper."""

    value: float
    left_out: Floats

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        """The paired difference of two statistics of the same papers."""
        return Jackknife(self.value - other.value, self.left_out - other.left_out)

    def interval(self, lowest: float = -np.inf, highest: float = np.inf) -> Interval:
        margin = Z95 * np.sqrt((len(self.left_out) - 1) * self.left_out.var())
        low, high = np.clip([self.value - margin, self.value + margin], lowest, highest)
        return Interval(float(self.value), float(low), float(high))


def mean(values: Floats) -> Jackknife:
    return Jackknife(values.mean(), (values.sum() - values) / (len(values) - 1))


def rmse(errors: Floats) -> Jackknife:
    squares = mean(errors**2)
    return Jackknife(np.sqrt(squares.value), np.sqrt(squares.left_out.clip(0)))


def share_of_pairs(right: Floats, pairs: Floats) -> Jackknife:
    """From each paper's pairs and how many of them are right. A pair counts for both papers."""
    with np.errstate(invalid="ignore"):  # without pairs, there is no share
        value = right.sum() / pairs.sum()
        return Jackknife(value, (right.sum() / 2 - right) / (pairs.sum() / 2 - pairs))
