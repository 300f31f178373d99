"""Counting n-grams with NumPy. An n-gram is known by a 32-bit hash, so no string is ever built."""

import re
import zlib
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

_WORD = re.compile(r"\w\w+")
_STYLE_TOKEN = re.compile(r"\\[A-Za-z]+|\w+|\S")
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Counts(NamedTuple):
    """A row for each text, and a column for each of the ascending `keys`."""

    matrix: sparse.csr_array
    keys: NDArray[np.uint32]


def words(texts: Sequence[str]) -> Counts:
    """Lower-case words of two or more letters, alone and in twos."""
    return _token_ngrams([_WORD.findall(text.lower()) for text in texts], 2)


def style(texts: Sequence[str]) -> Counts:
    """Runs of up to three tokens, with case kept, and punctuation and TeX commands as tokens."""
    return _token_ngrams([_STYLE_TOKEN.findall(text) for text in texts], 3)


def characters(texts: Sequence[str]) -> Counts:
    """Two to five characters within a word and its two spaces, counted once a distinct word."""
    rows, codes, distinct = _factorize([text.lower().split() for text in texts])
    padded = [f" {word} " for word in distinct]
    letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32)
    owners = np.repeat(np.arange(len(padded)), [len(word) for word in padded])
    in_words = _ngrams(letters, owners, len(padded), range(2, 6))
    return Counts(_tally(rows, codes, (len(texts), len(padded))) @ in_words.matrix, in_words.keys)


BLOCKS: dict[str, Callable[[Sequence[str]], Counts]] = {
    "words": words,
    "style": style,
    "characters": characters,
}


def _factorize(texts: list[list[str]]) -> tuple[NDArray[np.intp], NDArray[np.intp], list[str]]:
    """For each token its text and its place among the distinct tokens, and those."""
    codes, distinct = pd.factorize(np.fromiter(chain.from_iterable(texts), object))
    return np.repeat(np.arange(len(texts)), [len(text) for text in texts]), codes, list(distinct)


def _token_ngrams(texts: list[list[str]], longest: int) -> Counts:
    rows, codes, distinct = _factorize(texts)
    hashes = np.array([zlib.crc32(token.encode()) for token in distinct], np.uint32)
    return _ngrams(hashes[codes], rows, len(texts), range(1, longest + 1))


def _ngrams(units: NDArray[np.uint32], rows: NDArray[np.intp], height: int, sizes: range) -> Counts:
    """Count the runs of units that lie within one row."""
    state = np.ones(len(units), np.uint64)
    found = []
    for size in range(1, sizes.stop):
        last = units[size - 1 :]
        state = (state[: len(last)] + last) * _MIX
        state ^= state >> _HALF
        if size in sizes:
            whole = rows[: len(last)] == rows[size - 1 :]
            found.append((state[whole] << _HALF) | rows[: len(last)][whole].astype(np.uint64))
    ordered = np.sort(np.concatenate(found))  # by key, then by row
    keys, owners = (ordered >> _HALF).astype(np.uint32), ordered.astype(np.int32)
    is_first = np.diff(keys, prepend=~keys[:1]) != 0
    shape = (height, int(is_first.sum()))
    return Counts(_tally(owners, np.cumsum(is_first) - 1, shape), keys[is_first])


def _tally(rows: NDArray, columns: NDArray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.coo_array((np.ones(len(rows), np.float32), cells), shape).tocsr()
