"""Take weighted means of daters, and measure what makes them pay."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from urllib.parse import quote, unquote

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from .intervals import Floats
from .pairs import Pairs

Weights = Mapping[str, float]
STEP = 5
"""A grid of weights has steps of this many per cent."""
FINEST = 10_000
"""Tuned weights are whole numbers that add up to this total."""


def normalised(weights: Weights) -> dict[str, float]:
    """Scale the weights so that they add up to one."""
    total = sum(weights.values())
    if not np.isfinite(total) or any(weight < 0 for weight in weights.values()):
        raise WhichNewerError("Weights must be numbers, and none negative.")
    if total == 0:
        raise WhichNewerError("All weights are zero. Give at least one dater some weight.")
    return {name: weight / total for name, weight in weights.items()}


def with_weight(weights: Weights) -> list[str]:
    """Name the models that have a say."""
    return [name for name, weight in weights.items() if weight]


def blend(predictions: pd.DataFrame, weights: Weights) -> Floats:
    """Take the weighted mean of the models' columns. A model without weight needs no column."""
    total = np.zeros(len(predictions))
    for name, share in normalised(weights).items():
        if share:
            total += share * predictions[name].to_numpy(np.float64)
    return total


def percentages(weights: Weights, parts: int = 100) -> dict[str, int]:
    """Turn weights into whole numbers that add up to `parts`, by the largest remainders."""
    exact = {name: round(parts * share, 6) for name, share in normalised(weights).items()}
    whole = {name: int(value) for name, value in exact.items()}
    by_remainder = sorted(exact, key=lambda name: whole[name] - exact[name])
    for name in by_remainder[: parts - sum(whole.values())]:
        whole[name] += 1
    return whole


def rounded(weights: Weights, parts: int = FINEST) -> dict[str, float]:
    """Round shares to steps of one in `parts`, which a link or a file holds exactly."""
    return {name: whole / parts for name, whole in percentages(weights, parts).items()}


def with_share(weights: Weights, dater: str, share: float) -> dict[str, float]:
    """Give one dater `share` of the whole; the others keep their proportions."""
    others = {name: weight for name, weight in weights.items() if name != dater}
    others = normalised(others if any(others.values()) else dict.fromkeys(others, 1.0))
    return {dater: share} | {name: (1 - share) * part for name, part in others.items()}


def weight_curve(
    pairs: Pairs, predictions: pd.DataFrame, weights: Weights, dater: str, step: int = STEP
) -> pd.DataFrame:
    """Measure the accuracy as one dater's share goes from nothing to all."""
    grid = np.arange(0, 101, step) / 100
    blends = (blend(predictions, with_share(weights, dater, share)) for share in grid)
    return pd.DataFrame({"share": grid, "accuracy": [pairs.accuracy(each) for each in blends]})


def best_weights(pairs: Pairs, predictions: pd.DataFrame, daters: Sequence[str]) -> dict[str, int]:
    """Find a per cent for each dater, by moving weight between two while accuracy rises.

    For two daters this tries the whole grid; for more it finds a local optimum.
    """

    def accuracy(weights: Weights) -> float:
        return pairs.accuracy(blend(predictions, weights))

    best = max(({d: 100 if d == only else 0 for d in daters} for only in daters), key=accuracy)
    while True:
        moves = [
            best | {one: part, other: best[one] + best[other] - part}
            for one, other in combinations(daters, 2)
            for part in range(0, best[one] + best[other] + 1, STEP)
        ]
        better = max([best, *moves], key=accuracy)
        if better is best:
            return best
        best = better


def residuals(truth: Floats, predictions: pd.DataFrame) -> pd.DataFrame:
    """Give each dater's errors around its own line, without the shrinkage that all share."""
    design = np.column_stack([np.ones_like(truth), truth - truth.mean()])
    return predictions - design @ np.linalg.lstsq(design, predictions.to_numpy())[0]


def format_weights(weights: Weights) -> str:
    """Write weights for a URL, as in "tfidf:70,encoder:30"."""
    return ",".join(f"{quote(name, safe=' ')}:{weight:g}" for name, weight in weights.items())


def parse_weights(text: str, daters: Sequence[str]) -> dict[str, float]:
    try:
        parts = (part.split(":") for part in text.split(","))
        weights = {unquote(name): float(weight) for name, weight in parts}
    except ValueError as error:
        raise WhichNewerError(f"Write weights like {daters[0]}:70.") from error
    if not weights.keys() <= set(daters):
        raise WhichNewerError(f"Weights can be given to: {', '.join(daters)}.")
    normalised(weights)
    return weights
