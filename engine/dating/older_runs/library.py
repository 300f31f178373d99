"""Search a run's dated documents by the words that a text shares with each."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...evaluation.intervals import Floats

_HASHES = 2**18
_WORD = r"[\u0e00-\u0eff]{3}|[\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u30ff\u3400-\u9fff]{2,}"
_SHARPNESS = 32  # a document that is 2% less similar than the nearest has half its say
SHOWN = 5


class Matches(NamedTuple):
    """Each field has an entry for each text that was looked up."""

    nearest: Floats
    """The nearest date is that of the documents most like a text, among those not kept for
    testing."""
    scatter: Floats
    """The nearest documents' own dates lie this far from that date, on average."""
    similarity: Floats
    """The similarity is a text's cosine with the nearest document."""
    closeness: Floats
    """Closeness is the similarity, divided by the nearest document's cosine with its own
    nearest."""
    similar: list[list[tuple[int, float]]]
    """The most similar documents of all are given by their places and cosines."""


class Library:
    """A library has a row of `documents` for each document, and its hashed words in `counts`.

    A document that is `held_back` can be shown as similar, but has no say in any guess.
    """

    def __init__(self, documents: pd.DataFrame, counts: Any) -> None:
        self.documents, self.counts = documents.reset_index(drop=True), counts

    @classmethod
    def load(cls, documents: pd.DataFrame, counts: Path) -> Self:
        from scipy.sparse import csr_array

        with np.load(counts) as kept:
            cells = kept["counts"], kept["word_steps"].cumsum(), kept["starts"]
        matrix = csr_array(cells, (len(documents), _HASHES))
        matrix.check_format()
        return cls(documents, matrix)

    def look_up(self, texts: Sequence[str]) -> Matches:
        """Find the nearest documents, by the cosine of TF-IDF vectors."""
        cosines = (self._weighted(_count(texts)) @ self._columns).toarray()
        similar = [
            [(int(n), float(row[n])) for n in np.argsort(-row, kind="stable")[:SHOWN] if row[n]]
            for row in cosines
        ]
        has_say = np.flatnonzero(~self.documents["held_back"])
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
        """Give the cosine of some documents with their nearest in another group."""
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
