"""The dater `neighbours` asks a text's nearest training texts, in an embedding trained on pairs."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...storage import remembered
from .. import MINILM
from ..base import Floats, Job
from .encoder import EncoderDater

_KEPT_BACK = 6
_MOST_KEPT_BACK = 3000


class NeighboursDater(EncoderDater):
    """The labels and cosines of the `count` nearest training texts feed a BayesianRidge.

    The embedding learns to put texts as close as their labels. It does that too well for the texts
    that it learns from, so a sixth are kept back from it, and the regression is fitted on those.
    Pseudo-labelled texts train the embedding, but are nobody's neighbours.
    """

    in_steps, pairwise = False, True

    def __init__(
        self,
        backbone: str = MINILM,
        count: int = 20,
        epochs: int = 1,
        batch_size: int = 16,
        learning_rate: float = 1.5e-4,
        dropout: bool = False,
        max_tokens: int = 112,
        seed: int = 0,
    ) -> None:
        super().__init__(backbone, epochs, batch_size, learning_rate)
        self.count = count
        self.dropout = dropout
        self.max_tokens = max_tokens
        self.seed = seed

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        from sklearn.linear_model import BayesianRidge

        real = list(texts[: len(texts) - job.guessed])
        distinct = np.array(list(dict.fromkeys(real)), object)
        chosen = np.random.default_rng(self.seed).permutation(distinct)
        kept_back = set(chosen[: max(2, min(len(chosen) // _KEPT_BACK, _MOST_KEPT_BACK))])
        back = np.array([text in kept_back for text in texts])
        rest = [text for text in texts if text not in kept_back]
        super()._fit(rest, targets[~back], weights[~back], job)
        memory = job.folder and job.folder / f"vectors-{self.layout}.sqlite"
        vectors = remembered(self.vectors, real, memory, job.report)
        vectors, labels, back = vectors.astype(np.float16), targets[: len(real)], back[: len(real)]
        self.index_, self.labels_ = vectors[~back].astype(np.float32), labels[~back]
        self.count_ = min(self.count, len(self.labels_))
        centre, spread = labels.mean(), labels.std() or 1.0
        self.standard_ = np.array([centre, spread])
        features = [self._features(vector) for vector in vectors[back].astype(np.float32)]
        head = BayesianRidge().fit(features, (labels[back] - centre) / spread)
        self.head_ = np.append(head.coef_ * spread, head.intercept_ * spread + centre)
        self.index_, self.labels_ = vectors.astype(np.float32), labels

    def _predict(self, texts: list[str]) -> Floats:
        vectors = self.vectors(texts) if len(texts) else ()
        return np.fromiter((np.append(self._features(v), 1) @ self.head_ for v in vectors), float)

    def _features(self, vector: NDArray[np.float32]) -> Floats:
        cosines, (centre, spread) = self.index_ @ vector, self.standard_
        nearest = np.argsort(-cosines, kind="stable")[: self.count_]
        return np.r_[(self.labels_[nearest] - centre) / spread, cosines[nearest]]

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        index = {"vectors": self.index_.astype(np.float16), "labels": self.labels_}
        np.savez(folder / "index.npz", head=self.head_, standard=self.standard_, **index)

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        with np.load(folder / "index.npz") as arrays:
            self.index_, self.labels_ = arrays["vectors"].astype(np.float32), arrays["labels"]
            self.head_, self.standard_ = arrays["head"], arrays["standard"]
        self.count_ = len(self.head_) // 2
