"""An index of dated training texts, searched by the encoder's vectors and by keywords."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

PAPERS, ARRAYS = "neighbours.parquet", "neighbours.npz"
SIZE = 10_000
KEYWORDS = 4
_COMPONENTS, _DIMENSIONS = 256, 128
_STRETCH = 30
_KEYWORD_SHARE = 2 / 3
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Index:
    """`codes` has a row of int8 for each of the `rows`: its vector, projected."""

    rows: pd.DataFrame
    centre: Vectors
    projection: NDArray[np.float16]
    codes: NDArray[np.int8]

    @classmethod
    def build(cls, rows: pd.DataFrame, vectors: Vectors) -> Self:
        """Whitened principal components: left as they are, the date would drown the topic."""
        centre = vectors.mean(0)
        units, sizes, axes = np.linalg.svd(vectors - centre, full_matrices=False)
        kept = min(_COMPONENTS, int((sizes > 1e-4 * sizes[0]).sum()))
        whitening = axes[:kept].T * sizes[kept - 1] / sizes[:kept]
        topics = _toward_topics(units[:, :kept], rows["category"])
        projection = (whitening @ topics).astype(np.float16)
        projected = (vectors - centre) @ projection
        codes = np.round(63 * projected / np.abs(projected).max(1, keepdims=True))
        return cls(rows.reset_index(drop=True), centre, projection, codes.astype(np.int8))

    @classmethod
    def load(cls, rows: Path, arrays: Path) -> Self:
        with np.load(arrays) as content:
            return cls(pd.read_parquet(rows), **content)

    def files(self) -> dict[str, Any]:
        arrays = {"centre": self.centre, "projection": self.projection, "codes": self.codes}
        return {PAPERS: self.rows, ARRAYS: arrays}

    def nearest(self, vector: Vectors, count: int, text: str | None = None) -> pd.DataFrame:
        """The most similar texts first, with their `similarity`: the vectors' cosine, mixed with
        that of the `text` and a text's keywords.
        """
        query, codes = (vector - self.centre) @ self.projection, self.codes.astype(np.float32)
        cosines = codes @ query / (np.linalg.norm(codes, axis=1) * np.linalg.norm(query))
        if text is not None:
            vectorizer, keywords = self._keywords
            shared = (keywords @ vectorizer.transform([text]).T).toarray()[:, 0]
            cosines += _KEYWORD_SHARE * (shared - cosines)
        rows = np.argsort(-cosines, kind="stable")[:count]
        return self.rows.iloc[rows].assign(similarity=cosines[rows])

    @cached_property
    def _keywords(self) -> tuple[Any, Any]:
        """A vectorizer of words, and the texts' keywords as its TF-IDF rows."""
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
        from sklearn.pipeline import make_pipeline

        words = HashingVectorizer(n_features=2**18, binary=True, norm=None, stop_words="english")
        vectorizer = make_pipeline(words, TfidfTransformer())
        return vectorizer, vectorizer.fit_transform(self.rows["keywords"].map(" ".join))


def _toward_topics(units: Vectors, categories: "pd.Series[str]") -> NDArray[np.float64]:
    """The directions in which the categories differ most, stretched; then the leading components.

    The columns of `units` are orthonormal, so `shares` are those of variance between categories.
    """
    groups = pd.DataFrame(units, dtype=float).groupby(categories.to_numpy(), dropna=False)
    means = groups.transform("mean").to_numpy()
    tie_break = np.diag(np.linspace(1e-4, 0, units.shape[1]))
    directions, shares, _ = np.linalg.svd(means.T @ means + tie_break)
    return (directions * np.sqrt(1 + _STRETCH * shares))[:, :_DIMENSIONS]
