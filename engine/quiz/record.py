"""What a player's saved games add up to: a streak, a record, and the player as a model."""

import math
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..evaluation.intervals import Z95, Floats, Interval
from ..explain.words import wilson
from .saved import PAIRS, Saved
from .themes import is_twisted

FEWEST_ANSWERS = 10
_SLOPES = np.r_[0, np.geomspace(1e-4, 8, 2000)]  # 1 / √2σ, times the smallest gap


class Tally(NamedTuple):
    won: int
    drawn: int
    lost: int


def streak(games: Iterable[Saved], today: date) -> int:
    """Days in a row, up to today or yesterday, whose daily game was begun that day and finished."""
    days = {g.day for g in games if g.is_finished and g.link.get("seed") == g.day.isoformat()}
    last = today if today in days else today - timedelta(1)
    return next(n for n in range(len(days) + 1) if last - timedelta(n) not in days)


def tally(games: Iterable[Saved], deck: str) -> Tally:
    """Finished games of pairs against the model, but for those on pairs picked to trip it."""
    finished = (game for game in _fair(games, deck, PAIRS) if game.is_finished)
    leads = [np.sign(sum(you - model for _, you, model in game.results)) for game in finished]
    return Tally(leads.count(1), leads.count(0), leads.count(-1))


def results(games: Iterable[Saved], deck: str, mode: str) -> Floats:
    """A row for each answer: see `saved.Result`."""
    rows = [result for game in _fair(games, deck, mode) for result in game.results]
    return np.reshape(np.array(rows, np.float64), (-1, 3))


def sigma(gaps: Floats, right: Floats, min_gap: float) -> Interval:
    """The maximum-likelihood σ of Φ(Δ / √2σ), with its 95 % likelihood-ratio interval.

    A game shows no text twice, so answers count as independent. With no wrong answer the low end
    is 0, and where the answers could be a coin's the high end is infinite.
    """
    from scipy.special import log_ndtr  # the quiz itself can do without SciPy

    signed = np.where(right > 0, gaps, -gaps) / min_gap
    likelihood = np.array([log_ndtr(slope * signed).sum() for slope in _SLOPES])
    sigmas = np.r_[np.inf, min_gap / (np.sqrt(2) * _SLOPES[1:-1]), 0]
    inside = sigmas[likelihood >= likelihood.max() - Z95**2 / 2]
    best = 0 if right.all() else sigmas[likelihood.argmax()]
    return Interval(float(best), float(inside.min()), float(inside.max()))


def by_gap(gaps: Floats, right: Floats) -> pd.DataFrame:
    """Accuracy in a few equal groups of answers, with 95 % Wilson intervals."""
    groups = np.array_split(np.argsort(gaps), int(np.clip(len(gaps) // 10, 2, 6)))
    n, k = np.array([(len(group), right[group].sum()) for group in groups]).T
    low, high = wilson(k, n)
    middles = [gaps[group].mean() for group in groups]
    return pd.DataFrame({"gap": middles, "pairs": n, "accuracy": k / n, "low": low, "high": high})


def leader(you: Floats, model: Floats) -> int:
    """1 or -1 if a sign test at 5 % finds the player or the model better on these pairs, else 0."""
    ahead, behind = int((you > model).sum()), int((you < model).sum())
    tail = sum(math.comb(ahead + behind, k) for k in range(min(ahead, behind) + 1))
    return int(np.sign(ahead - behind)) if tail / 2 ** (ahead + behind) < 0.025 else 0


def _fair(games: Iterable[Saved], deck: str, mode: str) -> list[Saved]:
    mine = (game for game in games if (game.deck, game.mode) == (deck, mode))
    return [game for game in mine if not is_twisted(game.link.get("deck", ""))]
