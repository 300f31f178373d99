"""A vocabulary computes TF-IDF over one kind of n-gram."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .counting import Counts, find_keys


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary has the kept n-grams' keys, ascending, and their inverse document
    frequencies."""

    keys: NDArray[np.uint32]
    idf: NDArray[np.float16]

    @classmethod
    def learn(cls, chunks: list[Counts], min_texts: int, most: int | None) -> Self:
        """Keep the `most` commonest of the n-grams that are in at least `min_texts` texts."""
        keys, places = np.unique(np.concatenate([c.keys for c in chunks]), return_inverse=True)
        texts = np.bincount(places, np.concatenate([np.bincount(c.matrix.indices) for c in chunks]))
        kept = np.flatnonzero(texts >= min_texts)
        if most is not None:
            uses = np.bincount(places, np.concatenate([c.matrix.sum(0) for c in chunks]))
            kept = np.sort(kept[np.argsort(-uses[kept], kind="stable")[:most]])
        total = sum(chunk.matrix.shape[0] for chunk in chunks)
        return cls(keys[kept], (np.log((1 + total) / (1 + texts[kept])) + 1).astype(np.float16))

    def find(self, keys: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """Return which of `keys` are known, and their places in this vocabulary."""
        known, places = find_keys(self.keys, keys)
        return known, places.astype(np.int32)

    def features(self, counts: Counts) -> sparse.csr_array:
        """Compute (1 + log count) × idf, and scale each row to length 1."""
        known, places = self.find(counts.keys)
        kept = counts.matrix[:, known]
        values = (1 + np.log(kept.data)) * self.idf[places].astype(np.float32)[kept.indices]
        rows = np.repeat(np.arange(kept.shape[0]), np.diff(kept.indptr))
        values /= np.sqrt(np.bincount(rows, values**2)).astype(np.float32)[rows]
        shape = (kept.shape[0], len(self.keys))
        return sparse.csr_array((values, places[kept.indices], kept.indptr), shape)
