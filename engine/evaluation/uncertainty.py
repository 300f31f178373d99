"""Turn the blend's guess into a distribution over dates, and into a pair's probability.

These are applied here, with NumPy alone, and fitted in `calibration`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike

from .intervals import Floats

COVERAGE = 0.8
_BINS = 200


@dataclass(frozen=True)
class PairOdds:
    """The log-odds that the second text is newer is g(second guess) - g(first guess).

    g is piecewise linear and rising, so the likelier order is always the blend's own.
    """

    knots: Sequence[float]
    slopes: Sequence[float]

    def ramps(self, guesses: ArrayLike) -> Floats:
        """Give a column for each piece of g. The outer pieces go on beyond the outer knots."""
        starts, stops = np.array([-np.inf, *self.knots]), np.array([*self.knots, np.inf])
        return np.clip(np.asarray(guesses, np.float64)[..., None], starts, stops)

    def probability(self, first: ArrayLike, second: ArrayLike) -> Floats:
        log_odds = (self.ramps(second) - self.ramps(first)) @ np.asarray(self.slopes)
        return (1 + np.tanh(log_odds / 2)) / 2


@dataclass(frozen=True)
class DateSpread:
    """The density of the true date, given a guess, is the exponential of a polynomial in both.

    `dates` is the range that it covers; a guess outside `guesses` counts as at that range's end.
    """

    dates: Sequence[float]
    guesses: Sequence[float]
    coefficients: Sequence[Sequence[float]]
    tail: float = (1 - COVERAGE) / 2
    """An interval leaves out this probability at each end. It is set so that 80% are covered."""
    values: Sequence[float] = ()
    """On a scale of a few steps, these take the place of the bins."""

    @property
    def edges(self) -> Floats:
        return np.linspace(self.dates[0], self.dates[1], _BINS + 1)

    @property
    def centres(self) -> Floats:
        return np.array(self.values) if self.values else (self.edges[1:] + self.edges[:-1]) / 2

    def terms(self, guesses: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Evaluate the polynomials of each guess, and those of each bin of dates."""
        rows, columns = np.shape(self.coefficients)
        centres = np.interp(self.centres, self.dates, (-1, 1))
        scaled = np.interp(np.asarray(guesses, np.float64), self.guesses, (-1, 1))
        return legvander(scaled, rows - 1), legvander(centres, columns)[:, 1:]

    def probabilities(self, guesses: ArrayLike) -> Floats:
        """Give the probability of each bin (columns) for each guess (rows)."""
        of_guess, of_date = self.terms(guesses)
        logits = of_guess @ np.asarray(self.coefficients) @ of_date.T
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def interval(self, guesses: ArrayLike) -> tuple[Floats, Floats]:
        """Give the central 80% for each guess, stretched if need be to hold the guess itself."""
        tails, edges = [self.tail, 1 - self.tail], self.edges
        ends = [
            self.centres[np.searchsorted(below[1:-1], tails)]
            if self.values
            else np.interp(tails, below, edges)
            for below in self._below(guesses)
        ]
        low, high = np.reshape(ends, (-1, 2)).T
        return np.minimum(low, guesses), np.maximum(high, guesses)

    def depths(self, truth: Floats, guesses: Floats) -> Floats:
        """Find the largest `tail` at which each guess's interval still holds its truth."""
        chances = self.probabilities(guesses)
        if self.values:
            below = (self.centres <= truth[:, None]).astype(float)
            above = (self.centres >= truth[:, None]).astype(float)
        else:
            below = ((truth[:, None] - self.edges[:-1]) / np.diff(self.edges)).clip(0, 1)
            above = 1 - below
        return (chances * np.where((truth < guesses)[:, None], below, above)).sum(1)

    def by_year(self, guesses: ArrayLike, step: float = 1) -> pd.DataFrame:
        """Give the probability of each calendar year or step (columns) for each guess (rows)."""
        first, last = (math.floor(end / step + 1e-9) for end in self.dates)
        starts, edges = (np.arange(first, last + 2) * step).round(9), self.edges
        if self.values:
            in_bin = np.digitize(self.values, starts[1:] - 1e-9)[:, None] == range(len(starts) - 1)
            return pd.DataFrame(self.probabilities(guesses) @ in_bin, columns=starts[:-1])
        shares = [np.diff(np.interp(starts, edges, below)) for below in self._below(guesses)]
        return pd.DataFrame(shares, columns=starts[:-1])

    def _below(self, guesses: ArrayLike) -> Floats:
        return np.pad(self.probabilities(guesses).cumsum(1), ((0, 0), (1, 0)))
