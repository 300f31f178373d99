"""Fitting a blend's weights, and judging them on rows that the fit did not see."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evaluation.blending import Weights, blend, normalised, rounded
from ..evaluation.intervals import Floats, Interval, Jackknife
from ..evaluation.metrics import LOGLOSS, OF_ORDER, Judge
from ..evaluation.mixing import holds_probabilities, mixable
from .weight_search import find_weights, least_squares

_NO_COST = 1e-4  # of the score
Part = tuple[NDArray[np.bool_], Weights]
"""Some rows, and the weights that blend them."""


class Comparison(NamedTuple):
    """How much better one blend is than another, in the metric's unit."""

    on_tune: float
    """On the rows that weights are fitted on."""
    on_test: Interval
    """On the rows that judge."""
    winner: int
    """1 if those show the first to be better, -1 if the second, and otherwise 0."""

    @property
    def survives(self) -> float | None:
        """The part of the fitted lead that the judging confirms. None unless it confirms some."""
        return self.on_test.value / self.on_tune if self.winner * self.on_tune > 0 else None


@dataclass(frozen=True)
class Result:
    weights: dict[str, float]
    fitted: float
    """The score on the rows that weights are fitted on."""
    judged: Jackknife
    is_unseen: bool
    """Whether `judged` is of rows that can have had no say in the weights."""


class Trial:
    """Weights are fitted on the rows of `tune`, and judged on those of `test`."""

    folds = 0

    def __init__(self, tune: Judge, test: Judge, models: Sequence[str]) -> None:
        self.metric, self.mix, self.models = tune.metric, tune.mix, list(models)
        self.tune, self.test = tune.plain(models), test.plain(models)
        """Their columns are ready for a plain weighted mean."""
        self.able = [
            name
            for name in models
            if self.metric != LOGLOSS or holds_probabilities(tune.rows[name].to_numpy())
        ]
        """The models that the search may give weight to."""

    @cached_property
    def best(self) -> Result:
        return self.search(self.able)

    @cached_property
    def single(self) -> str:
        """The model that is best alone."""
        return self.tune.best_of(self.able)

    def search(self, models: Sequence[str]) -> Result:
        """The best blend of these models."""
        return self.given(find_weights(self.tune, models))

    def given(self, weights: Weights) -> Result:
        fitted = self.tune.score(blend(self.tune.rows, weights))
        judged = self.test.jackknife(blend(self.test.rows, weights))
        return Result(dict(weights), fitted, judged, True)

    def result(self, weights: Weights) -> Result:
        """For weights that a user has set."""
        return self.given(weights)

    def compare(self, one: Result, other: Result) -> Comparison:
        winner = self._beats(one, other) - self._beats(other, one)
        lead = self.test.lead(one.judged, other.judged)
        return Comparison(self.tune.sign * (one.fitted - other.fitted), lead, winner)

    def around(self, locked: Weights) -> dict[str, float]:
        """The best weights that leave these shares, of a whole of 1, as they are."""
        free, room = [name for name in self.able if name not in locked], 1 - sum(locked.values())
        if not free or room < 1e-9:
            return dict(locked)
        rows = self.tune.rows
        fixed = sum(share * rows[name] for name, share in locked.items())
        rows = rows.assign(**{name: fixed + room * rows[name] for name in free})
        found = find_weights(Judge(rows, self.tune.min_gap, self.tune.metric), free)
        return {**locked, **{name: room * share for name, share in found.items()}}

    @cached_property
    def spare(self) -> list[str]:
        """Models that could all go at once, at no cost. `test` has no say in it.

        In turn, the model goes for which the rest can best stand in, until the score suffers.
        """
        rows, parts = self.tune.rows, self._parts()
        guesses = rows[self.models].sub(self.tune.truth, axis=0).to_numpy()
        root = np.asarray(np.linalg.qr(guesses, mode="r"))  # few rows, with the same distances

        def imitated(weights: Weights, kept: list[str]) -> tuple[float, dict[str, float]]:
            aim = root @ [weights.get(name, 0) for name in self.models]
            misses = root[:, [self.models.index(name) for name in kept]] - aim[:, None]
            found = least_squares(misses)
            return float(np.linalg.norm(misses @ found)), dict(zip(kept, found, strict=True))

        def suffers(kept: list[str]) -> bool:
            without = [(part, imitated(weights, kept)[1]) for part, weights in parts]
            return self.tune.merit(self._pooled(without)) < full - _NO_COST * abs(full)

        full = self.tune.merit(self._pooled(parts))
        ever_fewer = [[name for name in self.models if self.best.weights.get(name)]]
        while len(kept := ever_fewer[-1]) > 1:
            choices = ([name for name in kept if name != gone] for gone in kept)
            ever_fewer.append(min(choices, key=lambda rest: imitated(self.best.weights, rest)[0]))
        kept = ever_fewer[bisect_left(ever_fewer, True, 1, key=suffers) - 1]
        return [name for name in self.models if name not in kept]

    def _parts(self) -> list[Part]:
        return [(np.ones(len(self.tune.truth), bool), self.best.weights)]

    def _pooled(self, parts: Sequence[Part]) -> Floats:
        """Blends of unlike weights can lie on unlike scales, so an order is pooled as ranks."""
        guesses = np.zeros(len(self.tune.truth))
        for rows, weights in parts:
            whole = blend(self.tune.rows, weights)
            guesses[rows] = mixable(whole, "ranks" if self.metric in OF_ORDER else "mean")[rows]
        return guesses

    def _beats(self, one: Result, other: Result) -> bool:
        return self.test.is_better(one.judged, other.judged)


