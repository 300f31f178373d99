"""Fitting the uncertainty of a guess on one set of papers, and checking it on another."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from . import intervals
from .intervals import Floats
from .pairs import sample_pairs, sampled_accuracy
from .uncertainty import DateSpread, PairOdds

_PAIRS = 200_000
_DEGREES = (3, 4)  # of the guess and of the date
_PRIOR_SD = 5.0  # of a coefficient: it matters only when there are few papers


def fit_pair_odds(truth: Floats, guesses: Floats, min_gap: float) -> PairOdds:
    """Logistic regression on sampled pairs. A piece of the curve for 600 papers, five at most."""
    pieces = int(np.clip(len(truth) // 600, 1, 5))
    odds = PairOdds(np.quantile(guesses, np.arange(1, pieces) / pieces).tolist(), [])
    older, newer = sample_pairs(truth, min_gap, _PAIRS, np.random.default_rng(0))
    unit = guesses.std() or 1.0
    steps = (odds.ramps(guesses[newer]) - odds.ramps(guesses[older])) / unit
    penalty = 1 / (_PRIOR_SD**2 * len(truth))

    def loss(slopes: Floats) -> tuple[float, Floats]:
        log_odds = steps @ slopes
        value = -log_expit(log_odds).mean() + penalty * slopes @ slopes / 2
        return value, -expit(-log_odds) @ steps / _PAIRS + penalty * slopes

    best = minimize(loss, np.ones(pieces), jac=True, bounds=[(1e-3, None)] * pieces)
    return replace(odds, slopes=(best.x / unit).tolist())


def fit_date_spread(truth: Floats, guesses: Floats, dates: tuple[float, float]) -> DateSpread:
    """By maximum likelihood, which is a convex problem."""
    shape = (_DEGREES[0] + 1, _DEGREES[1])
    limits = np.quantile(guesses, [0.002, 0.998]).tolist()
    spread = DateSpread(list(dates), limits, np.zeros(shape).tolist())
    of_guess, of_date = spread.terms(guesses)
    bins = np.digitize(truth, spread.edges[1:-1])

    def loss(flat: Floats) -> tuple[float, Floats]:
        chances = replace(spread, coefficients=flat.reshape(shape).tolist()).probabilities(guesses)
        value = -np.log(chances[np.arange(len(bins)), bins] + 1e-300).sum()
        gradient = of_guess.T @ (chances @ of_date - of_date[bins])
        return value + flat @ flat / (2 * _PRIOR_SD**2), gradient.ravel() + flat / _PRIOR_SD**2

    best = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B")
    return replace(spread, coefficients=best.x.reshape(shape).tolist())


def reliability(odds: PairOdds, truth: Floats, guesses: Floats, min_gap: float) -> pd.DataFrame:
    """Sampled pairs in ten bands of confidence: pairs, confidence, accuracy, low, high."""
    older, newer = sample_pairs(truth, min_gap, _PAIRS, np.random.default_rng(0))
    chance = odds.probability(guesses[older], guesses[newer])
    confidence = np.maximum(chance, 1 - chance)
    bands = np.minimum((confidence - 0.5) * 20, 9).astype(int)
    rows = []
    for band in np.unique(bands):
        chosen = bands == band
        accuracy = sampled_accuracy(guesses, older[chosen], newer[chosen]).interval(0, 1)
        rows.append((chosen.sum(), confidence[chosen].mean(), *accuracy))
    return pd.DataFrame(rows, columns=["pairs", "confidence", "accuracy", "low", "high"])


def calibration_error(bands: pd.DataFrame) -> float:
    """The expected calibration error: how far confidence is from accuracy, for the average pair."""
    return float(
        np.average((bands["confidence"] - bands["accuracy"]).abs(), weights=bands["pairs"])
    )


def coverage(spread: DateSpread, truth: Floats, guesses: Floats) -> pd.DataFrame:
    """For "all" papers and each fifth of the guesses: first, last, width, coverage, low, high."""
    low, high = spread.interval(guesses)
    covered, order = ((low <= truth) & (truth <= high)).astype(np.float64), np.argsort(guesses)
    groups = {"all": order} | {
        f"fifth {n}": rows for n, rows in enumerate(np.array_split(order, 5), 1)
    }
    table = [
        (
            name,
            *guesses[rows[[0, -1]]],
            (high - low)[rows].mean(),
            *intervals.mean(covered[rows]).interval(0, 1),
        )
        for name, rows in groups.items()
    ]
    columns = ["papers", "first", "last", "width", "coverage", "low", "high"]
    return pd.DataFrame(table, columns=columns).set_index("papers")
