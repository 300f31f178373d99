"""A blend takes the weighted mean of the guesses, of their logarithms, or of their ranks."""

from typing import Literal

import numpy as np
import pandas as pd

from .blending import Weights, blend, with_weight
from .intervals import Floats

Mix = Literal["mean", "logs", "ranks"]


def mixed(guesses: pd.DataFrame, weights: Weights, mix: Mix) -> Floats:
    """Blend the guesses. Logarithms come back on the truth's scale, and ranks between 0 and 1."""
    parts = {name: mixable(guesses[name].to_numpy(), mix) for name in with_weight(weights)}
    mean = blend(pd.DataFrame(parts), dict(sorted(weights.items())))  # the same bits in any order
    return np.expm1(mean) if mix == "logs" else mean


def mixable(guesses: Floats, mix: Mix) -> Floats:
    """Turn guesses into what is averaged. A guess below 0 has no logarithm, and counts as 0."""
    if mix == "logs":
        return np.log1p(guesses.clip(0))
    return (ranks(guesses) - 0.5) / len(guesses) if mix == "ranks" else guesses


def ranks(values: Floats) -> Floats:
    """Rank the values from 1. Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def holds_ranks(guesses: Floats) -> bool:
    """Tell whether these are ranks: from 0 or from 1, and perhaps divided by their number."""
    counted = guesses * (len(guesses) if guesses.max() <= 1 else 1)
    return bool(np.abs(counted - ranks(guesses)).max() <= 1.001)


def holds_probabilities(guesses: Floats) -> bool:
    return bool(guesses.min() >= 0 and guesses.max() <= 1 and not holds_ranks(guesses))


def rank_correlation(one: Floats, other: Floats) -> float:
    """Compute Spearman's correlation. It is 0 if either side is constant."""
    if len(one) < 2 or not np.ptp(one) or not np.ptp(other):
        return 0.0
    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])
