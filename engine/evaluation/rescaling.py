"""Guesses on another scale than the truth's, such as ranks or z-scores."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .intervals import Floats

_STANDARD_ERRORS = 3
_OFF_CENTRE = 0.5  # in standard deviations of the truth
_TOO_WIDE, _TOO_NARROW = 2.5, 2


@dataclass(frozen=True)
class Rescaling:
    """The least-squares line from a model's guesses to the truth."""

    slope: float
    intercept: float
    spread: float
    """The guesses' standard deviation: ranks within a table of another length show by it."""

    def apply(self, guesses: Floats) -> Floats:
        return self.slope * guesses + self.intercept


def fit_rescaling(truth: Floats, guesses: Floats) -> Rescaling:
    centred = guesses - guesses.mean()
    slope = float(centred @ truth / (centred @ centred)) if np.ptp(guesses) else 0.0
    return Rescaling(slope, float(truth.mean() - slope * guesses.mean()), float(guesses.std()))


def on_another_scale(papers: pd.DataFrame, models: Iterable[str]) -> list[str]:
    truth = papers["target"].to_numpy()
    return [name for name in models if is_on_another_scale(truth, papers[name].to_numpy())]


def is_on_another_scale(truth: Floats, guesses: Floats) -> bool:
    """Off centre, far too wide or narrow, or upside down, by more than chance would make them.

    A model that is merely noisy, or that hedges toward the middle, is not.
    """
    line, errors, margin = fit_rescaling(truth, guesses), guesses - truth, _STANDARD_ERRORS
    root = np.sqrt(len(truth))
    slope_error = (truth - line.apply(guesses)).std() / root / (line.spread or np.inf)
    return bool(
        abs(errors.mean()) - margin * errors.std() / root > _OFF_CENTRE * truth.std()
        or line.spread > _TOO_WIDE * truth.std()
        or line.slope - margin * slope_error > _TOO_NARROW
        or line.slope + margin * slope_error < 0
    )
