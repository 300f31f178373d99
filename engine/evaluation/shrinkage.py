"""Measure how predictions lie against the truth: pulled to the middle, and scattered."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .intervals import Floats


@dataclass(frozen=True)
class Line:
    """This is the least-squares line of the guesses on the truth, with the errors around it."""

    slope: float
    scatter: float
    mae: float
    rmse: float

    @property
    def sigma(self) -> float:
        """Give the scatter once the shrinkage is undone, which is what decides a pair."""
        return self.scatter / self.slope if self.slope > 0 else np.inf


def fit_line(truth: Floats, predicted: Floats) -> Line:
    centred, errors = truth - truth.mean(), predicted - truth
    slope = centred @ predicted / (centred @ centred) if np.ptp(truth) else np.nan
    return Line(
        slope=float(slope),
        scatter=float(np.std(predicted - slope * truth)),
        mae=float(np.abs(errors).mean()),
        rmse=float(np.sqrt((errors**2).mean())),
    )


def yearly_band(truth: Floats, predicted: Floats, step: float = 1) -> pd.DataFrame:
    """Give the median guess and the middle 80% of guesses, for each true year or step."""
    middles = pd.Series(truth).groupby(np.floor(truth / step + 1e-9)).transform("mean")
    years = pd.Series(predicted).groupby(middles)
    band = {"low": years.quantile(0.1), "median": years.median(), "high": years.quantile(0.9)}
    return pd.DataFrame(band)
