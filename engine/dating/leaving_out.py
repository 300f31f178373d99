"""Gather the evidence on a dated document as if the run had never seen that document.

A kernel ridge needs no new fit for this: its weights without some documents have a closed form.
"""

import numpy as np
from numpy.typing import NDArray

from ..daters.ngram.counting import Counts
from ..evaluation.intervals import Floats
from ..explain.library import Cosines, Library, Places, Terms
from .evidence import Evidence, Ridge, Shelf, gather, likeness_of

_PENALTY = 0.1
_MOST_IN_A_RIDGE = 3000  # documents: the time grows with their cube
_CROWD = 10  # documents
_AT_ONCE = 500  # documents


class KernelRidge:
    """This ridge learns the documents at some `places` of a library, with a free intercept."""

    def __init__(self, kernel: Cosines, dates: Floats, places: Places) -> None:
        self._kernel, self._places, self._count = kernel, places, len(dates)
        inverse = np.linalg.inv(kernel + _PENALTY * np.eye(len(places)))
        sums = inverse.sum(0)
        self._inverse = inverse - np.outer(sums, sums) / sums.sum()
        self._weights = self._inverse @ (dates[places] - dates.mean())
        self._totals = kernel.sum(0, np.float64)

    def without(self, left_out: Places) -> Ridge:
        """Give the ridge that a fit without these documents would give."""
        own = np.flatnonzero(np.isin(self._places, left_out))
        weights = np.zeros(self._count)
        if len(own) == len(self._places):
            return Ridge(weights, 0.0)
        correction = np.linalg.solve(self._inverse[np.ix_(own, own)], self._weights[own])
        kept = self._weights - self._inverse[:, own] @ correction
        weights[self._places] = kept
        typical = (self._totals - self._kernel[own].sum(0)) / (len(kept) - len(own))
        return Ridge(weights, float(typical @ kept))


class LeavingOut:
    """This fits a library's `shelf`, and gathers evidence with some documents taken off it."""

    def __init__(self, library: Library, dates: Floats, groups: NDArray[np.intp]) -> None:
        self._library, self._groups, count = library, groups, len(dates)
        fitted = np.sort(np.random.default_rng(0).permutation(count)[:_MOST_IN_A_RIDGE])
        kernels: dict[str, list[Cosines]] = {name: [] for name in library.spaces}
        nearest, likeness = [], []
        for some in np.array_split(np.arange(count), 1 + count // _AT_ONCE):
            cosines = library.cosines(library.terms_of(some))
            for name, rows in cosines.items():
                kernels[name].append(rows[np.isin(some, fitted)][:, fitted])
            others = np.where(groups[some, None] == groups, 1e-6, likeness_of(cosines))
            nearest.append(np.argsort(-others, axis=1)[:, :_CROWD].copy())
            likeness.append(np.take_along_axis(others, nearest[-1], axis=1))
        self._ridges = {
            name: KernelRidge(np.concatenate(rows), dates, fitted) for name, rows in kernels.items()
        }
        self._nearest = np.concatenate(nearest)
        self._likeness = np.concatenate(likeness, dtype=np.float64)
        self._dates = dates
        self.shelf = self._shelf_with(np.ones(count, bool))

    def evidence(
        self, terms: Terms, groups: NDArray[np.intp], passages: Floats, pooled: Floats
    ) -> Evidence:
        """Gather the evidence on parts of the library's documents, each without its own group."""
        cosines, parts = self._library.cosines(terms, are_own=True), []
        for group in np.unique(groups):
            own, has_say = np.flatnonzero(groups == group), self._groups != group
            left_out = np.flatnonzero(~has_say)
            words = {"words": Counts(terms["words"].matrix[own], terms["words"].keys)}
            shelf = self._shelf_with(has_say)
            own_cosines = {name: rows[own] for name, rows in cosines.items()}
            unseen = self._library.unseen_share(words, left_out)
            parts.append(gather(shelf, own_cosines, unseen, passages[own], pooled[own], has_say))
        return Evidence.joined(parts).rows(groups.argsort(kind="stable").argsort())

    def _shelf_with(self, has_say: NDArray[np.bool_]) -> Shelf:
        left_out = np.flatnonzero(~has_say)
        ridges = {name: ridge.without(left_out) for name, ridge in self._ridges.items()}
        closest = np.where(has_say[self._nearest], self._likeness, self._likeness[:, -1:]).max(1)
        return Shelf(self._dates, closest, self._likeness.mean(1), ridges)
