"""A column is a model only if it can be a guess of this truth."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..evaluation.intervals import Floats
from ..evaluation.metrics import is_yes_or_no
from ..evaluation.mixing import rank_correlation, ranks
from ..evaluation.rescaling import is_on_another_scale, undoing_logs
from ..evaluation.sampling import sample_rows
from .files import adds_up_to_one, words

UNRELATED = "has nothing to do with the truth (are its rows in another order?)"
_OF_TIME = frozenset("date datetime time timestamp year month week day".split())
_OF_ERROR = re.compile(r"resid(?:ual)?s?|err(?:or)?s?|diff(?:erence)?|loss|std")
_CHANCE, _BEYOND_CHANCE = 2.6, 4  # standard errors: by luck, one column in 100, and in 15,000
_SAMPLE = 2000
_BLOCK = 20  # rows


def faults(guesses: pd.DataFrame, truth: Floats, headers: dict[str, str]) -> dict[str, str]:
    """For each column that is no model, the words for why. NaN is a row that it did not guess."""
    found = _residuals(guesses, truth, headers)
    evidence = {}
    for name in guesses.columns:
        known = np.isfinite(values := guesses[name].to_numpy())
        if fault := fault_of(values[known], truth[known], headers[name]):
            found.setdefault(name, fault)
        elif name not in found:
            evidence[name] = abs(_evidence(values[known], truth[known]))
    doubt = min(_BEYOND_CHANCE, max(evidence.values(), default=0) / 5)  # beside sure models
    found |= {name: UNRELATED for name, own in evidence.items() if own < doubt}
    return {name: found[name] for name in guesses.columns if name in found}


def fault_of(guesses: Floats, truth: Floats, header: str) -> str | None:
    if len(guesses) < 3:
        return "holds no guesses"
    if not np.ptp(truth):
        return UNRELATED
    if fault := mere_copy(guesses, truth):
        return fault
    if (np.diff(guesses) == 1).all():
        return "counts the rows"
    is_error = any(map(_OF_ERROR.fullmatch, words(header)))
    if (is_error or _OF_TIME & {*words(header)}) and not is_on_scale(guesses, truth):
        return "holds errors, not guesses" if is_error else "holds dates"
    evidence = _evidence(guesses, truth)
    if abs(evidence) < _CHANCE:
        return UNRELATED
    if evidence < 0 and is_yes_or_no(truth):
        return "runs against the truth, as the probability of a no would"
    return None


def mere_copy(guesses: Floats, truth: Floats) -> str | None:
    """Of one value, or of the truth."""
    if not np.ptp(guesses):
        return f"is constant, always {guesses[0]:g}"
    forms = [truth, np.log1p(truth)] if truth.min() >= 0 else [truth]
    if any(abs(np.corrcoef(guesses, form)[0, 1]) > 1 - 1e-7 for form in forms):
        is_copy = np.abs(guesses - truth).max() < truth.std() / 100
        return "is the truth itself" + ("" if is_copy else ", on another scale")
    return None


def is_on_scale(guesses: Floats, truth: Floats) -> bool:
    """As they are, or as logarithms."""
    return not is_on_another_scale(truth, guesses) or undoing_logs(truth, guesses) is not None


def unfilled(guesses: Floats, truth: Floats) -> NDArray[np.bool_]:
    """The rows whose 0 is what numpy.zeros put there, and no guess.

    A true guess of 0 comes with other guesses near 0, and with a truth as low as theirs.
    """
    is_zero = guesses == 0
    is_other = np.isfinite(guesses) & ~is_zero
    others, nothing = guesses[is_other], np.zeros(len(guesses), bool)
    if not is_zero.any() or len(np.unique(others)) < 10:
        return nothing
    if not is_yes_or_no(truth) and not is_on_scale(others, truth[is_other]):
        return nothing
    lowest = min(truth.min(), np.log1p(max(truth.min(), 0)))
    if lowest > 0 and others.min() > lowest / 2 and others.min() > np.ptp(others) / 100:
        return is_zero

    starts = np.cumsum(np.diff(is_zero, prepend=False) != 0)
    in_block = is_zero & (np.bincount(starts)[starts] >= _BLOCK)
    if in_block.any() and is_zero[~in_block].mean() < 0.2 and np.ptp(truth[in_block]):
        return in_block

    count = int(is_zero.sum())
    nearest = truth[is_other][np.argsort(np.abs(others))[: min(count, len(others) // 5)]]
    sizes = ranks(np.abs(np.concatenate([truth[is_zero], nearest])))
    excess = sizes[:count].mean() - sizes[count:].mean()
    return is_zero if excess > 3 * sizes.std() * np.sqrt(1 / count + 1 / len(nearest)) else nothing


def holds_classes(guesses: pd.DataFrame, classes: int) -> bool:
    """Whether there are probabilities of so many classes, model by model or class by class."""
    rows = sample_rows(guesses, _SAMPLE)
    rows = rows.loc[:, (rows.min() >= 0) & (rows.max() <= 1)].dropna()
    rows, width = rows[rows.any(axis=1)], rows.shape[1]
    steps = {1, max(1, width // classes)}
    sets = (rows.iloc[:, start::step].iloc[:, :classes] for step in steps for start in range(width))
    return any(each.shape[1] == classes and adds_up_to_one(each) for each in sets)


def _evidence(guesses: Floats, truth: Floats) -> float:
    """Their rank correlation, in standard errors."""
    correlation = np.clip(rank_correlation(guesses, truth), -0.999, 0.999)
    return float(correlation * np.sqrt((len(truth) - 2) / (1 - correlation**2)))


def _residuals(guesses: pd.DataFrame, truth: Floats, headers: dict[str, str]) -> dict[str, str]:
    """If a is the truth minus b, b is the truth minus a. The name or the closer one decides."""
    sample = sample_rows(guesses.set_axis(range(len(truth))), 200)
    true, values = truth[sample.index][:, None], sample.where(np.isfinite(sample)).to_numpy()
    errors = values - true
    relative = errors / np.where(true == 0, np.nan, true)
    forms = np.stack([errors, -errors, abs(errors), errors**2, relative, -relative, abs(relative)])
    distance = pd.DataFrame(abs(errors), columns=sample.columns).mean()

    def suspicion(name: str) -> tuple[bool, float]:
        return any(map(_OF_ERROR.fullmatch, words(headers[name]))), distance[name]

    found = {}
    for place, name in enumerate(sample.columns):
        is_close = abs(forms - values[:, [place]]) < sample[name].abs().median() / 20
        is_known = np.isfinite(forms + values[:, [place]])
        matches = (is_close.sum(1) > np.maximum(0.95 * is_known.sum(1), 5)).any(0)
        if others := [n for n in sample.columns[matches] if suspicion(n) < suspicion(name)]:
            found[name] = f"is the residual of '{others[0]}'"
    return found
