"""Ridge regression on word and character n-grams."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from ..errors import WhichNewerError
from .base import Dater, Job

_BLOCKS = {
    "words": {"analyzer": "word", "ngram_range": (1, 2), "min_df": 2},
    "characters": {"analyzer": "char_wb", "ngram_range": (2, 5), "min_df": 3},
}


class TfidfDater(Dater):
    """Word 1-2-grams beside within-word character 2-5-grams, `max_features` of each."""

    def __init__(self, alpha: float = 3.0, max_features: int = 200_000) -> None:
        self.alpha = alpha
        self.max_features = max_features

    def fit(
        self,
        texts: Sequence[str],
        targets: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        job: Job | None = None,
    ) -> Self:
        report, steps = (job or Job()).report, len(_BLOCKS) + 1
        self.vectorizers_ = {block: self._vectorizer(block) for block in _BLOCKS}
        features: list[sparse.csr_matrix] = []
        for block, vectorizer in self.vectorizers_.items():
            report(len(features), steps)
            try:
                features.append(vectorizer.fit_transform(texts))
            except ValueError as error:
                raise WhichNewerError(f"The texts share too few {block} to learn from.") from error
        report(len(features), steps)
        ridge = Ridge(alpha=self.alpha)
        ridge.fit(sparse.hstack(features, format="csr"), targets, sample_weight)
        parts = np.split(ridge.coef_.astype(np.float32), [features[0].shape[1]])
        self.weights_ = dict(zip(_BLOCKS, parts, strict=True))
        self.intercept_ = float(ridge.intercept_)
        report(steps, steps)
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        dates = np.full(len(texts), self.intercept_)
        if len(texts):
            for block, vectorizer in self.vectorizers_.items():
                dates += vectorizer.transform(texts) @ self.weights_[block]
        return dates

    def _vectorizer(self, block: str, terms: list[str] | None = None) -> TfidfVectorizer:
        return TfidfVectorizer(
            **_BLOCKS[block], max_features=self.max_features, sublinear_tf=True, vocabulary=terms
        )

    def _save_weights(self, folder: Path) -> None:
        for block, vectorizer in self.vectorizers_.items():
            table = {
                "term": vectorizer.get_feature_names_out(),
                "idf": vectorizer.idf_,
                "weight": self.weights_[block],
            }
            pd.DataFrame(table).to_parquet(folder / f"{block}.parquet", compression="zstd")
        (folder / "intercept.json").write_text(json.dumps(self.intercept_) + "\n")

    def _load_weights(self, folder: Path) -> None:
        self.vectorizers_, self.weights_ = {}, {}
        for block in _BLOCKS:
            table = pd.read_parquet(folder / f"{block}.parquet")
            self.vectorizers_[block] = self._vectorizer(block, table["term"].tolist())
            self.vectorizers_[block].idf_ = table["idf"].to_numpy()
            self.weights_[block] = table["weight"].to_numpy()
        self.intercept_ = json.loads((folder / "intercept.json").read_bytes())
