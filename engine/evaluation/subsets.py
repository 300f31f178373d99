"""Accuracy within parts of the held-out papers."""

import numpy as np
import pandas as pd

from .pairs import Pairs

_FEWEST_PAPERS = 20
_ERAS = 3


def eras(target: "pd.Series[float]") -> "pd.Series[str]":
    """For each paper, which third of the years it is from, such as "2000–2008"."""
    year = target.map(np.floor)
    spans = np.array_split(np.arange(year.min(), year.max() + 1), _ERAS)
    return year.map({y: f"{span[0]:.0f}–{span[-1]:.0f}" for span in spans for y in span})


def accuracy_within(
    papers: pd.DataFrame, groups: "pd.Series[str]", models: list[str], min_gap: float
) -> pd.DataFrame:
    """Over the pairs inside each group. Columns: group, model, papers, accuracy, low, high."""
    rows = []
    for group, part in papers.groupby(groups):
        pairs = Pairs(part["target"], min_gap)
        if len(part) >= _FEWEST_PAPERS and len(pairs):
            rows += [
                (group, name, len(part), *pairs.jackknife(part[name]).interval(0, 1))
                for name in models
            ]
    return pd.DataFrame(rows, columns=["group", "model", "papers", "accuracy", "low", "high"])
