"""A stack is a ridge regression on the daters' guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..corpus.splits import folds
from .intervals import Floats

_ALPHA = 1.0  # for labels of standard deviation 1
_FOLDS = 6


@dataclass(frozen=True)
class Stack:
    weights: Mapping[str, float]
    intercept: float
    fitted_on: str
    """The stack was fitted on the "folds" or on "tune"."""

    def predict(self, guesses: pd.DataFrame) -> Floats:
        parts = [weight * guesses[name].to_numpy() for name, weight in self.weights.items()]
        return self.intercept + np.sum(parts, axis=0)


def fit_stack(unseen: pd.DataFrame, daters: Sequence[str], fitted_on: str) -> Stack:
    """Fit a ridge without each fold and take their mean, on texts that the daters never saw.

    No weight is negative, so the stack orders texts as a blend in its proportions does.
    """
    from scipy.optimize import nnls

    truth, guesses = unseen["target"].to_numpy(), unseen[list(daters)].to_numpy()
    penalty = np.sqrt(_ALPHA) * truth.std() * np.eye(len(daters))
    fold, lines = folds(unseen["fingerprint"], _FOLDS, "stack"), []
    for rows in (fold != number for number in range(_FOLDS)):
        x, y = guesses[rows], truth[rows]
        weights, _ = nnls(
            np.vstack([x - x.mean(0), penalty]), np.pad(y - y.mean(), (0, len(daters)))
        )
        lines.append([*weights, y.mean() - x.mean(0) @ weights])
    *mean_weights, intercept = np.mean(lines, axis=0).tolist()
    return Stack(dict(zip(daters, mean_weights, strict=True)), intercept, fitted_on)
