"""Decide a pair from two distributions over years, with no single guess for either text."""

import numpy as np
import pandas as pd

from .intervals import Floats, Groups, Jackknife, share_of_pairs
from .pairs import slack

_ROWS = 64
_TIE = 1e-12


def lead(first: pd.DataFrame, second: pd.DataFrame, min_gap: float) -> Floats:
    """Give P(second is newer by the gap) − P(older by it), with a row for each first text."""
    years = first.columns.to_numpy(np.float64)
    gaps = years - years[:, None]
    signs = np.where(np.abs(gaps) >= min_gap, np.sign(gaps), 0)
    return first.to_numpy(np.float64) @ signs @ second.to_numpy(np.float64).T


def accuracy(
    chances: pd.DataFrame,
    truth: Floats,
    min_gap: float,
    categories: np.ndarray,
    groups: Groups = None,
) -> tuple[Jackknife, Jackknife]:
    """Measure the rule's accuracy over all pairs, and over those within a category.

    This rule need not be transitive, so unlike `Pairs` it has to list the pairs.
    """
    right, pairs = np.empty((2, 2, len(truth)))
    for start in range(0, len(truth), _ROWS):
        rows = slice(start, start + _ROWS)
        gaps = truth - truth[rows, None]
        margins = lead(chances.iloc[rows], chances, min_gap) * np.sign(gaps)
        halves = np.add(margins > _TIE, margins >= -_TIE, dtype=np.int8)  # 2 if right, 1 for a tie
        apart = np.abs(gaps) >= min_gap - slack(min_gap)
        if groups is not None:
            apart &= groups != groups[rows, None]
        for n, counted in enumerate((apart, apart & (categories == categories[rows, None]))):
            right[n, rows], pairs[n, rows] = halves.sum(1, where=counted) / 2, counted.sum(1)
    return share_of_pairs(right[0], pairs[0], groups), share_of_pairs(right[1], pairs[1], groups)
