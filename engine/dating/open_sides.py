"""Decide whether a document may lie beyond the dated ones, which leaves a side of its range open.

No guess can follow a text beyond the known years. Such a text only leans toward that end, and has
more terms than usual that no dated document has. Neither sign is enough alone, so they are added:
unseen terms push the lean outward. A side is open if few dated documents get pushed as far.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evaluation.intervals import Floats
from .weighted import Usual, deviation, quantile

_OPEN = 0.07
"""Each side is open for this share of the dated documents. Most of those lie near that end."""
_PUSH = 0.5
"""One standard deviation more of unseen terms moves the lean by so many of its own."""
_MOST_EXCESS = 4
"""More standard deviations than these push no further. They would open both sides of a text that
clearly leans to one."""


class Sides(NamedTuple):
    """These tell for each text whether a side of its range is open."""

    may_be_earlier: NDArray[np.bool_]
    may_be_later: NDArray[np.bool_]


@dataclass(frozen=True)
class OpenSides:
    """This rule opens the sides of documents of about one length."""

    unseen: Usual
    push: float
    """The lean moves so many years for each standard deviation of unseen terms."""
    earliest: float
    latest: float
    """A side is open if the pushed lean lies beyond these two."""

    def sides(self, lean: Floats, unseen: Floats) -> Sides:
        outward = self.push * _excess(self.unseen, unseen)
        return Sides(lean - outward < self.earliest, lean + outward > self.latest)


def fit_open_sides(lean: Floats, unseen: Floats, weights: Floats) -> OpenSides:
    """Fit the rule on dated documents that were each left out in turn."""
    usual, push = Usual.of(unseen, weights), _PUSH * deviation(lean, weights)
    outward = push * _excess(usual, unseen)
    earliest = quantile(lean - outward, _OPEN, weights)
    latest = quantile(lean + outward, 1 - _OPEN, weights)
    return OpenSides(usual, push, earliest, latest)


def _excess(usual: Usual, unseen: Floats) -> Floats:
    return np.minimum(usual.excess(unseen), _MOST_EXCESS)
