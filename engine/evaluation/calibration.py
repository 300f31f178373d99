"""Fit the uncertainty of a guess on one set of texts, and check it on another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logsumexp, softmax

from . import intervals
from .intervals import Floats, Groups
from .pairs import sample_pairs, sampled_accuracy
from .uncertainty import COVERAGE, DateSpread, PairOdds

_PAIRS = 200_000
_TEXTS_A_PIECE, _MOST_PIECES = 600, 5
_DEGREES = (3, 4)  # of the guess and of the date
_PRIOR_SD = 5.0
_CLOSE = 0.06  # of the range: guesses that miss by less need a peak sharper than that prior allows
_MORE_FOR_GROUPS = 0.01  # a group's texts miss together, so their coverage swings further
_FOLDS = 5
_LEVELS = 200  # to which guesses are rounded, so that a fit takes as long for any number of them
_TAILS = np.r_[np.arange(1, 31) / 200, np.arange(16, 46, 2) / 100]


def fit_pair_odds(
    truth: Floats, guesses: Floats, min_gap: float, groups: Groups = None
) -> PairOdds:
    """Fit a pair's odds by logistic regression, on a line that has more pieces with more texts."""
    count = _independent(truth, groups)
    pieces = int(np.clip(count // _TEXTS_A_PIECE, 1, _MOST_PIECES))
    odds = PairOdds(np.quantile(guesses, np.arange(1, pieces) / pieces).tolist(), [])
    older, newer = sample_pairs(truth, min_gap, _PAIRS, np.random.default_rng(0), groups)
    unit = guesses.std() or 1.0
    steps = (odds.ramps(guesses[newer]) - odds.ramps(guesses[older])) / unit
    penalty = 1 / (_prior(len(truth)) ** 2 * count)

    def loss(slopes: Floats) -> tuple[float, Floats]:
        log_odds = steps @ slopes
        value = -log_expit(log_odds).mean() + penalty * slopes @ slopes / 2
        return value, -expit(-log_odds) @ steps / len(steps) + penalty * slopes

    best = minimize(loss, np.ones(pieces), jac=True, bounds=[(1e-3, None)] * pieces)
    return replace(odds, slopes=(best.x / unit).tolist())


def fit_date_spread(
    truth: Floats,
    guesses: Floats,
    dates: tuple[float, float],
    values: Sequence[float] = (),
    groups: Groups = None,
) -> DateSpread:
    """Fit the narrowest intervals that cover 80% of texts that the density was not fitted on.

    Few texts have to be covered a little more often, as in conformal prediction.
    """
    count = _independent(truth, groups)
    fold = (np.arange(len(truth)) if groups is None else groups) % _FOLDS
    miss = max(np.std(truth - guesses) / (dates[1] - dates[0]), 1e-3)
    prior = _prior(count) * max(1, _CLOSE / miss) ** 2
    depths = np.empty(len(truth))
    for unseen in (fold == number for number in np.unique(fold)):
        spread = _density(truth[~unseen], guesses[~unseen], dates, values, prior)
        depths[unseen] = spread.depths(truth[unseen], guesses[unseen])
    wanted = COVERAGE * (count + 1) / count
    if groups is not None:
        wanted += _MORE_FOR_GROUPS
    enough = (depths[:, None] >= _TAILS).mean(0) >= min(1, wanted)
    tail = float(max(_TAILS[enough], default=0))
    return replace(_density(truth, guesses, dates, values, prior), tail=tail)


def _independent(truth: Floats, groups: Groups) -> int:
    return len(truth if groups is None else np.unique(groups))


def _prior(count: int) -> float:
    """Choose a coefficient's standard deviation. Few texts get a plainer curve, and more doubt."""
    return min(_PRIOR_SD, np.sqrt(count) / 4)


def _density(
    truth: Floats,
    guesses: Floats,
    dates: tuple[float, float],
    values: Sequence[float],
    prior: float,
) -> DateSpread:
    """Fit the density by maximum likelihood, which is a convex problem."""
    shape = (_DEGREES[0] + 1, _DEGREES[1])
    limits = np.quantile(guesses, [0.002, 0.998]).tolist()
    spread = DateSpread(list(dates), limits, np.zeros(shape).tolist(), values=list(values))
    step = (limits[1] - limits[0]) / _LEVELS or 1.0
    levels, level, counts = np.unique(
        (guesses / step).round(), return_inverse=True, return_counts=True
    )
    of_guess, of_date = spread.terms(levels * step)
    bins = np.digitize(truth, (spread.centres[1:] + spread.centres[:-1]) / 2)
    seen = (of_guess[level].T @ of_date[bins]).ravel()

    def logits(flat: Floats) -> Floats:
        return of_guess @ flat.reshape(shape) @ of_date.T

    def loss(flat: Floats) -> tuple[float, Floats]:
        value = counts @ logsumexp(logits(flat), 1) - seen @ flat + flat @ flat / (2 * prior**2)
        expected = (of_guess.T * counts) @ softmax(logits(flat), 1) @ of_date
        return value, expected.ravel() - seen + flat / prior**2

    def curvature(flat: Floats) -> Floats:
        chances = softmax(logits(flat), 1)
        apart = of_date - (chances @ of_date)[:, None]
        scatter = (apart * chances[..., None]).mT @ apart
        both = np.einsum("g,gi,gk,gjl->ijkl", counts, of_guess, of_guess, scatter)
        return both.reshape(len(flat), -1) + np.eye(len(flat)) / prior**2

    start = np.zeros(shape).ravel()
    best = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=1e-2)
    return replace(spread, coefficients=best.x.reshape(shape).tolist())


def reliability(
    odds: PairOdds, truth: Floats, guesses: Floats, min_gap: float, groups: Groups = None
) -> pd.DataFrame:
    """Sort sampled pairs into ten bands of confidence, and measure the accuracy of each."""
    older, newer = sample_pairs(truth, min_gap, _PAIRS, np.random.default_rng(0), groups)
    chance = odds.probability(guesses[older], guesses[newer])
    confidence = np.maximum(chance, 1 - chance)
    bands = np.minimum((confidence - 0.5) * 20, 9).astype(int)
    rows = []
    for band in np.unique(bands):
        chosen = bands == band
        accuracy = sampled_accuracy(guesses, older[chosen], newer[chosen], groups).interval(0, 1)
        rows.append((chosen.sum(), confidence[chosen].mean(), *accuracy))
    return pd.DataFrame(rows, columns=["pairs", "confidence", "accuracy", "low", "high"])


def calibration_error(bands: pd.DataFrame) -> float:
    """Measure how far confidence is from accuracy, for the average pair."""
    return float(
        np.average((bands["confidence"] - bands["accuracy"]).abs(), weights=bands["pairs"])
    )


def coverage(
    spread: DateSpread, truth: Floats, guesses: Floats, groups: Groups = None
) -> pd.DataFrame:
    """Measure how often the intervals hold the truth, for all texts and each fifth of guesses."""
    low, high = spread.interval(guesses)
    covered, order = (low <= truth) & (truth <= high), np.argsort(guesses)
    parts = {"all": order} | {
        f"fifth {n}": rows for n, rows in enumerate(np.array_split(order, 5), 1)
    }
    table = [
        (
            name,
            *guesses[rows[[0, -1]]],
            (high - low)[rows].mean(),
            *intervals.share(
                covered[rows], None if groups is None else pd.factorize(groups[rows])[0]
            ).interval(0, 1),
        )
        for name, rows in parts.items()
    ]
    columns = ["texts", "first", "last", "width", "coverage", "low", "high"]
    return pd.DataFrame(table, columns=columns).set_index("texts")
