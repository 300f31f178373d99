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
_QUERIES_AT_ONCE = 4
"""The lists of this many queries are unpacked together.

More would be no quicker, and take more memory.
"""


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
            distinct, columns = np.unique(lists, return_inverse=True)
            terms, weights = self._texts_with(distinct)
            cells = owners[known], columns.astype(np.int32)
            asked = sparse.csr_array((weights[columns], cells), (len(few), len(distinct)))
            shared = asked @ terms
            for row, size in enumerate(asked.sum(1)):
                part = slice(shared.indptr[row], shared.indptr[row + 1])
                yield self._best(shared.indices[part], shared.data[part], size, count)

    def shared_weights(self, keys: Keys, numbers: NDArray[np.int32]) -> NDArray[np.float64]:
        """Give a row for each key and a column for each text: the term's weight, if it is there."""
        known, lists = self.postings.find(keys)
        terms, weights = self._texts_with(lists)
        found = np.zeros((len(keys), len(numbers)))
        found[known] = terms[:, numbers].toarray() * weights[:, None]
        return found

    def save(self, folder: Path) -> None:
        self.postings.save(folder)
        np.savez_compressed(folder / _SIZES, sizes=self.sizes, fillers=self.fillers)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _SIZES) as arrays:
            return cls(Postings.load(folder), arrays["fillers"], arrays["sizes"])

    def _texts_with(self, lists: NDArray[np.intp]) -> tuple[sparse.csr_array, NDArray[np.float32]]:
        """Unpack lists into a matrix of terms by texts, and give each term's weight."""
        lengths, numbers = self.postings.unpack(lists)
        if len(numbers) and not 0 <= numbers.min() <= numbers.max() < len(self.sizes):
            raise WhichNewerError("The index of lookalikes is damaged. Train the run again.")
        bounds = np.append(0, np.cumsum(lengths)).astype(np.int32)
        cells = np.ones(len(numbers), np.float32), numbers, bounds
        terms = sparse.csr_array(cells, (len(lists), len(self.sizes)))
        return terms, _weights(lengths, len(self.sizes))

    def _best(
        self, numbers: NDArray[np.int32], shared: NDArray[np.float32], size: float, count: int
    ) -> Matches:
        scores = shared * self._discounts[numbers]
        if len(scores) > count:  # texts that tie with the last one stay, until the sort below
            is_near = scores >= np.partition(scores, -count)[-count]
            numbers, scores = numbers[is_near], scores[is_near]
        order = np.lexsort((numbers, -scores))[:count]
        similarities = scores[order].astype(np.float64) / float(size) ** (1 - _LENGTH_PENALTY)
        return Matches(numbers[order], similarities)

    @cached_property
    def _discounts(self) -> NDArray[np.float32]:
        return self.sizes.astype(np.float32) ** -_LENGTH_PENALTY


def _weights(lengths: NDArray[np.intp], texts: int) -> NDArray[np.float32]:
    """Weigh terms by how few of the texts have them."""
    return (np.log((texts + 1) / lengths) ** _RARITY_POWER).astype(np.float32)
