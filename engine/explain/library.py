"""A run's dated documents, searched by the words that a text shares with each."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..evaluation.intervals import Floats

DOCUMENTS, COUNTS = "documents.parquet", "documents.npz"
_MOST = 5000  # documents whose words are kept
_HASHES = 2**18
_WORD = r"[\u0e00-\u0eff]{3}|[\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u30ff\u3400-\u9fff]{2,}"
_SHARPNESS = 32  # a document that is 2% less similar than the nearest has half its say
SHOWN = 5


class Matches(NamedTuple):
    """A row for each text that was looked up."""

    nearest: Floats
    """The date of the documents most like it, among those that are not kept for testing."""
    scatter: Floats
    """How far from it their own dates lie, on average."""
    similarity: Floats
    """The cosine with the first of them."""
    closeness: Floats
    """That cosine, over the first one's with its own nearest. A new author's is well below 1."""
    similar: list[list[tuple[int, float]]]
    """The places and cosines of the most similar documents of all."""


class Library:
    """`documents` has a row for each, and `counts` its hashed words: a sparse matrix.

    A document that is `held_back` can be shown as similar, but has no say in any guess.
    """

    def __init__(self, documents: pd.DataFrame, counts: Any) -> None:
        self.documents, self.counts = documents.reset_index(drop=True), counts

    @classmethod
    def build(cls, documents: pd.DataFrame, texts: Sequence[str]) -> Self:
        kept = set(np.random.default_rng(0).permutation(len(texts))[:_MOST].tolist())
        return cls(documents, _count([text * (n in kept) for n, text in enumerate(texts)]))

    @classmethod
    def load(cls, documents: pd.DataFrame, counts: Path) -> Self:
        from scipy.sparse import csr_array

        with np.load(counts) as kept:
            cells = kept["counts"], kept["word_steps"].cumsum(), kept["starts"]
        matrix = csr_array(cells, (len(documents), _HASHES))
        matrix.check_format()
        return cls(documents, matrix)

    def files(self) -> dict[str, Any]:
        steps = np.diff(self.counts.indices, prepend=0).astype(np.int32)  # these compress
        arrays = {"counts": self.counts.data, "word_steps": steps, "starts": self.counts.indptr}
        return {DOCUMENTS: self.documents, COUNTS: arrays}

    def look_up(self, texts: Sequence[str], group: str | None = None) -> Matches:
        """By the cosine of TF-IDF vectors. The documents of the texts' own `group` have no say."""
        cosines = (self._weighted(_count(texts)) @ self._columns).toarray()
        similar = [
            [(int(n), float(row[n])) for n in np.argsort(-row, kind="stable")[:SHOWN] if row[n]]
            for row in cosines
        ]
        has_say = np.flatnonzero(~self.documents["held_back"] & (self.documents["group"] != group))
        cosines = cosines[:, has_say].astype(np.float64) + 1e-9
        best = cosines.max(1)
        weights = (cosines / best[:, None]) ** _SHARPNESS
        dates = self.documents["target"].to_numpy()[has_say]
        weights /= weights.sum(1, keepdims=True)
        nearest = weights @ dates
        scatter = (weights * np.abs(dates - nearest[:, None])).sum(1)
        closeness = best / self._best_cosines(has_say[cosines.argmax(1)], has_say)
        return Matches(nearest, scatter, best, closeness, similar)

    def _best_cosines(self, places: NDArray[np.intp], among: NDArray[np.intp]) -> Floats:
        """For the documents at these places: the cosine with the nearest of another group."""
        distinct, back = np.unique(places, return_inverse=True)
        cosines = (self._weighted(self.counts[distinct]) @ self._columns).toarray()[:, among]
        groups = self.documents["group"].to_numpy()
        return np.where(groups[distinct, None] == groups[among], 0, cosines).max(1)[back] + 1e-9

    @cached_property
    def _rarity(self) -> NDArray[np.float32]:
        known = self.counts[np.flatnonzero(~self.documents["held_back"])]
        having = np.bincount(known.indices, minlength=_HASHES)
        return (np.log((1 + known.shape[0]) / (1 + having)) + 1).astype(np.float32)

    @cached_property
    def _columns(self) -> Any:
        return self._weighted(self.counts).T.tocsr()

    def _weighted(self, counts: Any) -> Any:
        from sklearn.preprocessing import normalize

        rows = counts.astype(np.float32)
        rows.data = (1 + np.log(rows.data)) * self._rarity[rows.indices]
        return normalize(rows)


def _count(texts: Sequence[str]) -> Any:
    from sklearn.feature_extraction.text import HashingVectorizer

    words = HashingVectorizer(
        n_features=_HASHES, token_pattern=_WORD, alternate_sign=False, norm=None
    )
    counts = words.transform(texts)
    counts.data = counts.data.clip(max=255).astype(np.uint8)
    return counts
