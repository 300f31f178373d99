"""The best weights for a metric: none negative, and adding up to one."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import expit

from .blending import FINEST, STEP, blend, percentages, rounded
from .intervals import Floats
from .metrics import PAIRS, RMSE, Judge
from .pairs import sample_pairs

_MOST_ROUNDS = 200
_SAMPLED_PAIRS = 100_000
_SOFTNESS = (0.3, 0.1)  # of the step from a wrong pair to a right one, in spreads of its margin
_FEW_MODELS = 6
_ROWS_FOR_A_GRID = 20_000


def find_weights(judge: Judge, models: Sequence[str]) -> dict[str, float]:
    """On the judge's rows they are never worse than the best model alone."""
    guesses = judge.papers[list(models)].to_numpy(np.float64)
    errors = guesses - judge.truth[:, None]
    if judge.metric == PAIRS:
        return _for_pairs(judge, list(models), guesses, _least_squares(errors))
    found = _least_squares(errors) if judge.metric == RMSE else _least_absolute(errors)
    weights = rounded(dict(zip(models, found.tolist(), strict=True)))
    losses = np.einsum("ij,ij->j", errors, errors) if judge.metric == RMSE else abs(errors).sum(0)
    alone = {name: float(place == losses.argmin()) for place, name in enumerate(models)}
    return max(weights, alone, key=lambda each: judge.merit(blend(judge.papers, each)))


def all_mixes(count: int) -> Iterator[tuple[int, ...]]:
    """Every way to share 100 % among `count` models, on the grid."""
    for first in product(range(0, 101, STEP), repeat=count - 1):
        if sum(first) <= 100:
            yield (*first, 100 - sum(first))


def _least_squares(errors: Floats) -> Floats:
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
    weights, last = _least_squares(errors), np.inf
    for _ in range(_MOST_ROUNDS):
        sizes = np.abs(errors @ weights)
        if not 0 < sizes.mean() < last * (1 - 1e-8):
            break
        last = sizes.mean()
        weights = _least_squares(errors / np.sqrt(sizes.clip(1e-6 * last))[:, None])
    return weights


def _for_pairs(judge: Judge, models: list[str], guesses: Floats, start: Floats) -> dict[str, float]:
    """Accuracy is a staircase: a smooth stand-in proposes weights, and the exact count decides."""
    is_few = len(models) <= _FEW_MODELS
    parts = 100 if is_few else FINEST
    proposed = [*np.eye(len(models)), start, *_smooth_optima(judge, guesses)]
    if len(models) <= 3 and len(guesses) <= _ROWS_FOR_A_GRID:
        proposed += map(np.array, all_mixes(len(models)))
    known: dict[tuple[int, ...], float] = {}

    def accuracy(weights: dict[str, int]) -> float:
        if (key := tuple(weights.values())) not in known:
            known[key] = judge.score(blend(judge.papers, weights))
        return known[key]

    named = (dict(zip(models, each.tolist(), strict=True)) for each in proposed)
    best = max((percentages(each, parts) for each in named), key=accuracy)
    while is_few and len(guesses) <= _ROWS_FOR_A_GRID:
        moves = [
            best | {giver: best[giver] - step, taker: best[taker] + step}
            for giver, taker in permutations(models, 2)
            for step in (1, 2, STEP)
            if best[giver] >= step
        ]
        if (better := max([best, *moves], key=accuracy)) is best:
            break
        best = better
    return rounded(best, parts)


def _smooth_optima(judge: Judge, guesses: Floats) -> Iterator[Floats]:
    """The best weights for sampled pairs that count by a sigmoid of their margin, ever sharper."""
    older, newer = sample_pairs(
        judge.truth, judge.min_gap, _SAMPLED_PAIRS, np.random.default_rng(0), judge.groups
    )
    margins = guesses[newer] - guesses[older]
    sizes = np.sqrt((margins**2).mean(0))
    sizes[sizes == 0] = 1
    margins /= sizes  # so that a model in another unit is searched as finely
    products = margins.T @ margins / len(margins)

    def loss(weights: Floats, softness: float) -> tuple[float, Floats]:
        variance = weights @ products @ weights + 1e-12
        z = margins @ weights / (softness * np.sqrt(variance))
        right = expit(z)
        slope = right * (1 - right) / len(z)
        gradient = slope @ margins / (softness * np.sqrt(variance))
        return -right.mean(), (slope @ z) * (products @ weights) / variance - gradient

    weights = np.full(len(sizes), 1 / len(sizes))
    for softness in _SOFTNESS:
        limits: dict = {"bounds": [(0, None)] * len(sizes), "options": {"maxiter": 60}}
        found = minimize(loss, weights, (softness,), "L-BFGS-B", jac=True, **limits).x
        if found.any():
            weights = found / found.sum()
            yield weights / sizes
