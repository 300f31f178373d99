"""Fit a run's intervals and odds again, for other weights than the stored ones."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..evaluation.blending import blend
from ..evaluation.intervals import groups_of
from ..evaluation.sampling import sample_rows
from ..evaluation.uncertainty import DateSpread, PairOdds

if TYPE_CHECKING:
    from .stored import StoredRun

ROWS_TO_CALIBRATE = 5000


def spread_for(run: "StoredRun") -> DateSpread:
    """Fit the spread on `tune`, and on passages of `train` guessed by fits that left them out."""
    from ..evaluation.calibration import fit_date_spread  # SciPy is slow to import

    rows = sample_rows(run.held_out("tune"), ROWS_TO_CALIBRATE)
    if run.has_weights and run.excerpts is not None:
        rows = pd.concat([rows, run.excerpts[run.excerpts["document"] == ""]])
    stored = run.stored.spread
    first, last = stored.dates
    truth, guesses = rows["target"].to_numpy(), blend(rows, run.weights)
    return fit_date_spread(truth, guesses, (first, last), stored.values, groups_of(rows))


def odds_for(
    run: "StoredRun", earlier: PairOdds, earlier_for_keywords: PairOdds
) -> tuple[PairOdds, PairOdds]:
    """Fit the odds of a pair of texts, and those of a pair of keyword cards."""
    from ..evaluation.calibration import fit_pair_odds

    rows = sample_rows(run.held_out("tune"), ROWS_TO_CALIBRATE)
    truth, guesses = rows["target"].to_numpy(), blend(rows, run.weights)
    odds = fit_pair_odds(truth, guesses, run.scale.min_gap, groups_of(rows))
    if not run.source.is_remote:
        return odds, odds
    # A run keeps no guesses for the keywords of `tune`, so their odds move as the texts' odds did.
    ratio = np.mean(odds.slopes) / np.mean(earlier.slopes)
    slopes = [float(ratio * slope) for slope in earlier_for_keywords.slopes]
    return odds, replace(earlier_for_keywords, slopes=slopes)
