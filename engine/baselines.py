"""Fitting the approaches that a run is measured against."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pandas as pd

from . import recipes
from .fitting import Fitted

_GOES_WITH = {"classes": "tfidf", "frozen": "encoder"}
"""A baseline's dater that the run lacks is fitted if the run has this one."""


def fit_baselines(
    daters: Collection[str], fit: Callable[[str, recipes.Stage], Fitted], held_out: pd.DataFrame
) -> tuple[dict[str, Any], dict[str, pd.DataFrame]]:
    """Add a column to `held_out` for each baseline.

    Returns the manifest's entries, and the year distributions that the gap rules decide by.
    """
    entries, rules, tables = {}, {}, {}
    for name, baseline in recipes.BASELINES.items():
        needed = {_GOES_WITH.get(stage.dater, stage.dater) for stage in baseline.stages}
        if not needed <= {*daters, "count"}:
            continue
        parts = [fit(name, stage) for stage in baseline.stages]
        held_out[name] = np.mean([part.predict(held_out, "held-out papers") for part in parts], 0)
        entries[name] = vars(baseline) | {"stages": [s for part in parts for s in part.stages()]}
        for rule_name, rule in recipes.GAP_RULES.items():
            if rule.baseline == name:
                rules[rule_name] = vars(rule)
                tables[f"{name}.parquet"] = _distributions(parts[0], held_out)
    return {"baselines": entries, "gap_rules": rules, "marks": recipes.COMPETITION_MARKS}, tables


def _distributions(fitted: Fitted, papers: pd.DataFrame) -> pd.DataFrame:
    """In thousandths, which take a third of the bytes of floats."""
    from .daters.classes import YearClassesDater

    assert isinstance(fitted.fit.saved, YearClassesDater)
    chances = fitted.fit.saved.distribution(papers["opening"].tolist())
    return (1000 * chances).round().astype(np.int16).rename(columns=str)
