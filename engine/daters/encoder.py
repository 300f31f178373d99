"""A fine-tuned transformer: trained with torch, served as int8 ONNX without it."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np
import onnxruntime
from numpy.typing import ArrayLike, NDArray
from tokenizers import Tokenizer

from ..corpus.balance import priority_sample
from ..errors import WhichNewerError
from .base import Dater, Job
from .tokens import tokenize

_TOKENIZING = Lock()  # a fast tokenizer cannot be shared between threads


class EncoderDater(Dater):
    """The mean of a Hugging Face encoder's token vectors, then a linear head.

    `sample` trains on that many texts, drawn by their weights. `shapes` shows the network the
    case and the spacing that its tokenizer drops. `class_loss` weighs a second task, in training
    only: telling soft year classes. `embedding_boost` multiplies the embeddings' learning rate.
    """

    def __init__(
        self,
        backbone: str = "sentence-transformers/all-MiniLM-L6-v2",
        epochs: int = 1,
        batch_size: int = 32,
        learning_rate: float = 1.5e-4,
        weight_decay: float = 0.01,
        warm_up: float = 0.06,
        dropout: bool = False,
        max_tokens: int = 112,
        seed: int = 0,
        sample: int | None = None,
        shapes: bool = False,
        class_loss: float = 0.0,
        embedding_boost: float = 1.0,
    ) -> None:
        self.backbone = backbone
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.warm_up = warm_up
        self.dropout = dropout
        self.max_tokens = max_tokens
        self.seed = seed
        self.sample = sample
        self.shapes = shapes
        self.class_loss = class_loss
        self.embedding_boost = embedding_boost

    def fit(
        self,
        texts: Sequence[str],
        targets: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        job: Job | None = None,
    ) -> Self:
        try:
            from . import finetuning, network
        except ModuleNotFoundError as error:
            raise WhichNewerError(
                f"Training the encoder needs '{error.name}'. Run `make install-train` or "
                '`pip install ".[train]"`, or train with `--daters tfidf`.'
            ) from error
        model, self.tokenizer_ = network.from_backbone(self.backbone, self.max_tokens, self.seed)
        weights = np.ones(len(texts)) if sample_weight is None else np.asarray(sample_weight)
        rows, weights = priority_sample(weights, self.sample or len(texts), self.seed)
        tokens, targets = self.tokenize([texts[row] for row in rows]), np.asarray(targets)[rows]
        self.device_ = finetuning.best_device()
        finetuning.finetune(model, tokens, targets, weights, self, job or Job())
        self._serve(network.to_int8_onnx(model, max(tokens, key=len)))
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        # One text a call: int8 activations are scaled over the whole batch, so in a batch a text's
        # date would depend on its neighbours. It also spares all padding.
        def date(tokens: list[int]) -> float:
            return self.session_.run(None, {"tokens": np.array([tokens], np.int64)})[0].item()

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return np.fromiter(pool.map(date, self.tokenize(texts)), np.float64)

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        with _TOKENIZING:
            return [tokenize(self.tokenizer_, text, self.shapes) for text in texts]

    def identity(self) -> dict[str, Any]:
        """A backbone in a folder is known by its content, which can change under one name."""
        if not Path(self.backbone).is_dir():
            return super().identity()
        digest = hashlib.sha256()
        for path in sorted(filter(Path.is_file, Path(self.backbone).iterdir())):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return {**super().identity(), "backbone": digest.hexdigest()}

    def _serve(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the texts are spread over the cores instead
        self.graph_ = graph
        self.session_ = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def _save_weights(self, folder: Path) -> None:
        (folder / "model.onnx").write_bytes(self.graph_)
        self.tokenizer_.save(str(folder / "tokenizer.json"), pretty=False)

    def _load_weights(self, folder: Path) -> None:
        self.tokenizer_ = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._serve((folder / "model.onnx").read_bytes())
