"""Texts are compared by their terms: word stems, alone and in pairs, as 32-bit hashes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..ngram.counting import hashed_runs, hashed_tokens

Keys = NDArray[np.uint32]

_STEM = re.compile(r"(\w{2,6})\w*")
"""A word counts by its first six letters, so that "entangled" meets "entanglement". That needs no
stemmer, and so it suits most languages."""
_FILLERS = 15
_TEXTS_AT_ONCE = 20_000


class Uses(NamedTuple):
    """Each use of a term is listed with the pieces of text in which it begins and ends."""

    keys: Keys
    first: NDArray[np.intp]
    last: NDArray[np.intp]


def find_fillers(texts: Sequence[str]) -> Keys:
    """Find the commonest stems, such as "of" and "the". Pairs are formed across them."""
    step = len(texts) // _TEXTS_AT_ONCE + 1
    _, stems = hashed_tokens(texts[::step], _stems)
    distinct, uses = np.unique(stems, return_counts=True)
    return np.sort(distinct[np.argsort(-uses, kind="stable")[:_FILLERS]])


def uses_in(pieces: Sequence[str], fillers: Keys) -> Uses:
    """List the terms of consecutive pieces of text. A pair may reach from one piece to another."""
    owners, stems = hashed_tokens(pieces, _stems)
    is_kept = ~np.isin(stems, fillers)
    paired = owners[is_kept]
    singles, pairs = dict(hashed_runs(stems, 1))[1], dict(hashed_runs(stems[is_kept], 2))[2]
    return Uses(
        keys=np.concatenate([singles, pairs]).astype(np.uint32),
        first=np.concatenate([owners, paired[:-1]]),
        last=np.concatenate([owners, paired[1:]]),
    )


def terms_of(texts: Sequence[str], fillers: Keys) -> tuple[Keys, NDArray[np.int32]]:
    """List each text's distinct terms, as keys and their texts' numbers, sorted by key."""
    cells = [np.empty(0, np.uint64)]
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        uses = uses_in(texts[start : start + _TEXTS_AT_ONCE], fillers)
        is_within = uses.first == uses.last
        numbers = (start + uses.first[is_within]).astype(np.uint64)
        cells.append(uses.keys[is_within].astype(np.uint64) << np.uint64(32) | numbers)
    ordered = np.concatenate(cells)
    ordered.sort()
    ordered = ordered[np.diff(ordered, prepend=~ordered[:1]) != 0]
    return (ordered >> np.uint64(32)).astype(np.uint32), ordered.astype(np.int32)


def _stems(text: str) -> list[str]:
    return _STEM.findall(text.lower())
