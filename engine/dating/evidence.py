"""Gather what the dated documents say about a text: which are nearest, and what ridges score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..evaluation.intervals import Floats

Places = NDArray[np.intp]
Cosines = NDArray[np.float32]
VOTERS = 200
"""At most so many of the most similar documents vote on a text's date."""
_TINY = 1e-6


@dataclass(frozen=True)
class Ridge:
    """A kernel ridge scores a text by a weighted sum of its cosines with the dated documents."""

    weights: Floats
    offset: float

    def score(self, cosines: Cosines) -> Floats:
        return cosines @ self.weights - self.offset


@dataclass(frozen=True)
class Shelf:
    """A shelf describes the dated documents that have a say. Each array has an entry for each."""

    dates: Floats
    closest: Floats
    """A document's `closest` is its likeness to the most similar one outside its own group."""
    crowding: Floats
    """A document's crowding is its mean likeness to its nearest few.

    A bland document is near many texts by chance.
    """
    ridges: Mapping[str, Ridge]
    """There is a ridge for each space of the library."""


@dataclass(frozen=True)
class Evidence:
    """The evidence on some texts is a set of arrays, each with a row for each text."""

    passages: Floats
    """Each text is made of this many passages."""
    pooled: Floats
    """The blend's guesses for a text's passages are pooled into one."""
    scores: Floats
    """The scores have a column for each ridge."""
    unseen: Floats
    """This share of a text's terms is in no dated document."""
    closeness: Floats
    """Closeness is a text's likeness to the nearest document, divided by that one's `closest`.

    It is well below 1 for a text by a new author.
    """
    voters: Places
    """The voters are the places of the most similar documents, the nearest first."""
    likeness: Floats
    """Each voter has this likeness to the text."""
    dates: Floats
    """Each voter has this date."""
    crowding: Floats
    """Each voter has this crowding, which `Shelf` explains."""

    def rows(self, chosen: NDArray[np.bool_] | Places) -> "Evidence":
        return Evidence(*(getattr(self, each.name)[chosen] for each in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = ([getattr(part, each.name) for part in parts] for each in fields(cls))
        return cls(*map(np.concatenate, columns))


def likeness_of(cosines: Mapping[str, Cosines]) -> Cosines:
    """Join the two spaces' cosines into one number, their geometric mean."""
    return np.sqrt((cosines["words"] + _TINY) * (cosines["characters"] + _TINY))


def gather(
    shelf: Shelf,
    cosines: Mapping[str, Cosines],
    unseen: Floats,
    passages: Floats,
    pooled: Floats,
    has_say: NDArray[np.bool_] | None = None,
) -> Evidence:
    """Collect the evidence on some texts. `has_say` marks the documents to ask, by default all."""
    if has_say is None:
        has_say = np.ones(len(shelf.dates), bool)
    # Few words of a short or unusual text are in any document, which would shrink its score.
    contrast = cosines["words"][:, has_say].std(axis=1) + _TINY
    by_words = shelf.ridges["words"].score(cosines["words"]) / contrast
    by_characters = shelf.ridges["characters"].score(cosines["characters"])
    likeness = np.where(has_say, likeness_of(cosines), _TINY**2)
    voters = np.argsort(-likeness, axis=1, kind="stable")[:, :VOTERS].copy()
    likeness = np.take_along_axis(likeness, voters, axis=1)
    return Evidence(
        passages=passages,
        pooled=pooled,
        scores=np.c_[by_words, by_characters],
        unseen=unseen,
        closeness=likeness[:, 0] / shelf.closest[voters[:, 0]],
        voters=voters,
        likeness=likeness,
        dates=shelf.dates[voters],
        crowding=shelf.crowding[voters],
    )


def pooled_guess(guesses: Floats) -> Floats:
    """Give each column's mean of its middle half, which a quotation hardly moves."""
    cut = len(guesses) // 4
    return np.sort(guesses, axis=0)[cut : len(guesses) - cut].mean(0)
