"""Compute 95% intervals by the jackknife over texts.

Pairs share texts, so they are not independent, and it is texts that have to be resampled. The
jackknife leaves out each text in turn, with all of its pairs; or each group, where texts belong
together and so err alike.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Groups = NDArray[np.intp] | None
"""Groups are numbered from 0, with a number for each text.

None means that each text stands alone.
"""
Z95 = 1.959964


class Interval(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Jackknife:
    """A jackknife holds a statistic, and what it would be without each text."""

    value: float
    left_out: Floats
    trials: int | None = None
    """A share counts this many separate cases. Even ten right out of ten is no certainty."""

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        """Take the paired difference of two statistics of the same texts."""
        return Jackknife(self.value - other.value, self.left_out - other.left_out)

    def interval(self, lowest: float = -np.inf, highest: float = np.inf) -> Interval:
        from scipy.special import expit, logit, stdtrit

        freedom = len(self.left_out) - 1
        margin = stdtrit(freedom, 0.975) * np.sqrt(freedom * self.left_out.var())
        margin = np.inf if np.isnan(margin) else margin  # it all hangs on one text
        low, high = np.clip([self.value - margin, self.value + margin], lowest, highest)
        if self.trials is not None and 0 < self.value < 1:  # a share errs less toward its near end
            reach = margin / (self.value * (1 - self.value))
            low, high = expit(logit(self.value) + np.array([-reach, reach]))
        if self.trials is not None:  # no surer than Clopper and Pearson are of all or none
            surest = 0.025 ** (1 / max(self.trials, 1))
            low, high = min(low, surest), max(high, 1 - surest)
        return Interval(float(self.value), float(low), float(high))


def groups_of(rows: pd.DataFrame) -> Groups:
    if "group" not in rows or rows["group"].is_unique:
        return None
    return pd.factorize(rows["group"])[0]


def pooled(values: Floats, groups: Groups) -> Floats:
    """Sum the values within each group."""
    return values if groups is None else np.bincount(groups, values).astype(np.float64)


def mean(values: Floats, groups: Groups = None) -> Jackknife:
    sums, counts = pooled(values, groups), pooled(np.ones(len(values)), groups)
    with np.errstate(invalid="ignore"):
        return Jackknife(values.mean(), (sums.sum() - sums) / (len(values) - counts))


def share(holds: NDArray[np.bool_], groups: Groups = None) -> Jackknife:
    return replace(mean(holds.astype(np.float64), groups), trials=len(holds))


def rmse(errors: Floats, groups: Groups = None) -> Jackknife:
    squares = mean(errors**2, groups)
    return Jackknife(np.sqrt(squares.value), np.sqrt(squares.left_out.clip(0)))


def share_of_pairs(right: Floats, pairs: Floats, groups: Groups = None) -> Jackknife:
    """Find the share of right pairs from each text's counts. A pair counts for both its texts."""
    trials = int(np.count_nonzero(pairs)) // 2
    right, pairs = pooled(right, groups), pooled(pairs, groups)
    with np.errstate(invalid="ignore"):  # without pairs, there is no share
        value = right.sum() / pairs.sum()
        return Jackknife(value, (right.sum() / 2 - right) / (pairs.sum() / 2 - pairs), trials)
