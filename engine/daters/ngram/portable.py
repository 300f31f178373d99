"""Make daters on n-grams small enough for a browser, and pack them into one file for it.

`web/dating/weights.js` unpacks the file.
"""

import zlib
from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from ..ensemble import Ensemble, members_of
from .base import SparseDater
from .vocabulary import Vocabulary

if TYPE_CHECKING:
    from ..base import Dater

MOST_BYTES = 1_900_000
"""A packed model may be this large. With the page around it, a visitor loads less than 2 MB."""
_FEWEST_BYTES_AN_NGRAM = 2  # its key alone takes that much
_USUAL_BYTES_AN_NGRAM = 5
_TO_SPARE = 0.99


def fits_of(dater: "Dater | Ensemble") -> list[SparseDater]:
    """List the fits that a dater on n-grams averages. Most daters are a single fit."""
    return cast(list[SparseDater], list(members_of(dater)))


def packed(fits: Sequence[SparseDater]) -> bytes:
    """Compress each block's keys, idf and weights, in that order, one block after the other."""
    arrays = []
    for fit in fits:
        for block, vocabulary in fit.vocabularies_.items():
            key_steps = np.diff(vocabulary.keys, prepend=np.uint32(0))
            arrays += [key_steps, vocabulary.idf, fit.weights_[block]]
    return zlib.compress(b"".join(map(_by_byte, arrays)))


def is_small(fits: Sequence[SparseDater]) -> bool:
    """Tell whether these fits, packed together, stay within `MOST_BYTES`."""
    if count_ngrams(fits) * _FEWEST_BYTES_AN_NGRAM > MOST_BYTES:
        return False
    return len(packed(fits)) <= MOST_BYTES


def count_ngrams(fits: Sequence[SparseDater]) -> int:
    return sum(len(each.keys) for fit in fits for each in fit.vocabularies_.values())


def ngrams_that_fit(fits: Sequence[SparseDater]) -> int:
    """Find how many n-grams each fit can keep, so that all of them together are small."""
    count = min(count_ngrams(fits), MOST_BYTES // _USUAL_BYTES_AN_NGRAM) // len(fits)
    while (size := len(packed([cut(fit, count) for fit in fits]))) > MOST_BYTES:
        count = int(count * _TO_SPARE * MOST_BYTES / size)
    return count


def cut(fit: SparseDater, count: int) -> SparseDater:
    """Copy a fit with only the n-grams that add most to the variance of its guesses.

    Runs store the guesses of a cut fit and not its weights, so this rule must not change.
    """
    effects = [_effects(fit.vocabularies_[block], fit.weights_[block]) for block in fit.blocks]
    is_kept = np.zeros(count_ngrams([fit]), bool)
    is_kept[np.argsort(-np.concatenate(effects), kind="stable")[:count]] = True
    by_block = np.split(is_kept, np.cumsum([len(each) for each in effects])[:-1])
    smaller = copy(fit)
    smaller.vocabularies_, smaller.weights_ = {}, {}
    for block, kept in zip(fit.blocks, by_block, strict=True):
        whole = fit.vocabularies_[block]
        smaller.vocabularies_[block] = Vocabulary(whole.keys[kept], whole.idf[kept])
        smaller.weights_[block] = fit.weights_[block][kept]
    return smaller


def _effects(vocabulary: Vocabulary, weights: NDArray[Any]) -> NDArray[np.float64]:
    """Multiply each n-gram's squared weight by its idf² and by the share of texts that have it."""
    idf = vocabulary.idf.astype(np.float64)
    squares = np.square(weights, dtype=np.float64)
    return (squares.sum(1) if squares.ndim > 1 else squares) * idf**2 * np.exp(1 - idf)


def _by_byte(array: NDArray[Any]) -> bytes:
    """Write every row's first byte, then every row's second, and so on: that compresses better."""
    rows = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    return rows.reshape(len(rows), -1).view(np.uint8).T.tobytes() if len(rows) else b""
