"""Read the index of similar texts that runs of formats 2 to 5 have. Training writes none.

It is searched by a transformer's vectors and by keywords. A newer run asks its `lookalikes`.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

ROWS, ARRAYS = "neighbours.parquet", "neighbours.npz"
_KEYWORD_SHARE = 2 / 3
Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class OldIndex:
    """Each of the index's `rows` has a row of `codes`, which is its text's vector, projected."""

    rows: pd.DataFrame
    centre: Vectors
    projection: NDArray[np.float16]
    codes: NDArray[np.int8]

    @classmethod
    def load(cls, rows: Path, arrays: Path) -> Self:
        with np.load(arrays) as content:
            return cls(pd.read_parquet(rows), **content)

    def nearest(self, vector: Vectors, count: int, text: str) -> pd.DataFrame:
        """List the most similar texts. Their `similarity` mixes that of vectors and keywords."""
        query, codes = (vector - self.centre) @ self.projection, self.codes.astype(np.float32)
        cosines = codes @ query / (np.linalg.norm(codes, axis=1) * np.linalg.norm(query))
        vectorizer, keywords = self._keywords
        shared = (keywords @ vectorizer.transform([text]).T).toarray()[:, 0]
        cosines += _KEYWORD_SHARE * (shared - cosines)
        rows = np.argsort(-cosines, kind="stable")[:count]
        return self.rows.iloc[rows].assign(similarity=cosines[rows])

    @cached_property
    def _keywords(self) -> tuple[Any, Any]:
        """Give a vectorizer of words, and the texts' keywords as its TF-IDF rows."""
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
        from sklearn.pipeline import make_pipeline

        words = HashingVectorizer(n_features=2**18, binary=True, norm=None, stop_words="english")
        vectorizer = make_pipeline(words, TfidfTransformer())
        return vectorizer, vectorizer.fit_transform(self.rows["keywords"].map(" ".join))
