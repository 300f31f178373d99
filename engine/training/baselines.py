"""Fit the approaches that a run is measured against."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import defaults, recipes
from .fitting import Progress, fit_stage


def fit_baselines(
    daters: Sequence[str],
    settings: recipes.Settings,
    rows: pd.DataFrame,
    held_out: pd.DataFrame,
    progress: Progress,
) -> tuple[dict[str, Any], dict[str, Any], dict[str, pd.DataFrame]]:
    """Add a column to `held_out` for each baseline that goes with these daters.

    Returns the manifest's baselines and gap rules, and the years' chances that those decide by.
    """
    entries, rules, tables = {}, {}, {}
    for name, baseline in recipes.BASELINES.items():
        if not recipes.is_possible(baseline, daters):
            continue
        stages = (defaults.stage_for(s, rows, settings.get(s.dater, {})) for s in baseline.stages)
        parts = [fit_stage(name, stage, rows, progress) for stage in stages]
        held_out[name] = np.mean([part.predict(held_out, "held-out texts") for part in parts], 0)
        entries[name] = vars(baseline) | {"stages": [s for part in parts for s in part.stages]}
        for rule_name, rule in recipes.GAP_RULES.items():
            if rule.baseline == name:
                dater: Any = parts[0].fit.saved
                thousandths = (1000 * dater.distribution(held_out["opening"])).round()
                tables[f"{name}.parquet"] = thousandths.astype(np.int16).rename(columns=str)
                rules[rule_name] = vars(rule)
    return entries, rules, tables
