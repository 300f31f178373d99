"""Ridge regression on n-grams."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from ..errors import WhichNewerError
from . import ridge
from .base import Dater, Job
from .ngrams import BLOCKS
from .vocabulary import Vocabulary

_CHUNK = 8000


class TfidfDater(Dater):
    """`blocks` of n-grams side by side, each with its `min_texts` and at most `max_features`.

    With `emphasis`, an n-gram that is typical of early or late texts is penalised less.
    """

    revision = 2

    def __init__(
        self,
        alpha: float = 3.0,
        max_features: int | None = 200_000,
        blocks: Sequence[str] = ("words", "characters"),
        min_texts: Sequence[int] = (2, 3),
        emphasis: bool = False,
    ) -> None:
        self.alpha = alpha
        self.max_features = max_features
        self.blocks = blocks
        self.min_texts = min_texts
        self.emphasis = emphasis

    def fit(
        self,
        texts: Sequence[str],
        targets: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        job: Job | None = None,
    ) -> Self:
        targets = np.asarray(targets, np.float64)
        weights = np.asarray(1 if sample_weight is None else sample_weight, np.float32)
        weights = np.broadcast_to(weights, targets.shape)
        pieces, report, step = _pieces(texts), (job or Job()).report, count()
        steps = len(pieces) * (len(self.blocks) + 1)  # the solver takes about as long as a block
        self.vocabularies_, columns, scales = {}, [], []
        for block, min_texts in zip(self.blocks, self.min_texts, strict=True):
            counts = []
            for piece in pieces:
                report(next(step), steps)
                counts.append(BLOCKS[block](piece))
            vocabulary = Vocabulary.learn(counts, min_texts, self.max_features)
            if not len(vocabulary.keys):
                raise WhichNewerError(f"The texts share too few {block} to learn from.")
            self.vocabularies_[block] = vocabulary
            columns.append([vocabulary.features(counts.pop(0)) for _ in pieces])
            plain = np.ones(len(vocabulary.keys), np.float32)
            scales.append(ridge.emphasis(columns[-1], targets, weights) if self.emphasis else plain)
        report(next(step), steps)
        chunks = [sparse.hstack([block.pop(0) for block in columns], "csr") for _ in pieces]
        solution, self.intercept_ = ridge.solve(
            chunks, targets, weights, self.alpha, np.concatenate(scales)
        )
        parts = np.split(solution, np.cumsum([len(part) for part in scales])[:-1])
        self.weights_ = {
            b: part.astype(np.float16) for b, part in zip(self.blocks, parts, strict=True)
        }
        report(steps, steps)
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return np.concatenate([np.empty(0), *map(self._predict, _pieces(texts))])

    def _predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        dates = np.full(len(texts), self.intercept_)
        for block, vocabulary in self.vocabularies_.items():
            features = vocabulary.features(BLOCKS[block](texts))
            terms = features.data.astype(np.float64) * self.weights_[block][features.indices]
            rows = np.repeat(np.arange(len(texts)), np.diff(features.indptr))
            dates += np.bincount(rows, terms, len(texts))
        return dates

    def _save_weights(self, folder: Path) -> None:
        for block, vocabulary in self.vocabularies_.items():
            np.savez_compressed(
                folder / f"{block}.npz",
                key_steps=np.diff(vocabulary.keys, prepend=np.uint32(0)),  # these compress
                idf=vocabulary.idf,
                weights=self.weights_[block],
            )
        (folder / "intercept.json").write_text(json.dumps(self.intercept_) + "\n")

    def _load_weights(self, folder: Path) -> None:
        self.vocabularies_, self.weights_ = {}, {}
        for block in self.blocks:
            with np.load(folder / f"{block}.npz") as arrays:
                keys = np.cumsum(arrays["key_steps"], dtype=np.uint32)
                self.vocabularies_[block] = Vocabulary(keys, arrays["idf"])
                self.weights_[block] = arrays["weights"]
        self.intercept_ = json.loads((folder / "intercept.json").read_bytes())


def _pieces(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK)]
