"""Solve a ridge on a sparse matrix that is held in chunks of rows, and never whole twice."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

Vector = NDArray[np.float32]
_TOLERANCE = 3e-3
_CHUNKS_A_BAND = 5
_DAMPING = 4  # of the diagonal preconditioner. It steers the search, not where it ends
_FLOOR = 0.3  # the scale of an n-gram that says nothing alone, in standard deviations of the date
_PRIOR_TEXTS = 10  # a rare n-gram is judged as if it had this many more texts from the middle


def solve(
    chunks: list[sparse.csr_array],
    targets: NDArray[np.float64],
    weights: Vector,
    alpha: float,
    scales: Vector,
) -> tuple[Vector, float]:
    """Find the coefficients and the intercept by conjugate gradients.

    A column's penalty is α / scale². This empties `chunks`.
    """
    mean, bands = np.average(targets, weights=weights), _by_column(chunks)
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # SciPy's products release the GIL

        def forward(vector: Vector) -> Vector:
            scaled = scales * vector
            return np.concatenate(list(pool.map(lambda band: band @ scaled, bands)))

        def backward(rows: Vector) -> Vector:
            parts = split_rows(weights * (rows - np.average(rows, weights=weights)), bands)
            return scales * sum(pool.map(lambda band, part: band.T @ part, bands, parts))

        normal = LinearOperator(
            (len(scales), len(scales)),
            lambda vector: backward(forward(vector)) + alpha * vector,
            dtype=np.float32,
        )
        squares = sum(pool.map(_column_squares, bands, split_rows(weights, bands)))
        ease = sparse.diags_array(1 / (_DAMPING * alpha + scales**2 * squares), dtype=np.float32)
        wanted = backward((targets - mean).astype(np.float32))
        solution, _ = cg(normal, wanted, rtol=_TOLERANCE, M=ease)
        return scales * solution, float(mean - np.average(forward(solution), weights=weights))


def _column_squares(band: sparse.csc_array, weights: Vector) -> Vector:
    return sparse.csc_array((band.data**2, band.indices, band.indptr), band.shape).T @ weights


def _by_column(chunks: list[sparse.csr_array]) -> list[sparse.csc_array]:
    """Join the chunks into bands of rows, and store each band by column.

    A product then jumps about among a band's rows, which fit the processor's cache. Stored by
    row, it would jump about among a million columns, which do not.
    """
    bands = []
    while chunks:  # in this thread: another would not reuse the memory that the chunks give up
        rows = sparse.vstack(chunks[:_CHUNKS_A_BAND], "csr")
        del chunks[:_CHUNKS_A_BAND]
        bands.append(rows.tocsc())
    return bands


def emphasis(
    chunks: list[sparse.csr_array], targets: NDArray[np.float64], weights: Vector
) -> Vector:
    """Scale the columns to favour n-grams whose texts lie, on average, far from the middle."""
    standard = (targets - np.average(targets, weights=weights)) / (targets.std() or 1)
    rows = np.column_stack([weights * standard, weights]).astype(np.float32)
    sums = np.zeros((chunks[0].shape[1], 2), np.float32)
    for chunk, part in zip(chunks, split_rows(rows, chunks), strict=True):
        present = (np.ones_like(chunk.data), chunk.indices, chunk.indptr)
        sums += sparse.csr_array(present, chunk.shape).T @ part
    total, mass = sums.T
    scales = _FLOOR + np.abs(total) / (mass + _PRIOR_TEXTS)
    return scales / np.sqrt(np.average(scales**2, weights=mass)) if len(mass) else scales


def split_rows(rows: Vector, chunks: Sequence[sparse.csr_array | sparse.csc_array]) -> list[Vector]:
    return np.split(rows, np.cumsum([chunk.shape[0] for chunk in chunks])[:-1])
