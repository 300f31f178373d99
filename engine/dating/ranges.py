"""Give a document its 80% range: how far it reaches from the date on either side.

The reach grows where the similar documents disagree. A strange text, such as one by a new author
or of another kind, can get a wrong date on which they all agree. So its range is not much narrower
than its passages alone would make it.

Like the date, all this is fitted on dated documents that were each left out in turn.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..evaluation.intervals import Floats
from ..evaluation.uncertainty import COVERAGE
from .evidence import Evidence
from .open_sides import Sides
from .pooling import Steps
from .weighted import Usual, quantile

_STRANGE = 1.5
"""A text that is so many standard deviations stranger than usual gets its passages' reach."""
_MOST_WIDENING = 1.5
"""However strange a text is, it needs no more than so many times that reach."""
_FITTED = 3
"""About so many numbers were fitted to the very misses that the range is measured on."""


@dataclass(frozen=True)
class Ranging:
    """A ranging gives documents of about one length their reach."""

    widths: list[float]
    """The reach is a weighted sum of the `_doubts`, with these weights."""
    passages_reach: float
    """A guess from the passages alone would need this reach."""
    signs: list[Usual]
    """Each of the `_signs_of_strangeness` has its usual size."""
    strangeness: Usual
    """The strangeness is the sum of those signs' excesses."""

    def reach(self, evidence: Evidence, steps: Steps) -> Floats:
        return np.maximum(_doubts(steps) @ self.widths, self.least_reach(evidence, steps))

    def least_reach(self, evidence: Evidence, steps: Steps) -> Floats:
        """Give the reach that each text needs for being strange, whatever its voters say."""
        excess = self.strangeness.excess(_strangeness(self.signs, evidence))
        widening = np.clip(excess / _STRANGE, 0, _MOST_WIDENING)
        # For a text like no dated document, nothing says that its voters beat its passages.
        to_the_passages = (1 - steps.trust) * np.abs(steps.date - steps.line)
        return np.maximum(widening * self.passages_reach, to_the_passages)


def fit_ranging(
    evidence: Evidence,
    steps: Steps,
    sides: Sides,
    truth: Floats,
    weights: Floats,
    least_width: float,
) -> Ranging:
    """Fit how the miss grows with the doubts, and then widen that until 80% are covered."""
    misses, doubts = np.abs(steps.date - truth), _doubts(steps)
    widths = _expected_misses(doubts, misses, weights, least_width)
    signs = [Usual.of(sign, weights) for sign in _signs_of_strangeness(evidence)]
    ranging = Ranging(
        widths=widths.tolist(),
        passages_reach=quantile(np.abs(steps.line - truth), COVERAGE, weights),
        signs=signs,
        strangeness=Usual.of(_strangeness(signs, evidence), weights),
    )

    # Some truths are held whatever the widths: by an open side, or by a strange text's reach.
    is_held = np.where(truth < steps.date, sides.may_be_earlier, sides.may_be_later)
    is_held |= misses <= ranging.least_reach(evidence, steps)
    factors_needed = np.where(is_held, 0, misses / (doubts @ widths))
    documents = weights.sum()
    wanted = min(1, COVERAGE * (documents + 1) / documents)  # as in conformal prediction
    widths *= quantile(factors_needed, wanted, weights) * (1 + _FITTED / documents)
    widths[0] = max(widths[0], least_width)
    return replace(ranging, widths=widths.tolist())


def chances_between(edges: Floats, date: float, reach: float) -> Floats:
    """Give each bin its chance, by Laplace's distribution. The outer bins take all beyond them."""
    away = (edges[1:-1] - date) / reach * math.log(1 / (1 - COVERAGE))
    return np.diff((1 + np.sign(away) * -np.expm1(-np.abs(away))) / 2, prepend=0, append=1)


def _doubts(steps: Steps) -> Floats:
    """Give three columns: 1, the voters' scatter, and the distance of their vote from the draft."""
    return np.c_[np.ones(len(steps.date)), steps.scatter, np.abs(steps.vote - steps.draft)]


def _signs_of_strangeness(evidence: Evidence) -> list[Floats]:
    """Give three measures that grow as a text gets less like the dated documents."""
    return [evidence.unseen, -np.log(evidence.likeness[:, 0]), -np.log(evidence.closeness)]


def _strangeness(usual: list[Usual], evidence: Evidence) -> Floats:
    signs = _signs_of_strangeness(evidence)
    return np.sum([each.excess(sign) for each, sign in zip(usual, signs, strict=True)], axis=0)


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
