"""The metrics that a blend can be tuned for, behind one interface."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from . import intervals
from .blending import Weights, blend
from .intervals import Floats, Groups, Interval, Jackknife
from .pairs import Pairs

PAIRS, RMSE, MAE = "pairs", "rmse", "mae"
METRICS = {PAIRS: "Pair accuracy", RMSE: "RMSE", MAE: "MAE"}


class Comparison(NamedTuple):
    """How much better one set of guesses is than another, in the metric's unit."""

    on_tune: float
    on_test: Interval
    winner: int
    """1 if `test` shows the first to be better, -1 if the second, and otherwise 0."""

    @property
    def survives(self) -> float | None:
        """The part of the lead on `tune` that `test` confirms. None unless it confirms some."""
        return self.on_test.value / self.on_tune if self.winner * self.on_tune > 0 else None


class Judge:
    """Scores any number of guesses for some held-out rows, by one metric."""

    def __init__(self, papers: pd.DataFrame, min_gap: float, metric: str = PAIRS) -> None:
        if metric not in METRICS:
            raise WhichNewerError(
                f"There is no metric '{metric}'. Choose from: {', '.join(METRICS)}."
            )
        self.papers, self.min_gap, self.metric = papers, min_gap, metric
        self.truth: Floats = papers["target"].to_numpy(np.float64)
        self.sign = 1 if metric == PAIRS else -1
        """A score times this is higher for better guesses."""

    @cached_property
    def groups(self) -> Groups:
        return intervals.groups_of(self.papers)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.truth, self.min_gap, groups=self.groups)

    def score(self, guesses: Floats) -> float:
        if self.metric == PAIRS:
            return self.pairs.accuracy(guesses)
        errors = guesses - self.truth
        return float(np.sqrt((errors**2).mean()) if self.metric == RMSE else np.abs(errors).mean())

    def merit(self, guesses: Floats) -> float:
        return self.sign * self.score(guesses)

    def best_of(self, models: list[str]) -> str:
        return max(models, key=lambda name: self.merit(self.papers[name].to_numpy()))

    def jackknife(self, guesses: Floats) -> Jackknife:
        """It leaves out a group at a time, where the rows have groups."""
        if self.metric == PAIRS:
            return self.pairs.jackknife(guesses)
        if self.metric == RMSE:
            return intervals.rmse(guesses - self.truth, self.groups)
        return intervals.mean(np.abs(guesses - self.truth), self.groups)

    def interval(self, scored: Jackknife) -> Interval:
        return scored.interval(0, 1 if self.metric == PAIRS else np.inf)

    def lead(self, one: Jackknife, other: Jackknife) -> Interval:
        """How much better the first is, with a paired interval."""
        return (one - other if self.sign > 0 else other - one).interval()

    def is_better(self, one: Jackknife, other: Jackknife) -> bool:
        """The test behind any claim of a lead. To order pairs better, beat a coin first."""
        is_skilled = self.metric != PAIRS or self.interval(one).low > 0.5
        return is_skilled and self.lead(one, other).low > 0


def compare(tune: Judge, test: Judge, one: Weights, other: Weights) -> Comparison:
    """Two blends, by their weights."""
    on_tune = [tune.merit(blend(tune.papers, weights)) for weights in (one, other)]
    on_test = [test.jackknife(blend(test.papers, weights)) for weights in (one, other)]
    winner = test.is_better(*on_test) - test.is_better(*on_test[::-1])
    return Comparison(on_tune[0] - on_tune[1], test.lead(*on_test), winner)