class CrossValidation(Trial):
    """Weights are fitted on all rows. To judge the fit, it is repeated without each fold."""

    def __init__(self, judge: Judge, models: Sequence[str]) -> None:
        super().__init__(judge, judge, models)
        fold = judge.rows["fold"].to_numpy()
        self._folds = [fold == number for number in np.unique(fold)]
        self._searches: dict[tuple[str, ...], list[Part]] = {}
        self.folds = len(self._folds)

    def search(self, models: Sequence[str]) -> Result:
        found = self.given(find_weights(self.tune, models))
        judged = self.test.jackknife(self._pooled(self._without_each_fold(models)))
        return Result(found.weights, found.fitted, judged, True)

    def given(self, weights: Weights) -> Result:
        """A mix may have been set by looking at these very rows. One model has nothing to set."""
        judged = self.test.jackknife(blend(self.test.rows, weights))
        return Result(dict(weights), judged.value, judged, sum(map(bool, weights.values())) == 1)

    def result(self, weights: Weights) -> Result:
        """The best weights are those of the search, and are judged as the search is."""
        found, shares = self.given(weights), normalised(weights)
        if found.is_unseen:
            return found
        best = rounded(self.best.weights)
        is_best = all(abs(shares.get(n, 0) - best.get(n, 0)) < 1e-6 for n in self.models)
        return self.best if is_best else found

    def compare(self, one: Result, other: Result) -> Comparison:
        """Like with like: against weights set by hand, the search too is taken on all rows."""
        if one.is_unseen and other.is_unseen:
            return super().compare(one, other)
        return super().compare(self.given(one.weights), self.given(other.weights))

    def _beats(self, one: Result, other: Result) -> bool:
        """Weights set by hand must lead by more than a search is flattered on these rows."""
        flattery = 0.0
        if not one.is_unseen:
            flattery = max(0, self.tune.sign * (self.best.fitted - self.best.judged.value))
        return self.test.is_better(one.judged, other.judged, flattery)

    def _parts(self) -> list[Part]:
        return self._without_each_fold(self.able)

    def _without_each_fold(self, models: Sequence[str]) -> list[Part]:
        def fitted(rows: NDArray[np.bool_]) -> Weights:
            judge = Judge(self.tune.rows[rows], self.tune.min_gap, self.tune.metric)
            return find_weights(judge, models, quickly=True)

        if (key := tuple(models)) not in self._searches:
            self._searches[key] = [(fold, fitted(~fold)) for fold in self._folds]
        return self._searches[key]
