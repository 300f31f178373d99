"""Search many texts for those that share the most rare terms with a given one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...errors import WhichNewerError
from .postings import Postings
from .terms import Keys, find_fillers, terms_of

_SIZES = "sizes.npz"
_RARITY_POWER = 1.5
"""A term weighs its inverse document frequency to this power."""
_LENGTH_PENALTY = 0.2
"""A cosine would have 0.5 here. With less, a long text keeps more of the credit for its matches."""
_QUERIES_AT_ONCE = 256
"""The terms of this many texts are looked up together."""
_GROUPS_FOR_A_MATCH = 16


class Matches(NamedTuple):
    """Matches hold the numbers of a text's most similar texts, the best first.

    A twin scores nearly 1.
    """

    numbers: NDArray[np.int32]
    similarities: NDArray[np.float64]


@dataclass(frozen=True)
class Index:
    """An index finds texts by their terms. `sizes` has the weight of all the terms of each text."""

    postings: Postings
    fillers: Keys
    sizes: NDArray[np.uint16]

    @classmethod
    def build(cls, texts: Sequence[str], min_texts: int, max_texts: int) -> Self:
        """Index the terms that are in at least `min_texts` texts, and in at most `max_texts`."""
        fillers = find_fillers(texts)
        keys, numbers = terms_of(texts, fillers)
        starts = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
        lengths = np.diff(starts, append=len(keys))
        sizes = np.bincount(numbers, np.repeat(_weights(lengths, len(texts)), lengths), len(texts))
        is_kept = (lengths >= min_texts) & (lengths <= max_texts)
        listed = numbers[np.repeat(is_kept, lengths)]
        postings = Postings.pack(keys[starts[is_kept]], lengths[is_kept], listed)
        return cls(postings, fillers, np.ceil(sizes).clip(1, 2**16 - 1).astype(np.uint16))

    def search(self, texts: Sequence[str], count: int) -> Iterator[Matches]:
        """Give each text's `count` best matches, or fewer if fewer texts share a term with it."""
        for start in range(0, len(texts), _QUERIES_AT_ONCE):
            few = texts[start : start + _QUERIES_AT_ONCE]
            keys, owners = terms_of(few, self.fillers)
            known, lists = self.postings.find(keys)
            askers = owners[known]
            for number in range(len(few)):
                yield self._search(lists[askers == number], count)

    def shared_weights(self, keys: Keys, numbers: NDArray[np.int32]) -> NDArray[np.float64]:
        """Give a row for each key and a column for each text: the term's weight, if it is there."""
        known, lists = self.postings.find(keys)
        lengths, listed = self._unpack(lists)
        cells = np.repeat(_weights(lengths, len(self.sizes)), lengths)
        rows = np.repeat(known, lengths)
        weights = sparse.csr_array((cells, (rows, listed)), (len(keys), len(self.sizes)))
        return weights[:, numbers].toarray().astype(np.float64)

    def save(self, folder: Path) -> None:
        self.postings.save(folder)
        np.savez_compressed(folder / _SIZES, sizes=self.sizes, fillers=self.fillers)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _SIZES) as arrays:
            return cls(Postings.load(folder), arrays["fillers"], arrays["sizes"])

    def _search(self, lists: NDArray[np.intp], count: int) -> Matches:
        """Find the best matches of the one text whose terms have these lists."""
        lengths, listed = self._unpack(lists)
        weights = _weights(lengths, len(self.sizes))
        scores = np.zeros(len(self.sizes), np.float32)
        np.add.at(scores, listed, np.repeat(weights, lengths))
        scores *= self._discounts
        best = _highest(scores, count)
        size = float(weights.sum()) ** (1 - _LENGTH_PENALTY)
        return Matches(best, scores[best].astype(np.float64) / size)

    def _unpack(self, lists: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        lengths, listed = self.postings.unpack(lists)
        are_texts = listed.min(initial=0) >= 0 and listed.max(initial=0) < len(self.sizes)
        if not are_texts or not lengths.all():
            raise WhichNewerError("The index of lookalikes is damaged. Train the run again.")
        return lengths, listed

    @cached_property
    def _discounts(self) -> NDArray[np.float32]:
        return self.sizes.astype(np.float32) ** -_LENGTH_PENALTY


def _highest(scores: NDArray[np.float32], count: int) -> NDArray[np.int32]:
    """Find the places of the `count` highest scores above zero. In a tie the first place wins.

    Sorting them all would be slow. So the scores are dealt into groups, and each group's best is
    taken. At least `count` scores reach the `count`-th best of those, and only they are sorted.
    """
    groups = _GROUPS_FOR_A_MATCH * count
    dealt = scores[: len(scores) // groups * groups].reshape(-1, groups)
    floor = np.partition(dealt.max(0, initial=0), -count)[-count]
    places = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    return places[np.argsort(-scores[places], kind="stable")[:count]].astype(np.int32)


def _weights(lengths: NDArray[np.intp], texts: int) -> NDArray[np.float32]:
    """Weigh terms by how few of the texts have them."""
    return (np.log((texts + 1) / lengths) ** _RARITY_POWER).astype(np.float32)
