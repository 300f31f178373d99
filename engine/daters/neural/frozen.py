"""The frozen dater puts a small head on a transformer's vectors, and leaves the transformer
alone."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...errors import WhichNewerError
from ...storage import digest, remembered
from .. import MINILM
from ..base import Floats, Job
from .base import TransformerDater, require_torch

HEADS = ("ridge", "mlp")


class FrozenDater(TransformerDater):
    """This dater guesses from the vectors of an untouched transformer.

    `head` is "ridge", with the penalty `alpha`, or "mlp", with one layer of `hidden` units.
    """

    def __init__(
        self,
        backbone: str = MINILM,
        head: str = "ridge",
        alpha: float = 1.0,
        hidden: int = 256,
        max_tokens: int = 112,
        seed: int = 0,
    ) -> None:
        self.backbone = backbone
        self.head = head
        self.alpha = alpha
        self.hidden = hidden
        self.max_tokens = max_tokens
        self.seed = seed

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        if self.head not in HEADS:
            raise WhichNewerError(f"There is no head '{self.head}'. Choose from: ridge, mlp.")
        self.prepare(texts)
        vectors = self._embed(texts, job)
        self.layers_ = self._fit_head(vectors, targets, weights)

    def prepare(self, examples: Sequence[str]) -> None:
        """Make `vectors` work, which needs no head."""
        require_torch()
        from . import network

        model, self.tokenizer_ = network.from_backbone(self.backbone, self.max_tokens, self.seed)
        self._serve(network.to_int8_onnx(model, max(self.tokenize(examples[:100]), key=len)))

    def _predict(self, texts: list[str]) -> Floats:
        def date(units: NDArray[np.floating]) -> float:
            for layer in self.layers_[:-1]:
                units = np.maximum(np.append(units, 1) @ layer, 0)
            return (np.append(units, 1) @ self.layers_[-1]).item()

        return np.fromiter(map(date, self.vectors(texts)), np.float64)

    def _embed(self, texts: Sequence[str], job: Job) -> NDArray[np.float32]:
        """Compute the texts' vectors, and keep them for a resumed fit or a later stage's head."""
        folder, reader = job.start or job.folder, (self.identity()["backbone"], self.max_tokens)
        memory = folder and folder / f"{digest(*reader, self.layout)}.sqlite"
        return remembered(self.vectors, texts, memory, job.report)

    def _fit_head(
        self, vectors: NDArray[np.float32], targets: Floats, weights: Floats
    ) -> list[Floats]:
        """Fit the head. Each of its layers is a matrix whose last row is the bias."""
        from sklearn.linear_model import Ridge
        from sklearn.neural_network import MLPRegressor

        if self.head == "ridge":
            ridge = Ridge(self.alpha).fit(vectors, targets, weights)
            return [np.append(ridge.coef_.astype(np.float64), ridge.intercept_)[:, None]]
        centre, spread = targets.mean(), targets.std() or 1.0
        mlp = MLPRegressor(
            hidden_layer_sizes=(self.hidden,),
            alpha=0.01,
            max_iter=1000,
            early_stopping=len(targets) >= 100,  # on a tenth of the training texts
            random_state=self.seed,
        ).fit(vectors, (targets - centre) / spread, weights)
        pairs = zip(mlp.coefs_, mlp.intercepts_, strict=True)
        first, last = (np.vstack(pair, dtype=np.float64) for pair in pairs)
        last *= spread
        last[-1] += centre
        return [first, last]

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        np.savez(folder / "head.npz", *self.layers_)

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        with np.load(folder / "head.npz") as layers:
            self.layers_ = list(layers.values())


def embedder(backbone: str) -> tuple[str, Callable[[list[str]], NDArray[np.float32]]]:
    """Give a key for caching, and a function from texts to the untouched backbone's vectors."""
    reader = FrozenDater(backbone)

    def vectors(texts: list[str]) -> NDArray[np.float32]:
        if not hasattr(reader, "session_"):
            reader.prepare(texts)
        return reader.vectors(texts)

    return digest(reader.identity(), reader.layout), vectors
