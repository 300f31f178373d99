"""Measure the accuracy within parts of the held-out texts."""

import numpy as np
import pandas as pd

from ..scale import Scale
from .pairs import Pairs

_FEWEST_TEXTS = 20
_ERAS = 3


def eras(target: "pd.Series[float]", scale: Scale) -> "pd.Series[str]":
    """Name the third of the range that each text is from, such as "2000–2008"."""
    bins = pd.Series(scale.bins(target), target.index)
    spans = [s for s in np.array_split(np.arange(bins.min(), bins.max() + 1), _ERAS) if len(s)]
    names = {n: scale.describe_bins(span[0], span[-1]) for span in spans for n in span}
    return bins.map(names).astype(pd.CategoricalDtype(list(dict.fromkeys(names.values())), True))


def accuracy_within(
    table: pd.DataFrame, groups: "pd.Series[str]", models: list[str], min_gap: float
) -> pd.DataFrame:
    """Measure each model's accuracy over the pairs inside each group, with its interval."""
    rows = []
    for group, part in table.groupby(groups):
        pairs = Pairs.of(part, min_gap)
        if len(part) >= _FEWEST_TEXTS and len(pairs):
            rows += [
                (group, name, len(part), *pairs.jackknife(part[name]).interval(0, 1))
                for name in models
            ]
    return pd.DataFrame(rows, columns=["group", "model", "texts", "accuracy", "low", "high"])
