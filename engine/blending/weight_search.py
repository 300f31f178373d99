"""Find the best weights for a metric. None is negative, and they add up to one."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import nnls

from ..evaluation.blending import blend, rounded
from ..evaluation.intervals import Floats
from ..evaluation.metrics import ACCURACY, AUC, LEAST_CHANCE, LOGLOSS, MAE, OF_ORDER, Judge
from .order_search import best_order

_MOST_ROUNDS = 200


def find_weights(judge: Judge, models: Sequence[str]) -> dict[str, float]:
    """Find the best weights on the judge's rows, where they never lose to one model alone."""
    judge = judge if judge.mix == "mean" else judge.plain(models)
    names = sorted(models)  # so that the order of the files has no say
    proposals = [dict(zip(names, each, strict=True)) for each in _proposals(judge, names)]
    if judge.metric in OF_ORDER:
        best = best_order(judge, proposals)
    else:
        proposals.append({name: float(name == judge.best_of(names)) for name in names})
        best = max(map(rounded, proposals), key=lambda each: judge.merit(blend(judge.rows, each)))
    return {name: best[name] for name in models}


def _proposals(judge: Judge, models: list[str]) -> list[list[float]]:
    """Solve for the weights where the metric allows it, and else propose some to start from."""
    errors = judge.rows[models].to_numpy(np.float64) - judge.truth[:, None]
    if judge.metric == LOGLOSS:
        return [_likeliest(1 - np.abs(errors).clip(max=1 - LEAST_CHANCE)).tolist()]
    if judge.metric == MAE:
        return [_least_absolute(errors).tolist()]
    proposals = [least_squares(errors).tolist()]
    if judge.metric == ACCURACY:
        # Accuracy hangs on the few rows near the threshold, so a search for it would fit noise.
        by_auc = find_weights(Judge(judge.rows, judge.min_gap, AUC), models)
        proposals.append(list(by_auc.values()))
    return proposals


def least_squares(errors: Floats) -> Floats:
    """Find the weights of least squared error exactly, with one pass over the rows.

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
    """Find the weights of least absolute error.

    It repeats least squares, and weighs each row by one over its last absolute error.
    """
    weights, last = least_squares(errors), np.inf
    for _ in range(_MOST_ROUNDS):
        sizes = np.abs(errors @ weights)
        if not 0 < sizes.mean() < last * (1 - 1e-7):
            break
        last = sizes.mean()
        weights = least_squares(errors / np.sqrt(sizes.clip(1e-6 * last))[:, None])
    return weights


def _likeliest(chances: Floats) -> Floats:
    """Find the weights of least log loss, from each model's probability of what came true.

    This is Newton's method: near a blend's probability q, −log p is (p / q − 2)² / 2 plus a
    constant, so each step is a least-squares fit.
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
