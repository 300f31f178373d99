"""The encoder is a fine-tuned transformer."""

from functools import partial
from typing import ClassVar

import numpy as np

from ...corpus.balance import priority_sample
from .. import MINILM
from ..base import Floats, Job
from .base import TransformerDater, require_torch
from .tokens import by_token


class EncoderDater(TransformerDater):
    """The encoder dates a text by a linear head on the mean of a transformer's token vectors.

    `sample` trains on that many texts, drawn by their weights. `shapes` shows the network the
    case and the spacing that its tokenizer drops. `class_loss` weighs a second task, in training
    only: telling soft year classes. `embedding_boost` multiplies the embeddings' learning rate.
    `layers` keeps at most that many of the backbone's first layers. `hint_weight` weighs
    another dater's hints, if there are any, beside the target's 1.
    """

    layout = 2
    in_steps = True
    pairwise: ClassVar[bool] = False
    """A pairwise encoder has its loss on the vectors' cosines, and not on the head's guess."""

    def __init__(
        self,
        backbone: str = MINILM,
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
        layers: int | None = None,
        hint_weight: float = 2.0,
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
        self.layers = layers
        self.hint_weight = hint_weight

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        require_torch()
        from . import finetuning, network

        model, self.tokenizer_ = network.from_backbone(
            self.backbone, self.max_tokens, self.seed, self.layers
        )
        rows, weights = priority_sample(weights, self.sample or len(texts), self.seed)
        texts, targets = [texts[row] for row in rows], targets[rows]
        tokens, hints = self.tokenize(texts), None
        if job.hints:
            hints = list(map(partial(by_token, self.tokenizer_), texts, job.hints(texts)))
        finetuning.finetune(model, tokens, targets, weights, self, job, hints)
        self._serve(network.to_int8_onnx(model, max(tokens, key=len)))

    def _predict(self, texts: list[str]) -> Floats:
        return np.array(self._outputs("date", texts), np.float64)
