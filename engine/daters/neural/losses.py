"""The encoder may learn these losses beside or instead of its target. Each is given by text."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize, smooth_l1_loss
from torch.nn.utils.rnn import pad_sequence

_UNLIKE = 4.0  # labels this many standard deviations apart get vectors at right angles
_CLASS_BLUR = 0.2  # in standard units: a year and a half on the arXiv corpus


def pair_losses(pooled: Tensor, standard: Tensor) -> Tensor:
    """Compare each text with all of its batch. The cosine should fall as their labels differ."""
    vectors = normalize(pooled)
    wanted = 1 - (standard[:, None] - standard).abs() / _UNLIKE
    return ((vectors @ vectors.T - wanted) ** 2).mean(1)


def class_losses(scores: Tensor, classes: Tensor, standard: Tensor) -> Tensor:
    """Penalise `scores` that do not favour the classes near the label."""
    soft = (-(((classes - standard[:, None]) / _CLASS_BLUR) ** 2) / 2).softmax(1)
    return cross_entropy(scores, soft, reduction="none")


class HintLoss(nn.Module):
    """A head of its own tells, from each token's vector, what that token adds to a guide's guess.

    A text then gives as many lessons as it has tokens. A hint is multiplied by its text's length,
    since the network takes the mean of the tokens where the guide takes their sum.
    """

    def __init__(self, hints: list[NDArray[np.float32]], width: int, weight: float = 2.0) -> None:
        super().__init__()
        self.weight = weight
        self.hints = [text * len(text) for text in hints]
        self.spread = float(np.concatenate(self.hints).std()) or 1.0
        self.head = nn.Linear(width, 1, bias=False)
        nn.init.zeros_(self.head.weight)  # a random head would first undo an earlier stage's work

    def forward(self, vectors: Tensor, shares: Tensor, rows: list[int]) -> Tensor:
        hints = pad_sequence([torch.from_numpy(self.hints[row]) for row in rows], batch_first=True)
        wanted = hints.to(vectors.device) / self.spread
        losses = smooth_l1_loss(self.head(vectors)[..., 0], wanted, reduction="none")
        return self.weight * (losses * shares).sum(1)
