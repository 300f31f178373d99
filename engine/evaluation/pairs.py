"""Scoring every pair of papers without listing them: millions of pairs take milliseconds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .intervals import Floats, Jackknife, share_of_pairs

ROUNDING = 1e-7
"""Slack in comparing gaps, so that a gap of exactly two years counts as two."""


class Pairs:
    """All pairs of papers at least `min_gap` apart, in bands of the gap.

    A pair is right when the newer paper gets the higher prediction; a tie counts a half.
    `band` is the bands' width (default: one band). With `groups`, pairs stay within a group.
    """

    def __init__(
        self,
        truth: ArrayLike,
        min_gap: float,
        band: float | None = None,
        groups: ArrayLike | None = None,
    ) -> None:
        self.truth = np.asarray(truth, np.float64)
        time = self.truth - self.truth.min()
        beyond = max(time.max(), min_gap) + min_gap / 1000
        self.edges = np.append(np.arange(min_gap, beyond, band or beyond), beyond)
        if groups is not None:  # move the groups further apart than the last band reaches
            time += np.unique(np.asarray(groups), return_inverse=True)[1] * 3 * beyond
        self._order = np.argsort(time, kind="stable")
        ordered, reach = time[self._order], self.edges[:, None] - ROUNDING
        # In time order, a paper's partners in a band are one stretch before it and one after.
        self._older = np.searchsorted(ordered, time - reach, "right").astype(np.int32)
        self._newer = np.searchsorted(ordered, time + reach, "left").astype(np.int32)

        older, newer = -np.diff(self._older, axis=0), np.diff(self._newer, axis=0)
        self.per_paper: Floats = (older + newer).astype(np.float64)
        self.counts: NDArray[np.int64] = older.sum(1)
        self.mean_gaps: Floats = (older - newer) @ time / np.maximum(self.counts, 1)

    def __len__(self) -> int:
        return int(self.counts.sum())

    def right(self, predicted: ArrayLike) -> Floats:
        """The number of right pairs in each band."""
        stops = self._older if self._older[-1].any() else self._older[:-1]  # zeros need no count
        return -np.diff(np.append(self._lower(predicted, stops).sum(1), 0)[: len(self._older)])

    def accuracy(self, predicted: ArrayLike) -> float:
        return float(self.right(predicted).sum() / len(self)) if len(self) else np.nan

    def right_per_paper(self, predicted: ArrayLike) -> Floats:
        """The number of right pairs that each paper (columns) is in, in each band (rows)."""
        as_newer = -np.diff(self._lower(predicted, self._older), axis=0)
        as_older = np.diff(self._newer - self._lower(predicted, self._newer), axis=0)
        return as_newer + as_older

    def jackknife(self, predicted: ArrayLike) -> Jackknife:
        """Accuracy over all bands, ready for an interval or a paired comparison."""
        return share_of_pairs(self.right_per_paper(predicted).sum(0), self.per_paper.sum(0))

    def _lower(self, predicted: ArrayLike, stops: NDArray[np.int32]) -> Floats:
        """Among the `stops[b, i]` oldest papers, how many are predicted lower than paper i.

        A wavelet matrix: one pass a bit of the predictions' ranks, for all queries at once.
        """
        ranks = np.unique(np.asarray(predicted), return_inverse=True)[1].astype(np.int32)
        sequence = ranks[self._order]
        start: NDArray[Any] = np.zeros_like(ranks)
        lower, zeros = np.zeros_like(stops), np.zeros(len(ranks) + 1, np.int32)
        for bit in reversed(range(int(ranks.max()).bit_length())):
            is_zero = (sequence >> bit) & 1 == 0
            np.cumsum(is_zero, out=zeros[1:])
            one = (ranks >> bit) & 1
            zeros_start, zeros_stop = zeros.take(start), zeros.take(stops)
            lower += one * (zeros_stop - zeros_start)
            start = zeros_start + one * (zeros[-1] + start - 2 * zeros_start)
            stops = zeros_stop + one * (zeros[-1] + stops - 2 * zeros_stop)
            sequence = np.concatenate([sequence[is_zero], sequence[~is_zero]])
        return lower + (stops - start) / 2


def sample_pairs(
    truth: Floats, min_gap: float, count: int, rng: np.random.Generator
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Positions of the older and the newer paper, in `count` pairs drawn evenly from all pairs."""
    order = np.argsort(truth, kind="stable")
    partners = np.searchsorted(truth[order], truth - min_gap + ROUNDING, "right")
    newer = rng.choice(len(truth), count, p=partners / partners.sum())
    return order[rng.integers(partners[newer])], newer


def sampled_accuracy(
    predicted: Floats, older: NDArray[np.intp], newer: NDArray[np.intp]
) -> Jackknife:
    right = (np.sign(predicted[newer] - predicted[older]) + 1) / 2
    papers = np.concatenate([older, newer])
    return share_of_pairs(
        np.bincount(papers, np.tile(right, 2), len(predicted)).astype(np.float64),
        np.bincount(papers, minlength=len(predicted)).astype(np.float64),
    )
