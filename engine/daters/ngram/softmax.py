"""Fit log-probabilities of dates that are linear in sparse features and smooth in the date."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from .ridge import split_rows

Matrix = NDArray[np.float32]
_HISTORY = 6
_CURVATURE = 0.1  # of the loss in a row, roughly. It steers the search, not where it ends
_DAMPING = 0.5
_UNSEEN = 0.5  # a stratum gets this many more texts in each bin, of the bin's usual weight


def solve(
    chunks: list[sparse.csr_array],
    bins: NDArray[np.intp],
    weights: Matrix,
    waves: Matrix,
    penalties: Matrix,
    steps: int,
    report: Callable[[int, int], None],
    offsets: Matrix | float,
) -> tuple[Matrix, Matrix]:
    """Find the coefficients (features × waves) and the intercepts by penalised maximum likelihood.

    A row's logits over the bins are (row @ coefficients + intercepts) @ waves.T + offsets.
    """
    mass, parts = weights.sum(), split_rows(weights, chunks)
    mean = sum(chunk.T @ part for chunk, part in zip(chunks, parts, strict=True)) / mass
    squares = sum(chunk.power(2).T @ part for chunk, part in zip(chunks, parts, strict=True))
    penalty = np.append(penalties, np.float32(0))[:, None]  # the last row is the intercepts
    stiffness = np.append(squares, mass)[:, None] * _CURVATURE * (waves**2).mean(0)
    ease = (1 + stiffness / np.append(penalties, 1)[:, None]) ** -_DAMPING
    ease = (ease / np.append(penalties, 1)[:, None]).astype(np.float32)
    ease[-1] = 1 / stiffness[-1]

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # SciPy's products release the GIL

        def loss(point: Matrix) -> tuple[float, Matrix]:
            scores = np.vstack(list(pool.map(lambda chunk: chunk @ point[:-1], chunks)))
            logits = (scores + point[-1] - mean @ point[:-1]) @ waves.T + offsets
            logs = special.log_softmax(logits, axis=1)
            errors = (np.exp(logs) @ waves - waves[bins]) * weights[:, None]
            gradient, total = penalty * point, errors.sum(0)
            value = np.sum(gradient * point, dtype=np.float64) / 2
            value -= weights.astype(np.float64) @ logs[np.arange(len(bins)), bins]
            for part in pool.map(lambda chunk, e: chunk.T @ e, chunks, split_rows(errors, chunks)):
                gradient[:-1] += part
            gradient[:-1] -= np.outer(mean, total)
            gradient[-1] += total
            return value, gradient

        best = _minimise(loss, ease, steps, report)
    return best[:-1], best[-1] - mean @ best[:-1]


def as_offsets(
    weights: Matrix, strata: NDArray[np.intp], bins: NDArray[np.intp], width: int
) -> tuple[Matrix, Matrix]:
    """Turn weights that undo an uneven draw into nearly equal weights and offsets for the logits.

    As in a case-control study, the log of how overdrawn a stratum is in a bin can be added to
    the logits in training and dropped afterwards. No text is then wasted by a small weight.
    """
    counts, mass = np.zeros((2, strata.max() + 1, width))
    np.add.at(counts, (strata, bins), 1)
    np.add.at(mass, (strata, bins), weights)
    usual = (mass.sum(0) + _UNSEEN) / (counts.sum(0) + _UNSEEN)
    means = ((mass + _UNSEEN * usual) / (counts + _UNSEEN)).astype(np.float32)
    return weights / means[strata, bins], -np.log(means)[strata]


def _minimise(
    loss: Callable[[Matrix], tuple[float, Matrix]],
    ease: Matrix,
    steps: int,
    report: Callable[[int, int], None],
) -> Matrix:
    """Run L-BFGS from zero, in float32 and preconditioned by `ease`. SciPy's can do neither."""
    point = np.zeros_like(ease)
    value, gradient = loss(point)
    history: deque[tuple[Matrix, Matrix, np.floating]] = deque(maxlen=_HISTORY)
    for step in range(steps):
        report(step, steps)
        direction, shares = -gradient, []
        for move, change, product in reversed(history):
            shares.append(np.vdot(move, direction) / product)
            direction -= shares[-1] * change
        direction *= ease
        if history:
            _, change, product = history[-1]
            direction *= product / np.vdot(change, ease * change)
        for move, change, product in history:
            direction += (shares.pop() - np.vdot(change, direction) / product) * move
        for _ in range(8):
            next_value, next_gradient = loss(point + direction)
            if next_value < value:
                break
            direction /= 4
        change = next_gradient - gradient
        if next_value >= value or (product := np.vdot(direction, change)) <= 0:
            break  # at the optimum, as far as float32 can tell
        history.append((direction, change, product))
        point, value, gradient = point + direction, next_value, next_gradient
    return point
