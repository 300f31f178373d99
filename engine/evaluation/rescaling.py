"""Take guesses such as logarithms, ranks or z-scores to the scale of the truth."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .intervals import Floats
from .metrics import is_yes_or_no
from .mixing import mixable

_STANDARD_ERRORS = 3
_OFF_CENTRE = 0.5  # in standard deviations of the truth
_TOO_WIDE, _TOO_NARROW = 2.5, 2
_LOGARITHMS = ((1.0, -1.0), (1.0, 0.0), (float(np.log(10)), 0.0))
"""These slopes and intercepts undo log(1 + truth), log(truth) and log10(truth)."""
_MOST_LOG = 100


@dataclass(frozen=True)
class Rescaling:
    """A rescaling takes guesses to the truth's scale, by a line or by undoing a logarithm."""

    slope: float
    intercept: float
    spread: float
    """The spread is the standard deviation of the guesses as they came."""
    logs: bool = False
    """For logarithms, the rescaled guess is exp(slope × guess) + intercept."""
    ranks: int = 0
    """The guesses were ranks among this many rows, or 0. New ranks are stretched to as many."""

    def apply(self, guesses: Floats) -> Floats:
        if self.ranks:
            guesses = mixable(guesses, "ranks") * self.ranks + 0.5
        scaled = self.slope * guesses
        return (np.exp(scaled.clip(max=_MOST_LOG)) if self.logs else scaled) + self.intercept

    def undo(self, rescaled: Floats) -> Floats:
        scaled = rescaled - self.intercept
        return (np.log(scaled.clip(1e-300)) if self.logs else scaled) / (self.slope or 1)


def fit_rescaling(truth: Floats, guesses: Floats) -> Rescaling:
    """Fit the least-squares line from the guesses to the truth."""
    centred = guesses - guesses.mean()
    slope = float(centred @ truth / (centred @ centred)) if np.ptp(guesses) else 0.0
    return Rescaling(slope, float(truth.mean() - slope * guesses.mean()), float(guesses.std()))


def undoing_logs(truth: Floats, guesses: Floats) -> Rescaling | None:
    """Find the way back if the model guessed log(1 + truth), log(truth) or log10(truth)."""
    if truth.min() < 0 or is_yes_or_no(truth) or not is_on_another_scale(truth, guesses):
        return None
    misses = {}
    for slope, intercept in _LOGARITHMS:
        if truth.min() > intercept:
            logs, scaled = np.log(truth - intercept), slope * guesses
            undoing = Rescaling(slope, intercept, float(guesses.std()), logs=True)
            if not is_on_another_scale(logs, scaled) and (scaled - logs).std() < logs.std():
                miss = np.abs(mixable(undoing.apply(guesses), "logs") - np.log1p(truth)).mean()
                misses[undoing] = miss * (1 if intercept else 1.01)  # log1p is the usual one
    return min(misses, key=misses.__getitem__, default=None)


def on_another_scale(rows: pd.DataFrame, models: Iterable[str]) -> list[str]:
    """List the models on another scale than the truth. A yes or no may be guessed on any scale."""
    truth = rows["target"].to_numpy()
    if is_yes_or_no(truth):
        return []
    return [name for name in models if is_on_another_scale(truth, rows[name].to_numpy())]


def is_on_another_scale(truth: Floats, guesses: Floats) -> bool:
    """Tell whether guesses are clearly off centre, far too wide or narrow, or upside down.

    A model that is merely noisy, or that hedges toward the middle, is not.
    """
    line, errors = fit_rescaling(truth, guesses), guesses - truth
    luck = _STANDARD_ERRORS / np.sqrt(len(truth))
    luck_in_slope = luck * (truth - line.apply(guesses)).std() / (line.spread or np.inf)
    is_off_centre = abs(errors.mean()) - luck * errors.std() > _OFF_CENTRE * truth.std()
    is_too_wide = line.spread > _TOO_WIDE * truth.std()
    is_too_narrow = line.slope - luck_in_slope > _TOO_NARROW
    is_upside_down = line.slope + luck_in_slope < 0
    return bool(is_off_centre or is_too_wide or is_too_narrow or is_upside_down)
