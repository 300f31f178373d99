"""Keep the dated documents as TF-IDF vectors, to measure how much a text is like each of them.

There are two spaces. In "words", a term is a word or sign with its case, or two in a row. In
"characters", it is two to four characters within a word. A term is stored only as a hash.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..daters.ngram import counting
from ..daters.ngram.counting import Counts

Places = NDArray[np.intp]
Cosines = NDArray[np.float32]
Terms = dict[str, Counts]
"""These are the counts of some texts' terms, in each space."""
_MOST_CELLS = 12_000_000  # pairs of a document and a term, in one space
_ALL_KEYS = 2**32
_AT_ONCE = 1_000_000  # characters
_COMMON = 0.2  # a term that this share of the documents has is quicker in a dense matrix
_UNSPACED = re.compile(r"[\u0e00-\u0eff]{3}|[\u3040-\u30ff\u3400-\u9fff]")


def _words(texts: Sequence[str]) -> Counts:
    """Count words. Thai, Chinese and Japanese have no spaces, so their letters stand for words."""
    return counting.style([_UNSPACED.sub(r" \g<0> ", text) for text in texts], longest=2)


def _characters(texts: Sequence[str]) -> Counts:
    return counting.characters(texts, longest=4)


COUNTERS: dict[str, Callable[[Sequence[str]], Counts]] = {
    "words": _words,
    "characters": _characters,
}


