"""The best weights for a metric: none negative, and adding up to one."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import expit

from ..evaluation.blending import STEP, blend, percentages, rounded
from ..evaluation.intervals import Floats
from ..evaluation.metrics import LEAST_CHANCE, LOGLOSS, MAE, OF_ORDER, PAIRS, Judge
from ..evaluation.pairs import sample_pairs, slack

_MOST_ROUNDS = 200
_SAMPLED_PAIRS = 100_000
_SOFTNESS = (0.3, 0.1)  # of the step from a wrong pair to a right one, in spreads of its margin
_FEW_MODELS = 6
_ROWS_FOR_A_GRID = 20_000


def find_weights(judge: Judge, models: Sequence[str], quickly: bool = False) -> dict[str, float]:
    """On the judge's rows they are never worse than the best model alone.

    `quickly` is for a fold of a cross-validation: the search's result is taken as it comes.
    """
    if list(models) != sorted(models):  # so that the order of the files has no say
        found = find_weights(judge, sorted(models), quickly)
        return {name: found[name] for name in models}
    judge = judge if judge.mix == "mean" else judge.plain(models)
    guesses = judge.rows[list(models)].to_numpy(np.float64)
    proposed = [dict(zip(models, each.tolist(), strict=True)) for each in _optima(judge, guesses)]
    if quickly:
        return proposed[-1]
    proposed.append(dict.fromkeys(models, 0.0) | {judge.best_of(models): 1.0})
    if judge.metric == PAIRS and len(models) <= _FEW_MODELS:
        return _in_whole_per_cents(judge, proposed)
    return max(map(rounded, proposed), key=lambda each: judge.merit(blend(judge.rows, each)))


def all_mixes(count: int) -> Iterator[tuple[int, ...]]:
    """Every way to share 100 % among `count` models, on the grid."""
    for first in product(range(0, 101, STEP), repeat=count - 1):
        if sum(first) <= 100:
            yield (*first, 100 - sum(first))


def _optima(judge: Judge, guesses: Floats) -> list[Floats]:
    """An order's score is a staircase: smooth stand-ins propose weights, the sharpest last."""
    errors = guesses - judge.truth[:, None]
    if judge.metric == LOGLOSS:
        return [_likeliest(1 - np.abs(errors).clip(max=1 - LEAST_CHANCE))]
    if judge.metric == MAE:
        return [_least_absolute(errors)]
    return [
        least_squares(errors),
        *(_smooth_optima(judge, guesses) if judge.metric in OF_ORDER else ()),
    ]


def least_squares(errors: Floats) -> Floats:
    """Exact, and after one pass over the rows its cost depends on the number of models alone.

    Weights w that add up to one have the error `errors @ w`. The non-negative u that minimises
    |errors @ u|² + (Σu − 1)² is a multiple of the best w.
    """
    products = errors.T @ errors
    sizes = np.sqrt(products.diagonal())
    if not sizes.all():
        return np.eye(len(sizes))[sizes.argmin()]
    values, vectors = np.linalg.eigh(products / np.outer(sizes, sizes))
    root, unit = np.sqrt(values.clip(0))[:, None] * vectors.T, sizes.min() / sizes
    found = unit * nnls(np.vstack([root, unit]), np.eye(len(sizes) + 1)[-1])[0]
    return found / found.sum()


def _least_absolute(errors: Floats) -> Floats:
    """Least squares again and again, each row weighed by one over its last absolute error."""
    weights, last = least_squares(errors), np.inf
    for _ in range(_MOST_ROUNDS):
        sizes = np.abs(errors @ weights)
        if not 0 < sizes.mean() < last * (1 - 1e-7):
            break
        last = sizes.mean()
        weights = least_squares(errors / np.sqrt(sizes.clip(1e-6 * last))[:, None])
    return weights


def _likeliest(chances: Floats) -> Floats:
    """Newton's method, from each model's probability of what came true.

    Near a blend's probability q, −log p is (p / q − 2)² / 2 but for a constant.
    """

    def loss(weights: Floats) -> float:
        return float(-np.log(chances @ weights).mean())

    weights = np.full(chances.shape[1], 1 / chances.shape[1])
    for _ in range(_MOST_ROUNDS):
        step = least_squares(chances / (chances @ weights)[:, None] - 2) - weights
        enough = loss(weights) - 1e-10
        tries = (weights + step / 2**halvings for halvings in range(12))
        if (better := next((each for each in tries if loss(each) < enough), None)) is None:
            break
        weights = better
    return weights.clip(0)


def _in_whole_per_cents(judge: Judge, proposed: list[dict[str, float]]) -> dict[str, float]:
    """For a few models, the exact count of right pairs decides, as per cents are moved about."""
    models, is_small = list(proposed[0]), len(judge.truth) <= _ROWS_FOR_A_GRID
    if len(models) <= 3 and is_small:
        proposed += [dict(zip(models, each, strict=True)) for each in all_mixes(len(models))]
    known: dict[tuple[int, ...], float] = {}

    def accuracy(weights: dict[str, int]) -> float:
        if (key := tuple(weights.values())) not in known:
            known[key] = judge.score(blend(judge.rows, weights))
        return known[key]

    best = max(map(percentages, proposed), key=accuracy)
    while is_small:
        moves = [
            best | {giver: best[giver] - step, taker: best[taker] + step}
            for giver, taker in permutations(models, 2)
            for step in (1, 2, STEP)
            if best[giver] >= step
        ]
        if (better := max([best, *moves], key=accuracy)) is best:
            break
        best = better
    return rounded(best, 100)


def _smooth_optima(judge: Judge, guesses: Floats) -> Iterator[Floats]:
    """The best weights for sampled pairs that count by a sigmoid of their margin, ever sharper."""
    gap, groups = (judge.min_gap, judge.groups) if judge.metric == PAIRS else (1, None)
    if np.ptp(judge.truth) < gap - slack(gap):  # without a fold, no pair may be left
        return
    older, newer = sample_pairs(judge.truth, gap, _SAMPLED_PAIRS, np.random.default_rng(0), groups)
    if not len(older):
        return
    margins = guesses[newer] - guesses[older]
    sizes = np.sqrt((margins**2).mean(0))
    sizes[sizes == 0] = 1
    margins /= sizes  # so that a model in another unit is searched as finely
    products = margins.T @ margins / len(margins)
    margins = np.asfortranarray(margins, np.float32)  # the search is bound by reading these

    def loss(weights: Floats, softness: float) -> tuple[float, Floats]:
        variance = weights @ products @ weights + 1e-12
        z = margins @ (weights / (softness * np.sqrt(variance))).astype(np.float32)
        right = expit(z)
        slope = right * (1 - right) / len(z)
        gradient = slope @ margins / (softness * np.sqrt(variance))
        return -right.mean(dtype=np.float64), (slope @ z) * (
            products @ weights
        ) / variance - gradient

    weights = np.full(len(sizes), 1 / len(sizes))
    for softness in _SOFTNESS:
        limits: dict = {
            "bounds": [(0, None)] * len(sizes),
            "options": {"maxiter": 60, "ftol": 1e-7},
        }
        found = minimize(loss, weights, (softness,), "L-BFGS-B", jac=True, **limits).x
        if found.any():
            weights = found / found.sum()
            yield weights / sizes / (weights / sizes).sum()
