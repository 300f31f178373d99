"""Even out a corpus that is lopsided over years and categories."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_SMALL_CELL = 20
_UNMET_CELL = 0.5


def flat_weights(rows: pd.DataFrame) -> NDArray[np.float64]:
    """Weigh the rows so that all years count alike, and a year's categories nearly so.

    The weights have a mean of 1. Adding _SMALL_CELL to each count keeps a category's lone text from
    outweighing hundreds.
    """
    year = np.floor(rows["target"])
    weights = 1 / (rows.groupby([rows["category"], year])["target"].transform("size") + _SMALL_CELL)
    weights /= weights.groupby(year).transform("sum")
    return (weights / weights.mean()).to_numpy()


def train_mix_weights(rows: pd.DataFrame) -> NDArray[np.float64]:
    """Weigh the rows so that all years count alike, each with `train`'s mix of categories.

    The weights have a mean of 1. `train` is drawn as the held-out texts are, and `extra` is not.
    _UNMET_CELL is added to each count of `train` texts, so that a category which `train` lacks in
    some year still counts.
    """
    year = np.floor(rows["target"])
    cells = (rows["split"] == "train").groupby([rows["category"], year])
    weights = (cells.transform("sum") + _UNMET_CELL) / cells.transform("size")
    weights /= weights.groupby(year).transform("sum")
    return (weights / weights.mean()).to_numpy()


def same_mix_weights(rows: pd.DataFrame) -> NDArray[np.float64]:
    """Weigh the rows so that each year has the same mix of the fields that it has.

    Each field gets its share in the year in which it is rarest. If a handful of texts were scaled
    up to a later share, every count would hang on them.
    """
    weights = pd.Series(flat_weights(rows), rows.index)
    year, fields = np.floor(rows["target"]), rows["field"]
    share = weights.groupby([year, fields]).transform("sum") / weights.groupby(year).transform(
        "sum"
    )
    return (weights * share.groupby(fields).transform("min") / share).to_numpy()


def priority_sample(
    weights: NDArray[np.float64], count: int, seed: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Draw `count` distinct rows, heavy ones first, with weights that let them stand for all.

    This is priority sampling (Duffield, Lund and Thorup). A weighted sum over the sample is
    unbiased.
    """
    if count >= len(weights):
        return np.arange(len(weights)), weights
    priorities = weights / (1 - np.random.default_rng(seed).random(len(weights)))
    order = np.argsort(-priorities)
    rows = np.sort(order[:count])
    return rows, np.maximum(weights[rows], priorities[order[count]])
