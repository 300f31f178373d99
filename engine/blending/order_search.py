"""Search for the weights that put most pairs in the right order, for pair accuracy and AUC.

Such a score is a staircase, which has no slope to follow. So a smooth stand-in proposes weights,
shares are then moved about in ever smaller steps, and the exact score decides.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from ..evaluation.blending import STEP, Weights, blend, rounded, with_share
from ..evaluation.intervals import Floats
from ..evaluation.metrics import PAIRS, Judge
from ..evaluation.pairs import sample_pairs, slack

_SAMPLED_PAIRS = 100_000
_SOFTNESS = (0.3, 0.1)
"""The stand-in goes from a wrong pair to a right one over this part of the margins' spread."""
_STEPS = (0.2, 0.1, 0.05, 0.02, 0.01, 0.003, 0.001)
"""Shares move by these steps. A model that is sure of itself may want only a trace of another."""
_ROWS_TO_SCORE = 1_000_000
"""The moves end when this many rows have been scored exactly, which takes under a second."""
_CLEARLY = 3
"""Weights that lose by this many standard errors on the sampled pairs are not scored exactly."""


def best_order(judge: Judge, proposals: Sequence[Weights]) -> dict[str, float]:
    """Find the weights that order the judge's rows best, starting from some proposals."""
    models = list(proposals[0])
    margins = _sampled_margins(judge, models)
    race = _Race(judge, models, margins)
    for weights in reversed(list(_smooth_optima(margins))):
        race.enter(dict(zip(models, weights.tolist(), strict=True)))
    for proposal in proposals:
        race.enter(proposal)
    for model in models:
        race.enter({model: 1})
    if len(models) <= 3:
        grid = list(all_mixes(len(models)))
        if len(grid) * len(judge.truth) <= _ROWS_TO_SCORE:
            for shares in grid:
                race.enter(dict(zip(models, shares, strict=True)))
    if len(models) > 1:
        _climb(race, race.scorings + max(len(_STEPS), _ROWS_TO_SCORE // len(judge.truth)))
    return race.leader


def all_mixes(count: int) -> Iterator[tuple[int, ...]]:
    """Yield every way to share 100% among `count` models, in steps of `STEP`."""
    for first in product(range(0, 101, STEP), repeat=count - 1):
        if sum(first) <= 100:
            yield (*first, 100 - sum(first))


class _Race:
    """A race keeps the best of the weights that have entered it."""

    def __init__(self, judge: Judge, models: list[str], margins: Floats) -> None:
        self.judge, self.models = judge, models
        self.margins = np.asfortranarray(margins, np.float32)
        self.leader: dict[str, float] = {}
        self.scorings = 0
        self._score = -np.inf
        self._outcomes = np.full(len(margins), -1, np.float32)
        self._entered: set[tuple[float, ...]] = set()

    def enter(self, weights: Weights) -> bool:
        """Try these weights, and say whether they have taken the lead."""
        shares = rounded({name: weights.get(name, 0) for name in self.models})
        if (key := tuple(shares.values())) in self._entered:
            return False
        self._entered.add(key)
        outcomes = np.sign(self.margins @ np.array(key, np.float32))
        losses = self._outcomes - outcomes
        if self.leader and losses.sum() > _CLEARLY * np.sqrt(losses @ losses):
            return False
        self.scorings += 1
        score = self.judge.score(blend(self.judge.rows, shares))
        if self.leader and not score > self._score:
            return False
        self.leader, self._score, self._outcomes = shares, score, outcomes
        return True


def _climb(race: _Race, most_scorings: int) -> None:
    """Move one model's share at a time, while the others keep their proportions."""
    for step in _STEPS:
        has_gained = True
        while has_gained:
            has_gained = False
            for model, change in product(race.models, (step, -step)):
                if race.scorings >= most_scorings:
                    return
                share = min(max(race.leader[model] + change, 0), 1)
                has_gained |= race.enter(with_share(race.leader, model, share))


def _sampled_margins(judge: Judge, models: list[str]) -> Floats:
    """Draw pairs of rows, and give each model's guess for the higher less that for the lower."""
    gap, groups = (judge.min_gap, judge.groups) if judge.metric == PAIRS else (1, None)
    if np.ptp(judge.truth) < gap - slack(gap):  # without a fold, no pair may be left
        return np.zeros((0, len(models)))
    lower, higher = sample_pairs(judge.truth, gap, _SAMPLED_PAIRS, np.random.default_rng(0), groups)
    guesses = judge.rows[models].to_numpy(np.float64)
    return guesses[higher] - guesses[lower]


def _smooth_optima(margins: Floats) -> Iterator[Floats]:
    """Yield the best weights if each pair counts by a sigmoid of its margin, ever sharper."""
    if not len(margins):
        return
    sizes = np.sqrt((margins**2).mean(0))
    sizes[sizes == 0] = 1
    margins = margins / sizes  # so that a model in another unit is searched as finely
    products = margins.T @ margins / len(margins)
    compact = np.asfortranarray(margins, np.float32)  # the search is bound by reading these

    def loss(weights: Floats, softness: float) -> tuple[float, Floats]:
        variance = weights @ products @ weights + 1e-12
        width = softness * np.sqrt(variance)
        leads = compact @ (weights / width).astype(np.float32)
        right = expit(leads)
        slopes = right * (1 - right) / len(leads)
        gradient = (slopes @ leads) * (products @ weights) / variance - slopes @ compact / width
        return -right.mean(dtype=np.float64), gradient

    weights = np.full(len(sizes), 1 / len(sizes))
    limits: dict = {"bounds": [(0, None)] * len(sizes), "options": {"maxiter": 60, "ftol": 1e-7}}
    for softness in _SOFTNESS:
        found = minimize(loss, weights, (softness,), "L-BFGS-B", jac=True, **limits).x
        if found.any():
            weights = found / found.sum()
            yield weights / sizes / (weights / sizes).sum()
