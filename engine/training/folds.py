"""Fit the daters again with some documents left out, so that those get honest guesses too."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..corpus.splits import folds
from ..storage import silent
from . import defaults
from .fitting import Fitted, Progress, fit_stage
from .planning import Plan

FOLDS = 4


@dataclass(frozen=True)
class Fold:
    """A fold is some groups of `train`, with the daters as fitted without them."""

    groups: frozenset[str]
    fits: dict[str, Fitted]


def fit_folds(plan: Plan, learnt: pd.DataFrame, progress: Progress) -> list[Fold]:
    """Leave each group of `train` out once. Only quick daters on passages get folds.

    `tune` takes the place of what is left out, so these fits learn as much as the run's own.
    """
    if plan.needs_torch or not defaults.are_passages(learnt):
        return []
    groups = learnt["group"][learnt["split"] == "train"]
    numbers, found = folds(groups, FOLDS, "documents"), list[Fold]()
    for number in np.unique(numbers):
        progress("cross-validating", len(found), FOLDS)
        left_out = frozenset(groups[numbers == number])
        rest = learnt[~learnt["group"].isin(left_out)].replace({"split": {"tune": "train"}})
        fits = {name: fit_stage(name, plan.stages[name], rest, silent) for name in plan.names}
        found.append(Fold(left_out, fits))
    progress("cross-validating", FOLDS, FOLDS)
    return found
