"""Work out all the figures for one set of predictions on one set of held-out texts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..scale import round_number
from . import gap_rule, intervals, phi
from .intervals import Floats, Interval, share_of_pairs
from .pairs import Pairs, sample_pairs, sampled_accuracy
from .shrinkage import Line, fit_line

SAMPLED_PAIRS = 20_000
_MOST_BANDS, _FEWEST_BANDS = 26, 3
_GROUPS_A_BAND = 4


@dataclass(frozen=True)
class Accuracies:
    accuracy: Interval
    same_category_accuracy: Interval


@dataclass(frozen=True)
class Scores(Accuracies):
    sampled_accuracy: Interval
    mae: Interval
    sigma: Interval
    line: Line
    by_gap: pd.DataFrame
    """The table by gap has the columns gap (the band's mean), pairs, accuracy, low and high."""


class Scorer:
    """A scorer works out the pairs among some texts once, for any number of predictions."""

    def __init__(self, rows: pd.DataFrame, min_gap: float) -> None:
        self.rows, self.min_gap = rows, min_gap
        self.truth: Floats = rows["target"].to_numpy()
        self.pairs = Pairs.of(rows, min_gap)
        self.groups = self.pairs.groups
        self.independent = len(rows) if self.groups is None else int(self.groups.max()) + 1
        """The figures rest on this many texts, or groups of texts."""

    @cached_property
    def banded(self) -> Pairs:
        """Sort the pairs into bands of a round width, and no more than the texts can fill."""
        bands = np.clip(self.independent / _GROUPS_A_BAND, _FEWEST_BANDS, _MOST_BANDS)
        band = max(self.min_gap / 2, round_number(np.ptp(self.truth) / bands))
        return Pairs(self.truth, self.min_gap, band, groups=self.groups)

    @cached_property
    def same_category(self) -> Pairs:
        return Pairs(self.truth, self.min_gap, within=self._categories, groups=self.groups)

    @cached_property
    def _categories(self) -> np.ndarray:
        """Number the texts' categories. A text without a category pairs with none."""
        category = self.rows["category"]
        return pd.factorize(category.where(category != "", self.rows["id"]))[0]

    @cached_property
    def sampled(self) -> tuple[np.ndarray, np.ndarray]:
        return sample_pairs(
            self.truth, self.min_gap, SAMPLED_PAIRS, np.random.default_rng(0), self.groups
        )

    def accuracies(self, predicted: Floats) -> Accuracies:
        both = (self.pairs, self.same_category)
        return Accuracies(*(pairs.jackknife(predicted).interval(0, 1) for pairs in both))

    def beats_a_coin(self, predicted: Floats) -> bool:
        """Test whether the predictions order pairs better than chance."""
        return self.pairs.jackknife(predicted).interval(0, 1).low > 0.5

    def score(self, predicted: Floats) -> Scores:
        right = self.banded.right_per_text(predicted)
        counts = self.banded.counts
        accuracy = right.sum(1) / 2 / np.maximum(counts, 1)
        by_gap = pd.DataFrame({"gap": self.banded.mean_gaps, "pairs": counts, "accuracy": accuracy})
        by_gap = by_gap[counts > 0]
        bands = [
            share_of_pairs(right[b], self.banded.per_text[b], self.groups) for b in by_gap.index
        ]
        by_gap[["low", "high"]] = [band.interval(0, 1)[1:] for band in bands]
        return Scores(
            **vars(self.accuracies(predicted)),
            sampled_accuracy=sampled_accuracy(predicted, *self.sampled, self.groups).interval(0, 1),
            mae=intervals.mean(np.abs(predicted - self.truth), self.groups).interval(0),
            sigma=phi.sigma_interval(self.banded, right),
            line=fit_line(self.truth, predicted),
            by_gap=by_gap,
        )

    def score_gap_rule(self, chances: pd.DataFrame) -> Accuracies:
        """Score the rule that decides a pair from each text's probability of each year."""
        every, same = gap_rule.accuracy(
            chances, self.truth, self.min_gap, self._categories, self.groups
        )
        return Accuracies(every.interval(0, 1), same.interval(0, 1))

    def difference(self, one: Floats, other: Floats) -> Interval:
        """Give one accuracy minus the other, with a paired interval."""
        return (self.pairs.jackknife(one) - self.pairs.jackknife(other)).interval(-1, 1)

    def only_right(self, one: Floats, other: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Pick the sampled pairs that `one` gets right and `other` does not."""
        older, newer = self.sampled
        chosen = (one[newer] > one[older]) & (other[newer] <= other[older])
        return older[chosen], newer[chosen]
