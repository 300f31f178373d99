"""These checks of `import` take a column for a model only if it can be a guess of the truth.

`faults` runs them. A column fails if it is a mere copy, is bookkeeping, is another model's
residual, or has nothing to do with the truth. `unfilled` finds the rows that a model never guessed.
"""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..evaluation.intervals import Floats
from ..evaluation.metrics import is_yes_or_no
from ..evaluation.mixing import rank_correlation
from ..evaluation.rescaling import is_on_another_scale, undoing_logs
from ..evaluation.sampling import sample_rows
from .columns import adds_up_to_one
from .names import split_name

UNRELATED = "has nothing to do with the truth (are its rows in another order?)"
_OF_TIME = frozenset("date datetime time timestamp year month week day".split())
_OF_ERROR = re.compile(r"resid(?:ual)?s?|err(?:or)?s?|diff(?:erence)?|loss|std")

_CHANCE = 2.6
"""One column of noise in 100 follows the truth by this many standard errors."""
_BEYOND_CHANCE = 4
"""Only one column of noise in 15,000 follows the truth by this many standard errors."""
_CLEARLY = 3
"""Zeros are dropped only if the truth belies them by this many standard errors."""
_OUTSHONE = 5
"""A column must be beyond chance if another has this many times its evidence."""
_ROUNDING = 0.05
"""A saved residual may be off by this part of its usual size, and in this part of the rows."""
_EXACT = 1 - 1e-7
"""No real model correlates this well with the truth."""
_ROWS_TO_TELL = 200
"""A sample of this many rows is enough to tell that columns were computed from each other."""
_FEW = 20
"""Fewer values than this show no spread, and a shorter stretch of zeros may be chance."""


def faults(guesses: pd.DataFrame, truth: Floats, headers: dict[str, str]) -> dict[str, str]:
    """Give the reason against each column that is not a model.

    NaN is a row that it did not guess.
    """
    found = _residuals(guesses, truth, headers)
    evidence = {}
    for name in guesses.columns:
        known = np.isfinite(values := guesses[name].to_numpy())
        if fault := fault_of(values[known], truth[known], headers[name]):
            found.setdefault(name, fault)
        elif name not in found:
            evidence[name] = abs(_evidence(values[known], truth[known]))
    needed = min(_BEYOND_CHANCE, max(evidence.values(), default=0) / _OUTSHONE)
    found |= {name: UNRELATED for name, own in evidence.items() if own < needed}
    return {name: found[name] for name in guesses.columns if name in found}


def fault_of(guesses: Floats, truth: Floats, header: str) -> str | None:
    """Run the checks that need no other column."""
    if len(guesses) < 3:
        return "holds no guesses"
    if not np.ptp(truth):
        return UNRELATED
    return (
        mere_copy(guesses, truth)
        or _bookkeeping(guesses, truth, header)
        or _unrelated(guesses, truth)
    )


def mere_copy(guesses: Floats, truth: Floats) -> str | None:
    """Find fault with a column that repeats one value, or repeats the truth."""
    if not np.ptp(guesses):
        return f"is constant, always {guesses[0]:g}"
    forms = [truth, np.log1p(truth)] if truth.min() >= 0 else [truth]
    if not any(abs(np.corrcoef(guesses, form)[0, 1]) > _EXACT for form in forms):
        return None
    if np.allclose(guesses, truth, rtol=0, atol=_ROUNDING * truth.std()):
        return "is the truth itself"
    return "is the truth itself, on another scale"


def is_on_scale(guesses: Floats, truth: Floats) -> bool:
    """Tell whether the guesses are on the scale of the truth, or on that of its logarithms."""
    return not is_on_another_scale(truth, guesses) or undoing_logs(truth, guesses) is not None


def unfilled(guesses: Floats, truth: Floats) -> NDArray[np.bool_]:
    """Mark the rows whose 0 is what numpy.zeros put there, and no guess."""
    is_zero = guesses == 0
    is_other = np.isfinite(guesses) & ~is_zero
    others, nothing = guesses[is_other], np.zeros(len(guesses), bool)
    if not is_zero.any() or len(np.unique(others)) < _FEW // 2:  # it answers with a few classes
        return nothing
    if not is_yes_or_no(truth) and not is_on_scale(others, truth[is_other]):
        return nothing
    if _is_far_from_zero(others, truth):
        return is_zero
    if (block := _block_of_zeros(is_zero, truth)).any():
        return block
    return is_zero if _belies_its_zeros(others, truth[is_other], truth[is_zero]) else nothing


