"""Fit a blend's weights, and judge them on rows that the fit did not see."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evaluation.blending import Weights, blend, normalised, rounded, with_weight
from ..evaluation.intervals import Floats, Interval, Jackknife
from ..evaluation.metrics import ACCURACY, LOGLOSS, OF_ORDER, Judge, best_threshold
from ..evaluation.mixing import holds_probabilities, mixable
from .weight_search import find_weights, least_squares

_NO_COST = 1e-4
"""A model is spare if the score loses less than this part of itself without it."""


class Part(NamedTuple):
    """A part is some of the rows, with the weights that blend them."""

    rows: NDArray[np.bool_]
    weights: Weights


class Comparison(NamedTuple):
    """A comparison says how much better one blend is than another, in the metric's unit."""

    on_tune: float
    """One lead is measured on the rows that weights are fitted on."""
    on_test: Interval
    """The other lead is measured on the rows that judge the weights."""
    winner: int
    """The winner is 1 if the judging rows favour the first blend, -1 if the second, and else 0."""

    @property
    def survives(self) -> float | None:
        """Give the part of the fitted lead that the judging rows confirm, or None if none."""
        return self.on_test.value / self.on_tune if self.winner * self.on_tune > 0 else None


@dataclass(frozen=True)
class Result:
    weights: dict[str, float]
    fitted: float
    """The fitted score is measured on the rows that weights are fitted on."""
    judged: Jackknife
    is_unseen: bool
    """A result is unseen if the rows behind `judged` can have had no say in the weights."""


