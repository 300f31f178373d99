"""A document gets its 80% range here: how far it reaches from the date, and which sides are open.

Like the date, it is fitted on dated documents that were each left out in turn.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evaluation.intervals import Floats
from ..evaluation.uncertainty import COVERAGE
from .evidence import Evidence
from .pooling import LEAST_WIDTH, Steps, quantile

_NEW_AUTHOR = (0.1, 0.4)
"""These are quantiles of `closeness`. Below the first, a text is taken for a new author's: its
range is at least as wide as its passages alone would make it. Above the second, it is not."""
_ANOTHER_KIND = 2.0
"""A text like none of the dated documents gets so many times the reach of its passages alone."""
_FITTED = 3
"""About so many numbers were fitted to the very misses that the range is measured on."""
_INSIDE = 0.15
"""A document is well inside the known range if it is this share of it away from both ends."""
_FALSE_ALARMS = 0.04
"""Each of the three reasons for an open side may apply to this share of such documents."""
_MORE_UNSEEN = 1.2
"""A new author of the same years has about so many times the unseen terms of a known one."""
_FEW_UNSEEN = 0.05
"""A few new names are no sign of another time, even where the dated documents are all alike."""


class Range(NamedTuple):
    reach: Floats
    """The range goes so far from the date on either side."""
    may_be_earlier: NDArray[np.bool_]
    may_be_later: NDArray[np.bool_]


@dataclass(frozen=True)
class Ranging:
    """A ranging gives documents of about one length their range."""

    widths: list[float]
    """The reach is a weighted sum of the `_doubts`, with these weights."""
    new_author: tuple[float, float] | None
    passages_reach: float
    """The passages alone would need this reach."""
    limits: tuple[float, float]
    inside: tuple[float, float]
    """Documents from well inside the known range are seldom dated outside these two."""
    most_unseen: float
    """Dated documents seldom have a larger share of terms that no other one has."""

    def range(self, evidence: Evidence, steps: Steps) -> Range:
        """Give the reach, and open a side if the text may lie beyond the dated documents.

        Such a text is dated near an end of the known range, or is full of terms that no dated
        document has. Those mostly mean "later", as a language gains more words than it loses.
        """
        reach = _doubts(steps) @ self.widths
        if self.new_author:
            least = np.interp(evidence.closeness, self.new_author, (self.passages_reach, 0))
            reach = np.maximum(reach, least)
        margin = np.maximum(reach, self.passages_reach)
        # For a text of another kind, nothing says whether its voters or its passages are right.
        strange = np.maximum(_ANOTHER_KIND * self.passages_reach, np.abs(steps.date - steps.line))
        reach = np.maximum(reach, (1 - steps.trust) * strange)
        is_early = steps.date < np.minimum(self.inside[0], self.limits[0] + margin)
        is_late = steps.date > np.maximum(self.inside[1], self.limits[1] - margin)
        # The allowance for a new author is only for a text that resembles some dated document.
        strictly = max(self.most_unseen / _MORE_UNSEEN, _FEW_UNSEEN)
        is_unknown = evidence.unseen > np.where(steps.trust < 0.5, strictly, self.most_unseen)
        leans_early = steps.date < np.mean(self.limits)
        return Range(reach, is_early | (is_unknown & leans_early), is_late | is_unknown)


def fit_ranging(
    evidence: Evidence,
    steps: Steps,
    truth: Floats,
    weights: Floats,
    groups: NDArray[np.intp],
    limits: tuple[float, float],
    are_strangers: bool,
) -> Ranging:
    """Fit how the miss grows with the doubts, and then widen that until 80% are covered.

    If the texts `are_strangers`, the range is already a new author's, and needs no least reach.
    """
    misses, span = np.abs(steps.date - truth), limits[1] - limits[0]
    widths = _expected_misses(_doubts(steps), misses, weights, LEAST_WIDTH * span)
    sure, unsure = (quantile(evidence.closeness, share, weights) for share in _NEW_AUTHOR)
    # If all are equally close, none is by a new author.
    new_author = None if are_strangers else (sure - 2e-6, unsure - 1e-6)
    passages_reach = quantile(np.abs(steps.line - truth), COVERAGE, weights)

    inner = limits[0] + _INSIDE * span, limits[1] - _INSIDE * span
    is_inside = (inner[0] <= truth) & (truth <= inner[1])
    dates, says = np.r_[steps.date[is_inside], inner], np.r_[weights[is_inside], 1, 1]
    inside = quantile(dates, _FALSE_ALARMS, says), quantile(dates, 1 - _FALSE_ALARMS, says)
    most_unseen = _MORE_UNSEEN * quantile(evidence.unseen, 1 - _FALSE_ALARMS, weights)
    most_unseen = max(most_unseen, _FEW_UNSEEN)
    ranging = Ranging(widths.tolist(), new_author, passages_reach, limits, inside, most_unseen)

    # Some truths are held whatever the widths: by an open side, or by a stranger's least reach.
    least = replace(ranging, widths=[0, 0, 0]).range(evidence, steps)
    is_open = np.where(truth < steps.date, least.may_be_earlier, least.may_be_later)
    needed = np.where(is_open, 0, misses / (_doubts(steps) @ widths))
    count = np.bincount(groups, weights).clip(max=1).sum()  # a group is one piece of evidence
    wanted = min(1, COVERAGE * (count + 1) / count)  # as in conformal prediction
    # Counting the least reach in full would leave the surest ranges too narrow.
    with_least = np.where(misses <= least.reach, 0, needed)
    factor = (quantile(needed, wanted, weights) + 2 * quantile(with_least, wanted, weights)) / 3
    widths *= factor * (1 + _FITTED / weights.sum())
    widths[0] = max(widths[0], LEAST_WIDTH * span)
    return replace(ranging, widths=widths.tolist())


def chances_between(edges: Floats, date: float, reach: float) -> Floats:
    """Give each bin its chance, by Laplace's distribution. The outer bins take all beyond them."""
    away = (edges[1:-1] - date) / reach * math.log(1 / (1 - COVERAGE))
    return np.diff((1 + np.sign(away) * -np.expm1(-np.abs(away))) / 2, prepend=0, append=1)


def _doubts(steps: Steps) -> Floats:
    """Give three columns: 1, the voters' scatter, and the distance of their vote from the draft."""
    return np.c_[np.ones(len(steps.date)), steps.scatter, np.abs(steps.vote - steps.draft)]


def _expected_misses(doubts: Floats, misses: Floats, weights: Floats, least: float) -> Floats:
    """Find weights for the doubts, none negative, whose sum is the expected miss.

    A large miss is also a noisy one. So the fit is repeated, with each row divided by its estimate.
    """
    from scipy.optimize import nnls

    expected, base = np.ones(len(misses)), least + np.average(misses, weights=weights) / 10
    for _ in range(5):
        rows = np.sqrt(weights) / expected
        found = nnls(doubts * rows[:, None], misses * rows)[0]
        found[0] += base
        expected = doubts @ found
    return found
