"""Describe values that count unequally, such as several excerpts of one document."""

from typing import NamedTuple

import numpy as np

from ..evaluation.intervals import Floats

_LEAST_DEVIATION = 0.03
"""Even where the dated documents are all alike, a few new names do not make a text unusual."""


class Usual(NamedTuple):
    """These are the mean and the standard deviation of a measure among the dated documents."""

    mean: float
    deviation: float

    @classmethod
    def of(cls, values: Floats, weights: Floats) -> "Usual":
        mean = float(np.average(values, weights=weights))
        return cls(mean, max(deviation(values, weights), _LEAST_DEVIATION))

    def excess(self, values: Floats) -> Floats:
        """Tell by how many standard deviations each value exceeds the mean."""
        return (values - self.mean) / self.deviation


def deviation(values: Floats, weights: Floats) -> float:
    return float(np.sqrt(np.cov(values, aweights=weights, ddof=0)))


def quantile(values: Floats, share: float, weights: Floats) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
