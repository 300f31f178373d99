"""Count n-grams with NumPy. An n-gram is known by a 32-bit hash, so no string is ever built."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

_WORD = re.compile(r"\w\w+")
_STYLE_TOKEN = re.compile(r"\\[A-Za-z]+|\w+|\S")
TABLES = {"word": _WORD, "style_token": _STYLE_TOKEN}
"""`web/dating/ngrams.js` finds the same tokens, by these tables."""
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_TOKENS: dict[str, tuple[Callable[[str], list[str]], int]] = {
    "words": (lambda text: _WORD.findall(text.lower()), 2),
    "style": (_STYLE_TOKEN.findall, 3),
}
"""Each block has its way to split a text, and the number of tokens in its longest n-gram."""


class Counts(NamedTuple):
    """The matrix has a row for each text, and a column for each of the ascending `keys`."""

    matrix: sparse.csr_array
    keys: NDArray[np.uint32]


def words(texts: Sequence[str]) -> Counts:
    """Count lower-case words of two or more letters, alone and in twos."""
    return _token_ngrams(texts, *_TOKENS["words"])


def style(texts: Sequence[str], longest: int = _TOKENS["style"][1]) -> Counts:
    """Count runs of up to three tokens. Case is kept, and signs and TeX commands are tokens."""
    return _token_ngrams(texts, _TOKENS["style"][0], longest)


def characters(texts: Sequence[str], longest: int = 5) -> Counts:
    """Count runs of two to five characters within a word and the spaces around it."""
    rows, codes, distinct = _factorize([text.lower().split() for text in texts])
    padded = [f" {word} " for word in distinct]
    letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32)
    owners = np.repeat(np.arange(len(padded)), [len(word) for word in padded])
    in_words = _ngrams(letters, owners, len(padded), range(2, longest + 1))
    return Counts(_tally(rows, codes, (len(texts), len(padded))) @ in_words.matrix, in_words.keys)


BLOCKS: dict[str, Callable[[Sequence[str]], Counts]] = {
    "words": words,
    "style": style,
    "characters": characters,
}


def credit(block: str, pieces: Sequence[str], text_of: NDArray[np.intp] | None = None) -> Counts:
    """Count n-grams with a row for each piece, where a piece is what stands between spaces.

    `text_of` gives each piece's text, if there are several.
    An n-gram that spans pieces is shared evenly among its tokens.
    """
    if block not in _TOKENS:
        return BLOCKS[block](pieces)
    split, longest = _TOKENS[block]
    owners, units = hashed_tokens(pieces, split)
    texts, parts = np.zeros_like(owners) if text_of is None else text_of[owners], []
    for size, state in hashed_runs(units, longest):
        starts = np.flatnonzero(texts[: len(state)] == texts[size - 1 :])
        found, share = state[starts].astype(np.uint32), np.full(len(starts), 1 / size)
        parts += [(found, owners[starts + place], share) for place in range(size)]
    hashes, rows, shares = map(np.concatenate, zip(*parts, strict=True))
    keys, columns = np.unique(hashes, return_inverse=True)
    return Counts(sparse.csr_array((shares, (rows, columns)), (len(pieces), len(keys))), keys)


def find_keys(
    ascending: NDArray[np.uint32], keys: NDArray[np.uint32]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Tell which of `keys` are among the `ascending` ones, and their places there."""
    places = np.searchsorted(ascending, keys)
    known = np.flatnonzero(places < len(ascending))
    known = known[ascending[places[known]] == keys[known]]
    return known, places[known]


def _factorize(texts: list[list[str]]) -> tuple[NDArray[np.intp], NDArray[np.intp], list[str]]:
    """Return each token's text, its place among the distinct tokens, and those tokens."""
    codes, distinct = pd.factorize(np.fromiter(chain.from_iterable(texts), object))
    return np.repeat(np.arange(len(texts)), [len(text) for text in texts]), codes, list(distinct)


def hashed_tokens(
    texts: Sequence[str], split: Callable[[str], list[str]]
) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    rows, codes, distinct = _factorize([split(text) for text in texts])
    return rows, np.array([zlib.crc32(token.encode()) for token in distinct], np.uint32)[codes]


def _token_ngrams(texts: Sequence[str], split: Callable[[str], list[str]], longest: int) -> Counts:
    rows, units = hashed_tokens(texts, split)
    return _ngrams(units, rows, len(texts), range(1, longest + 1))


def hashed_runs(
    units: NDArray[np.uint32], longest: int
) -> Iterator[tuple[int, NDArray[np.uint64]]]:
    """For each size, hash the run that starts at each unit. A hash's low half is the key."""
    state = np.ones(len(units), np.uint64)
    for size in range(1, longest + 1):
        last = units[size - 1 :]
        state = (state[: len(last)] + last) * _MIX
        state ^= state >> _HALF
        yield size, state


def _ngrams(units: NDArray[np.uint32], rows: NDArray[np.intp], height: int, sizes: range) -> Counts:
    """Count the runs of units that lie within one row."""
    found = []
    for size, state in hashed_runs(units, sizes[-1]):
        if size in sizes:
            whole = rows[: len(state)] == rows[size - 1 :]
            found.append((state[whole] << _HALF) | rows[: len(state)][whole].astype(np.uint64))
    ordered = np.sort(np.concatenate(found))  # by key, then by row
    keys, owners = (ordered >> _HALF).astype(np.uint32), ordered.astype(np.int32)
    is_first = np.diff(keys, prepend=~keys[:1]) != 0
    shape = (height, int(is_first.sum()))
    return Counts(_tally(owners, np.cumsum(is_first) - 1, shape), keys[is_first])


def _tally(rows: NDArray, columns: NDArray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.coo_array((np.ones(len(rows), np.float32), cells), shape).tocsr()