class Trial:
    """Weights are fitted on the rows of `tune`, and judged on those of `test`."""

    folds = 0

    def __init__(self, tune: Judge, test: Judge, models: Sequence[str]) -> None:
        self.metric, self.mix, self.models = tune.metric, tune.mix, list(models)
        self.tune, self.test = tune.plain(models), test.plain(models)
        """The columns of both judges are ready for a plain weighted mean."""
        self.able = [
            name
            for name in models
            if self.metric != LOGLOSS or holds_probabilities(tune.rows[name].to_numpy())
        ]
        """The search may give weight to these models."""

    @cached_property
    def best(self) -> Result:
        return self.search(self.able)

    @cached_property
    def single(self) -> str:
        """Name the model that is best alone."""
        return self.tune.best_of(self.able)

    def search(self, models: Sequence[str]) -> Result:
        """Find the best blend of these models, and judge it."""
        return self.given(find_weights(self.tune, models))

    def given(self, weights: Weights) -> Result:
        """Judge these weights."""
        on_tune, on_test = blend(self.tune.rows, weights), blend(self.test.rows, weights)
        fitted = self.tune.score(self.tune.answers(on_tune))
        judged = self.test.jackknife(self.tune.answers(on_tune, on_test))
        return Result(dict(weights), fitted, judged, True)

    def result(self, weights: Weights) -> Result:
        """Judge weights that a user has set, which may be those that the search found."""
        return self.given(weights)

    def compare(self, one: Result, other: Result) -> Comparison:
        winner = 0
        if self._beats(one, other):
            winner = 1
        elif self._beats(other, one):
            winner = -1
        lead = self.test.lead(one.judged, other.judged)
        return Comparison(self.tune.sign * (one.fitted - other.fitted), lead, winner)

    def around(self, locked: Weights) -> dict[str, float]:
        """Find the best weights that keep the locked shares, which are parts of 1."""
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
        """List the models that could all go at once, at no cost. `test` has no say in it.

        The model that the rest can best stand in for goes first, and so on until the score suffers.
        """
        rows, parts = self.tune.rows, self.parts
        guesses = rows[self.models].sub(self.tune.truth, axis=0).to_numpy()
        root = np.asarray(np.linalg.qr(guesses, mode="r"))  # few rows, with the same distances

        def imitated(weights: Weights, kept: list[str]) -> tuple[float, dict[str, float]]:
            aim = root @ [weights.get(name, 0) for name in self.models]
            misses = root[:, [self.models.index(name) for name in kept]] - aim[:, None]
            found = least_squares(misses)
            return float(np.linalg.norm(misses @ found)), dict(zip(kept, found, strict=True))

        def suffers(kept: list[str]) -> bool:
            without = [Part(part.rows, imitated(part.weights, kept)[1]) for part in parts]
            return self.tune.merit(self._pooled(without)) < full - _NO_COST * abs(full)

        full = self.tune.merit(self._pooled(parts))
        ever_fewer = [[name for name in self.models if self.best.weights.get(name)]]
        while len(kept := ever_fewer[-1]) > 1:
            choices = ([name for name in kept if name != gone] for gone in kept)
            ever_fewer.append(min(choices, key=lambda rest: imitated(self.best.weights, rest)[0]))
        kept = ever_fewer[bisect_left(ever_fewer, True, 1, key=suffers) - 1]
        return [name for name in self.models if name not in kept]

    @property
    def parts(self) -> list[Part]:
        """Give the weights by which the search is judged, for each part of the fitted rows."""
        return [Part(np.ones(len(self.tune.truth), bool), self.best.weights)]

    def _pooled(self, parts: Sequence[Part]) -> Floats:
        """Guess each part's rows by its own weights.

        Blends of unlike weights can lie on unlike scales, so an order is pooled as ranks.
        """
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
        weights = find_weights(self.tune, models)
        fitted = self.tune.score(self.tune.answers(blend(self.tune.rows, weights)))
        judged = self.test.jackknife(self._pooled(self._without_each_fold(models)))
        return Result(weights, fitted, judged, True)

    def given(self, weights: Weights) -> Result:
        """Judge weights on all rows. Only one model alone cannot have been tuned on them."""
        guesses = blend(self.tune.rows, weights)
        fitted = self.tune.score(self.tune.answers(guesses))
        if self.metric == ACCURACY:  # its threshold is fitted, and so needs the folds
            guesses = self._pooled([Part(fold, weights) for fold in self._folds])
        is_one_model = len(with_weight(weights)) == 1
        return Result(dict(weights), fitted, self.test.jackknife(guesses), is_one_model)

    def result(self, weights: Weights) -> Result:
        """Judge a user's weights. If they are those of the search, the folds judge them."""
        found, shares = self.given(weights), normalised(weights)
        if found.is_unseen:
            return found
        best = rounded(self.best.weights)
        is_best = all(abs(shares.get(n, 0) - best.get(n, 0)) < 1e-6 for n in self.models)
        return self.best if is_best else found

    def compare(self, one: Result, other: Result) -> Comparison:
        """Compare like with like: beside weights set by hand, the search counts on all rows."""
        if one.is_unseen and other.is_unseen:
            return super().compare(one, other)
        return super().compare(self.given(one.weights), self.given(other.weights))

    def _beats(self, one: Result, other: Result) -> bool:
        """Weights set by hand must lead by more than a search is flattered on these rows."""
        flattery = 0.0
        if not one.is_unseen:
            flattery = max(0, self.tune.sign * (self.best.fitted - self.best.judged.value))
        return self.test.is_better(one.judged, other.judged, flattery)

    @property
    def parts(self) -> list[Part]:
        return self._without_each_fold(self.able)

    def _pooled(self, parts: Sequence[Part]) -> Floats:
        """For accuracy, each part is answered by the threshold that suits the other rows best."""
        if self.metric != ACCURACY:
            return super()._pooled(parts)
        answers = np.zeros(len(self.tune.truth))
        for rows, weights in parts:
            guesses = blend(self.tune.rows, weights)
            answers[rows] = guesses[rows] > best_threshold(self.tune.truth[~rows], guesses[~rows])
        return answers

    def _without_each_fold(self, models: Sequence[str]) -> list[Part]:
        """Repeat the very search whose weights are kept, once without each fold."""

        def fitted(rows: NDArray[np.bool_]) -> Weights:
            judge = Judge(self.tune.rows[rows], self.tune.min_gap, self.tune.metric)
            return find_weights(judge, models)

        if (key := tuple(models)) not in self._searches:
            self._searches[key] = [Part(fold, fitted(~fold)) for fold in self._folds]
        return self._searches[key]