@dataclass(frozen=True, eq=False)
class Space:
    """The `counts` have a row for each document, and a column for each of the ascending `keys`.

    A large collection keeps only the terms whose hash is below `ceiling`. That is a fair sample of
    them, so the cosines stay about the same while the time and memory are bounded.
    """

    counts: sparse.csr_array
    keys: NDArray[np.uint32]
    ceiling: int

    @classmethod
    def build(cls, name: str, texts: Sequence[str]) -> Self:
        sample = texts[:: 1 + len(texts) // 30]
        cells = COUNTERS[name](sample).matrix.nnz * len(texts) / len(sample)
        ceiling = int(_ALL_KEYS * min(1, _MOST_CELLS / max(cells, 1)))
        return cls(*count_terms(name, texts, ceiling), ceiling)

    @classmethod
    def from_arrays(cls, name: str, arrays: Mapping[str, Any]) -> Self:
        keys = arrays[f"{name}_key_steps"].cumsum(dtype=np.uint32)
        starts = np.r_[0, arrays[f"{name}_having"].cumsum(dtype=np.int64)].astype(np.int32)
        rows = arrays[f"{name}_row_steps"].cumsum(dtype=np.uint16).astype(np.int32)
        shape = int(arrays[f"{name}_documents"]), len(keys)
        counts = sparse.csc_array((arrays[f"{name}_counts"], rows, starts), shape)
        counts.check_format()
        return cls(counts.tocsr(), keys, int(arrays[f"{name}_ceiling"]))

    def arrays(self, name: str) -> dict[str, Any]:
        """Give the arrays to store. The steps between sorted numbers compress well."""
        by_term = self.counts.tocsc()
        return {
            f"{name}_key_steps": np.diff(self.keys, prepend=np.uint32(0)),
            f"{name}_having": self.having.astype(np.uint16),
            f"{name}_row_steps": np.diff(by_term.indices, prepend=0).astype(np.uint16),
            f"{name}_counts": by_term.data,
            f"{name}_documents": np.array(by_term.shape[0]),
            f"{name}_ceiling": np.array(self.ceiling),
        }

    def only(self, places: Places) -> "Space":
        if len(places) == self.counts.shape[0]:
            return self
        return Space(self.counts[places], self.keys, self.ceiling)

    def cosines(self, terms: Counts, are_own: bool = False) -> Cosines:
        """Give a row for each text, with its cosine with each document.

        With `are_own`, each text is part of a document here. Its terms are then weighed as if
        that document were absent, so that it looks just as a new text would.
        """
        known, places = self._find(terms.keys)
        having = np.zeros(len(terms.keys), np.int64)
        having[known] = np.maximum(self.having[places] - int(are_own), 0)
        vectors = _tfidf(terms.matrix, having, self.counts.shape[0])[:, known]
        cells = vectors.data, places[vectors.indices], vectors.indptr
        vectors = sparse.csr_array(cells, (vectors.shape[0], len(self.keys)))
        is_common, common, rare = self._by_term
        return vectors[:, is_common].toarray() @ common + (vectors @ rare).toarray()

    def unseen_share(self, terms: Counts, without: Places | None = None) -> NDArray[np.float64]:
        """Give the share of each text's terms that no document has, but for those `without`."""
        having = self.having
        if without is not None:
            having = having - np.bincount(self.counts[without].indices, minlength=len(having))
        known, places = self._find(terms.keys)
        is_unseen = np.ones(len(terms.keys))
        is_unseen[known] = having[places] == 0
        return terms.matrix @ is_unseen / np.maximum(terms.matrix @ np.ones_like(is_unseen), 1)

    @cached_property
    def having(self) -> NDArray[np.int64]:
        """Count the documents that have each term."""
        return np.bincount(self.counts.indices, minlength=len(self.keys))

    @cached_property
    def _by_term(self) -> tuple[NDArray[np.bool_], Cosines, sparse.csr_array]:
        """Give the documents' vectors as columns: dense for common terms, sparse for the rest."""
        documents = self.counts.shape[0]
        columns = _tfidf(self.counts, self.having, documents).T.tocsr()
        is_common = self.having > max(_COMMON * documents, 10)
        common = columns[is_common].toarray()
        columns.data[np.repeat(is_common, self.having)] = 0
        columns.eliminate_zeros()
        return is_common, common, columns

    def _find(self, keys: NDArray[np.uint32]) -> tuple[Places, NDArray[np.int32]]:
        """Tell which of some keys this space has, and their columns in it."""
        known, places = counting.find_keys(self.keys, keys)
        return known, places.astype(np.int32)


@dataclass(frozen=True)
class Library:
    """A library has each of the spaces, by its name."""

    spaces: dict[str, Space]

    @classmethod
    def build(cls, texts: Sequence[str]) -> Self:
        return cls({name: Space.build(name, texts) for name in COUNTERS})

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls({name: Space.from_arrays(name, arrays) for name in COUNTERS})

    def arrays(self) -> dict[str, Any]:
        parts = (space.arrays(name) for name, space in self.spaces.items())
        return {key: array for part in parts for key, array in part.items()}

    def only(self, places: Places) -> "Library":
        """Give the library as it would be with only some of its documents, in their order."""
        return Library({name: space.only(places) for name, space in self.spaces.items()})

    def terms_in(self, texts: Sequence[str]) -> Terms:
        """Count the terms of new texts."""
        return {name: count_terms(name, texts, each.ceiling) for name, each in self.spaces.items()}

    def terms_of(self, places: Places) -> Terms:
        """Give the terms of some of the library's own documents."""
        return {name: Counts(each.counts[places], each.keys) for name, each in self.spaces.items()}

    def cosines(self, terms: Terms, are_own: bool = False) -> dict[str, Cosines]:
        return {name: each.cosines(terms[name], are_own) for name, each in self.spaces.items()}

    def unseen_share(self, terms: Terms, without: Places | None = None) -> NDArray[np.float64]:
        return self.spaces["words"].unseen_share(terms["words"], without)


def count_terms(name: str, texts: Sequence[str], ceiling: int) -> Counts:
    parts = []
    for some in _batches(texts):
        matrix, keys = COUNTERS[name](some)
        kept = int(np.searchsorted(keys, ceiling))
        matrix = matrix[:, :kept]
        matrix.data = matrix.data.clip(max=255).astype(np.uint8)
        parts.append(Counts(matrix, keys[:kept].copy()))
    keys = np.unique(np.concatenate([part.keys for part in parts]))
    blocks = []
    for matrix, own in parts:
        columns = np.searchsorted(keys, own).astype(np.int32)[matrix.indices]
        shape = matrix.shape[0], len(keys)
        blocks.append(sparse.csr_array((matrix.data, columns, matrix.indptr), shape))
    return Counts(sparse.vstack(blocks, "csr"), keys)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= _AT_ONCE or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def _tfidf(counts: sparse.csr_array, having: NDArray[np.int64], documents: int) -> sparse.csr_array:
    """Weigh each count by (1 + its logarithm) × idf, and scale each row to length 1."""
    rarity = (np.log((1 + documents) / (1 + having)) + 1).astype(np.float32)
    values = (1 + np.log(counts.data, dtype=np.float32)) * rarity[counts.indices]
    squares = sparse.csr_array((values**2, counts.indices, counts.indptr), counts.shape)
    values /= np.repeat(np.sqrt(squares.sum(axis=1)), np.diff(counts.indptr))
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)
