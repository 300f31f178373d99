"""Score every pair of texts without listing them, so that millions of pairs take milliseconds."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .intervals import Floats, Groups, Jackknife, groups_of, share_of_pairs


def slack(min_gap: float) -> float:
    """Give the tolerance with which a gap of exactly two years counts as two."""
    return min(1e-7, min_gap / 10_000)


class Pairs:
    """These are all pairs of texts at least `min_gap` apart, in bands of the gap.

    A pair is right when the newer text gets the higher prediction; a tie counts a half.
    `band` is the bands' width (default: one band). Both texts of a pair have the same value
    of `within`, and are never of the same group.
    """

    def __init__(
        self,
        truth: ArrayLike,
        min_gap: float,
        band: float | None = None,
        within: ArrayLike | None = None,
        groups: Groups = None,
    ) -> None:
        self.truth, self.groups = np.asarray(truth, np.float64), groups
        time = self.truth - self.truth.min()
        beyond = max(time.max(), min_gap) + min_gap / 1000
        self.edges = np.append(np.arange(min_gap, beyond, band or beyond), beyond)
        parts = (
            np.zeros(len(time), int)
            if within is None
            else np.unique(np.asarray(within), return_inverse=True)[1]
        )
        time += parts * 3 * beyond  # further apart than the last band reaches
        self._order = np.argsort(time, kind="stable")
        ordered, reach = time[self._order], self.edges[:, None] - slack(min_gap)
        # In time order, a text's partners in a band are one stretch before it and one after.
        self._older = np.searchsorted(ordered, time - reach, "right").astype(np.int32)
        self._newer = np.searchsorted(ordered, time + reach, "left").astype(np.int32)

        older, newer = -np.diff(self._older, axis=0), np.diff(self._newer, axis=0)
        self.per_text: Floats = (older + newer).astype(np.float64)
        self.counts: NDArray[np.int64] = older.sum(1)
        self._gaps: Floats = (older - newer) @ time
        self._left_out: Pairs | None = None
        if groups is not None:
            in_one_group = Pairs(truth, min_gap, band, parts + groups * (parts.max() + 1))
            if len(in_one_group):
                self._left_out = in_one_group
                self._gaps -= in_one_group._gaps
                self.per_text -= in_one_group.per_text
                self.counts -= in_one_group.counts
        self.mean_gaps: Floats = self._gaps / np.maximum(self.counts, 1)

    @classmethod
    def of(cls, rows: pd.DataFrame, min_gap: float) -> Self:
        return cls(rows["target"], min_gap, groups=groups_of(rows))

    def __len__(self) -> int:
        return int(self.counts.sum())

    def right(self, predicted: ArrayLike) -> Floats:
        """Count the right pairs in each band."""
        stops = self._older if self._older[-1].any() else self._older[:-1]  # zeros need no count
        right = -np.diff(np.append(self._lower(predicted, stops).sum(1), 0)[: len(self._older)])
        return right - self._left_out.right(predicted) if self._left_out else right

    def accuracy(self, predicted: ArrayLike) -> float:
        return float(self.right(predicted).sum() / len(self)) if len(self) else np.nan

    def right_per_text(self, predicted: ArrayLike) -> Floats:
        """Count the right pairs that each text (columns) is in, in each band (rows)."""
        as_newer = -np.diff(self._lower(predicted, self._older), axis=0)
        as_older = np.diff(self._newer - self._lower(predicted, self._newer), axis=0)
        inside = self._left_out.right_per_text(predicted) if self._left_out else 0
        return as_newer + as_older - inside

    def jackknife(self, predicted: ArrayLike) -> Jackknife:
        """Measure the accuracy over all bands, ready for an interval or a paired comparison."""
        right = self.right_per_text(predicted).sum(0)
        return share_of_pairs(right, self.per_text.sum(0), self.groups)

    def _lower(self, predicted: ArrayLike, stops: NDArray[np.int32]) -> Floats:
        """Count how many of the `stops[b, i]` oldest texts are predicted lower than text i.

        This is a wavelet matrix. It takes one pass for each bit of the ranks, for all queries.
        Multiplying by that bit picks between two values, without the cost of a branch.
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
    truth: Floats, min_gap: float, count: int, rng: np.random.Generator, groups: Groups = None
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Draw `count` pairs evenly from all pairs, as positions of the older and the newer text.

    Those within a group are then left out.
    """
    order = np.argsort(truth, kind="stable")
    partners = np.searchsorted(truth[order], truth - min_gap + slack(min_gap), "right")
    newer = rng.choice(len(truth), count, p=partners / partners.sum())
    older = order[rng.integers(partners[newer])]
    kept = slice(None) if groups is None else groups[older] != groups[newer]
    return older[kept], newer[kept]


def sampled_accuracy(
    predicted: Floats, older: NDArray[np.intp], newer: NDArray[np.intp], groups: Groups = None
) -> Jackknife:
    right = (np.sign(predicted[newer] - predicted[older]) + 1) / 2
    rows = np.concatenate([older, newer])
    return share_of_pairs(
        np.bincount(rows, np.tile(right, 2), len(predicted)).astype(np.float64),
        np.bincount(rows, minlength=len(predicted)).astype(np.float64),
        groups,
    )
