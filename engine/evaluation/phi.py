"""Fit accuracy as a function of the gap Δ: Φ(Δ / √2σ), if errors are independent and Gaussian."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from scipy.special import log_ndtr, ndtr

from .intervals import Floats, Interval, Jackknife, pooled
from .pairs import Pairs

_STEEPEST = 8.0  # the limit on Δ / √2σ at the smallest gap; beyond it Φ is 1


def curve(gap: ArrayLike, sigma: float) -> Floats:
    return ndtr(np.asarray(gap) / (np.sqrt(2) * sigma))


def fit_sigma(pairs: Pairs, right: Floats) -> float:
    """Find the likeliest σ from each band's right pairs. It is infinite at chance or below."""
    gaps, wrong = pairs.mean_gaps, pairs.counts - right
    if gaps @ (right - wrong) <= 0:
        return np.inf
    best = minimize_scalar(
        lambda slope: -right @ log_ndtr(slope * gaps) - wrong @ log_ndtr(-slope * gaps),
        bounds=(0, _STEEPEST / pairs.edges[0]),
        options={"xatol": 1e-8 / pairs.edges[0]},
    )
    return float(1 / (np.sqrt(2) * best.x))


def sigma_interval(pairs: Pairs, right_per_text: Floats) -> Interval:
    """Fit σ with its jackknife interval. Leaving out a text takes one Newton step."""
    sigma = fit_sigma(pairs, right_per_text.sum(1) / 2)
    slope, gaps = 1 / (np.sqrt(2) * sigma), pairs.mean_gaps
    z = np.minimum(slope * gaps, _STEEPEST)
    density = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    if_right, if_wrong = gaps * density / ndtr(z), gaps * density / ndtr(-z)
    score = if_right @ right_per_text - if_wrong @ (pairs.per_text - right_per_text)
    information = pairs.counts @ (if_right * if_wrong)
    slopes = Jackknife(slope, slope - pooled(score, pairs.groups) / information).interval(lowest=0)
    with np.errstate(divide="ignore"):
        low, high = 1 / (np.sqrt(2) * np.array([slopes.high, slopes.low]))
    return Interval(sigma, float(low), float(high))


def misfit(gaps: ArrayLike, accuracies: ArrayLike, counts: ArrayLike, sigma: float) -> float:
    """Measure how far the curve lies from the measured accuracy, for the average pair."""
    distance = np.abs(curve(gaps, sigma) - np.asarray(accuracies))
    return float(np.average(distance, weights=np.asarray(counts)))
