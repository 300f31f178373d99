"""What is fitted on the daters' guesses, and not on texts: the stack and the uncertainty."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from ..evaluation import blending, calibration
from ..evaluation.stacking import Stack, fit_stack
from .ensembles import FittedEnsemble


def stack_of(fits: Mapping[str, FittedEnsemble], tune: pd.DataFrame) -> Stack:
    """On the out-of-fold guesses if there are folds, and otherwise on `tune`."""
    first = next(iter(fits.values()))
    if first.method.ensemble != "folds":
        return fit_stack(tune, list(fits), "tune")
    guesses = {name: ensemble.out_of_fold() for name, ensemble in fits.items()}
    return fit_stack(first.rows.query("split == 'train'").assign(**guesses), list(fits), "folds")


def uncertainty_of(
    weights: blending.Weights,
    tune: pd.DataFrame,
    cards: pd.DataFrame,
    known: "pd.Series[float]",
    min_gap: float,
) -> dict[str, dict[str, Any]]:
    """Over the range of the `known` labels. Cards may say less, so they get their own odds."""
    truth = tune["target"].to_numpy()
    guesses, from_cards = (blending.blend(t.loc[tune.index], weights) for t in (tune, cards))
    return {
        "spread": asdict(calibration.fit_date_spread(truth, guesses, (known.min(), known.max()))),
        "odds": asdict(calibration.fit_pair_odds(truth, guesses, min_gap)),
        "keyword_odds": asdict(calibration.fit_pair_odds(truth, from_cards, min_gap)),
    }