def holds_classes(guesses: pd.DataFrame, classes: int) -> bool:
    """Tell whether there are probabilities of so many classes, model by model or class by class."""
    rows = sample_rows(guesses, _ROWS_TO_TELL)
    rows = rows.loc[:, (rows.min() >= 0) & (rows.max() <= 1)].dropna()
    rows, width = rows[rows.any(axis=1)], rows.shape[1]
    steps = {1, max(1, width // classes)}
    sets = (rows.iloc[:, start::step].iloc[:, :classes] for step in steps for start in range(width))
    return any(each.shape[1] == classes and adds_up_to_one(each) for each in sets)


def _bookkeeping(guesses: Floats, truth: Floats, header: str) -> str | None:
    """Find fault with row numbers, and with errors or dates that are named as such."""
    if (np.diff(guesses) == 1).all():
        return "counts the rows"
    if _says_error(header) and not is_on_scale(guesses, truth):
        return "holds errors, not guesses"
    if _OF_TIME.intersection(split_name(header)) and not is_on_scale(guesses, truth):
        return "holds dates"
    return None


def _unrelated(guesses: Floats, truth: Floats) -> str | None:
    """Find fault with a column that follows the truth no better than noise would."""
    evidence = _evidence(guesses, truth)
    if abs(evidence) < _CHANCE:
        return UNRELATED
    if evidence < 0 and is_yes_or_no(truth):
        return "runs against the truth, as the probability of a no would"
    return None


def _residuals(guesses: pd.DataFrame, truth: Floats, headers: dict[str, str]) -> dict[str, str]:
    """Find the columns that are another column's error: signed, absolute, squared or relative.

    If a is the truth minus b, then b is the truth minus a. The model is the one that is not named
    as an error, or else the one that lies closer to the truth.
    """
    sample = sample_rows(guesses.set_axis(range(len(truth))), _ROWS_TO_TELL)
    true, values = truth[sample.index][:, None], sample.where(np.isfinite(sample)).to_numpy()
    errors = values - true
    relative = errors / np.where(true == 0, np.nan, true)
    forms = np.stack([errors, -errors, abs(errors), errors**2, relative, -relative, abs(relative)])
    distance = pd.DataFrame(abs(errors), columns=sample.columns).mean()

    def suspicion(name: str) -> tuple[bool, float]:
        return _says_error(headers[name]), distance[name]

    found = {}
    for place, name in enumerate(sample.columns):
        close = (abs(forms - values[:, [place]]) < _ROUNDING * sample[name].abs().median()).sum(1)
        known = np.isfinite(forms + values[:, [place]]).sum(1)
        matches = ((close > (1 - _ROUNDING) * known) & (known >= _FEW // 2)).any(0)
        if others := [n for n in sample.columns[matches] if suspicion(n) < suspicion(name)]:
            found[name] = f"is the residual of '{others[0]}'"
    return found


def _is_far_from_zero(guesses: Floats, truth: Floats) -> bool:
    """Tell whether 0 lies below the truth, and apart from all other guesses.

    The guesses may be logarithms, so the lowest must only come halfway to the lowest logarithm.
    """
    if truth.min() <= 0:
        return False
    return bool(guesses.min() > max(np.log1p(truth.min()) / 2, _ROUNDING * guesses.std()))


def _block_of_zeros(is_zero: NDArray[np.bool_], truth: Floats) -> NDArray[np.bool_]:
    """Mark long stretches of zeros, such as a fold that never ran, if zeros are rare elsewhere."""
    stretch = np.cumsum(np.diff(is_zero, prepend=False) != 0)
    block = is_zero & (np.bincount(stretch)[stretch] >= _FEW)
    by_chance = len(truth) * is_zero[~block].mean() ** _FEW
    is_telling = block.any() and by_chance < 1 - _EXACT and np.ptp(truth[block]) > 0
    return block if is_telling else np.zeros(len(truth), bool)


def _belies_its_zeros(guesses: Floats, truth: Floats, truth_at_zeros: Floats) -> bool:
    """Tell whether the truth is clearly larger at the zeros than at the guesses nearest to 0.

    It takes as many of those as there are zeros, but at most a fifth of all.
    """
    count = len(truth_at_zeros)
    nearest = truth[np.argsort(np.abs(guesses))[: min(count, len(guesses) // 5)]]
    is_zero = np.arange(count + len(nearest)) < count
    sizes = np.abs(np.concatenate([truth_at_zeros, nearest]))
    return _evidence(is_zero.astype(np.float64), sizes) > _CLEARLY


def _evidence(guesses: Floats, truth: Floats) -> float:
    """Measure the rank correlation of the two, in standard errors."""
    correlation = np.clip(rank_correlation(guesses, truth), -_EXACT, _EXACT)
    return float(correlation * np.sqrt((len(truth) - 2) / (1 - correlation**2)))


def _says_error(header: str) -> bool:
    return any(map(_OF_ERROR.fullmatch, split_name(header)))
