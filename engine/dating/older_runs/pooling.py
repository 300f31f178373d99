"""Find one date from the guesses for a document's passages, and from its nearest documents.

It is fitted on excerpts of dated documents that the daters had not read. A table of them has the
columns `guess` (their passages', pooled), `nearest`, `scatter`, `similarity`, `closeness`,
`passages` (how many), `document`, `group` and `target`.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...evaluation.intervals import Floats
from ...evaluation.uncertainty import COVERAGE

_FOLDS = 10
_SHARES = np.linspace(0, 1, 11)
_UNFAMILIAR = (0.01, 0.15)  # quantiles of similarity: the nearest have no say, and their full say
_STRANGE = (0.3, 0.6)  # quantiles of closeness: taken for a new author's, and for a known one's
_STRANGER_MISS = 1.25  # times the line's: the daters have not read a new author either
_SURELY = 0.5  # of their usual scatter: the doubt that remains when they all agree
_LIKE_LENGTH = 0.7  # doublings
_IMPLAUSIBLE = 4.0  # times the line's usual miss: so far from it, the nearest have half their say
_DISAGREEMENT = 1.5  # the doubt that each such miss between the two adds
_LEAST = 1e-3  # of the known range, for any width


class Evidence(NamedTuple):
    guess: Floats
    nearest: Floats
    scatter: Floats
    similarity: Floats
    closeness: Floats

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Evidence":
        return cls(*table[list(cls._fields)].to_numpy(np.float64).T)

    def rows(self, chosen: ArrayLike) -> "Evidence":
        return Evidence(*(column[np.asarray(chosen)] for column in self))


@dataclass(frozen=True)
class Pooling:
    """A pooling dates documents of one length."""

    limits: tuple[float, float]
    intercept: float
    slope: float
    """Guesses shrink toward the middle, and this line stretches them back."""
    usual_miss: float
    familiar: tuple[float, float]
    close: tuple[float, float]
    usual_scatter: float
    share: float = 0.0
    """The nearest documents have this say in a text that is as like them as dated documents are."""
    reaches: tuple[float, float] = (1.0, 1.0)
    """The two reaches are half the 80% interval, without and with the nearest documents' say."""

    def line(self, guess: Floats) -> Floats:
        return (self.intercept + self.slope * guess).clip(*self.limits)

    def trust(self, evidence: Evidence) -> Floats:
        return np.interp(evidence.similarity, self.familiar, (0, 1))

    def pull(self, evidence: Evidence) -> Floats:
        """Give the pull toward the nearest documents. It fades where the passages rule it out."""
        away = evidence.nearest - self.line(evidence.guess)
        return self.trust(evidence) * away / (1 + (away / (_IMPLAUSIBLE * self.usual_miss)) ** 4)

    def date(self, evidence: Evidence) -> Floats:
        return self.line(evidence.guess) + self.share * self.pull(evidence)

    def reach(self, evidence: Evidence) -> Floats:
        """Give half the range, which grows where the nearest documents disagree.

        They cannot narrow it for a text that seems to be by an author whom they lack.
        """
        away = np.abs(evidence.nearest - self.line(evidence.guess)) / self.usual_miss
        doubt = evidence.scatter / self.usual_scatter + _DISAGREEMENT * away + _SURELY
        doubt /= 1 + _DISAGREEMENT + _SURELY
        without, with_nearest = self.reaches[0], self.reaches[1] * (1 + self.share * (doubt - 1))
        for_stranger = np.interp(evidence.closeness, self.close, (_STRANGER_MISS * without, 0))
        return np.maximum(without + self.trust(evidence) * (with_nearest - without), for_stranger)


def fit_pooling(excerpts: pd.DataFrame, passages: int, limits: tuple[float, float]) -> Pooling:
    """Fit for documents of so many passages. The interval is cross-validated by group."""
    evidence, truth = Evidence.of(excerpts), excerpts["target"].to_numpy()
    weights, groups = _weights(excerpts, passages), pd.factorize(excerpts["group"])[0]
    misses = np.empty((2, len(truth)))
    for unseen in (groups % _FOLDS == fold for fold in np.unique(groups % _FOLDS)):
        fit = _fit(evidence.rows(~unseen), truth[~unseen], weights[~unseen], limits)
        own = evidence.rows(unseen)
        misses[:, unseen] = np.abs([fit.line(own.guess), fit.date(own)] - truth[unseen])
    by_group = np.bincount(groups, weights)
    count = by_group.sum() ** 2 / (by_group**2).sum()
    wanted = min(1, COVERAGE * (count + 1) / count)  # as in conformal prediction
    least = _LEAST * (limits[1] - limits[0])
    without, with_nearest = (max(least, _quantile(each, wanted, weights)) for each in misses)
    fit = replace(_fit(evidence, truth, weights, limits), reaches=(without, with_nearest))
    factor = _quantile(misses[1] / fit.reach(evidence), wanted, weights)
    return replace(fit, reaches=(without, max(least, factor * with_nearest)))


def _weights(excerpts: pd.DataFrame, passages: int) -> Floats:
    """Excerpts of like length count most, and a document counts once at most."""
    lengths = excerpts["passages"].to_numpy()
    usual = excerpts.groupby("document")["passages"].max().quantile(0.75)
    weights = 1 / (1 + (np.log2(lengths / min(passages, usual)) / _LIKE_LENGTH) ** 4)
    documents = pd.factorize(excerpts["document"])[0]
    return weights / np.maximum(np.bincount(documents, weights), 1)[documents]


def _fit(
    evidence: Evidence, truth: Floats, weights: Floats, limits: tuple[float, float]
) -> Pooling:
    mean_guess, mean_truth = (np.average(v, weights=weights) for v in (evidence.guess, truth))
    apart = evidence.guess - mean_guess
    slope = max(0, float(weights @ (apart * (truth - mean_truth)) / (weights @ apart**2 or 1)))
    familiar = _ramp(evidence.similarity, _UNFAMILIAR, weights)
    close = _ramp(evidence.closeness, _STRANGE, weights)
    intercept, least = mean_truth - slope * mean_guess, _LEAST * (limits[1] - limits[0])
    miss = float(np.average(np.abs(intercept + slope * evidence.guess - truth), weights=weights))
    miss, scatter = max(miss, least), max(_quantile(evidence.scatter, 0.5, weights), least)
    fit = Pooling(limits, intercept, slope, miss, familiar, close, scatter)
    mixes = fit.line(evidence.guess) + _SHARES[:, None] * fit.pull(evidence)
    return replace(fit, share=_SHARES[(np.abs(mixes - truth) @ weights).argmin()])


def _ramp(values: Floats, shares: tuple[float, float], weights: Floats) -> tuple[float, float]:
    """Give two quantiles to interpolate between. If all values are equal, they count as high."""
    low, high = (_quantile(values, share, weights) for share in shares)
    return low - 1e-9, high


def _quantile(values: Floats, share: float, weights: Floats) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
