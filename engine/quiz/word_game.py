"""Which word is newer? A term's date is the mean date of its use, with all years counting alike."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import WhichNewerError
from ..explain.term_counts import Words
from ..explain.terms import PHRASE, TEX, has_short_form, is_telling, is_topical
from .dealing import ROUNDS
from .ease import is_everyday

_FAMILIAR, _POOL = 7000, 600  # the commonest terms, and those of them that drift most
_EVERYDAY_POOL = 300
_CLEAR = 4.0  # standard errors between the two dates, so that the answer is no accident
_BOUND = 0.8  # a word is half of a phrase if this share of its uses are in that phrase
_CONTRACTED = re.compile(
    r"\b(?:ve|re|ll|(?:are|ca|could|did|do|does|had|has|have|is|should|was|were|wo|would)n)\b"
)


class WordPool:
    """A pool holds the terms that rise or fall clearly. It can keep to everyday words."""

    def __init__(self, words: Words, min_gap: float, only_everyday: bool = False) -> None:
        # Released links were dealt before short forms were counted, and must deal the same pairs.
        counted = words.facts.loc[[not has_short_form(term) for term in words.facts.index]]
        facts = counted[(counted["kind"] != TEX) & (counted["error"] > 0)]
        facts = facts.loc[[len(t) > 2 and is_topical(t) for t in facts.index]]
        if only_everyday:
            facts = facts.loc[list(map(is_everyday, facts.index))]
        size = _EVERYDAY_POOL if only_everyday else _POOL
        facts = facts.nlargest(_FAMILIAR, "texts")
        drift = (facts["date"] - facts["date"].median()).abs()
        strength = (drift - _CLEAR * facts["error"]).groupby(facts["date"] > facts["date"].median())
        pool = facts[strength.rank(ascending=False) <= size / 2]
        self._terms, self._min_gap = pool.index.tolist(), min_gap
        self._dates, self._errors = pool["date"].to_numpy(), pool["error"].to_numpy()
        self._stems = pool.index.str[:5].to_numpy()
        self._is_whole = _are_whole(self._terms, counted)

    def deal(self, rng: np.random.Generator) -> list[tuple[str, str]]:
        """Deal up to ten pairs, from wide gaps to narrow ones."""
        free, pairs = np.ones(len(self._terms), bool), []
        for first in rng.permutation(len(self._terms)):
            seconds = np.flatnonzero(free & self._partners(first))
            if free[first] and len(seconds):
                second = rng.choice(seconds)
                free &= ~np.isin(self._stems, self._stems[[first, second]])
                pairs.append(rng.permutation([first, second]))
            if len(pairs) == ROUNDS:
                break
        pairs.sort(key=lambda pair: -np.ptp(self._dates[pair]))
        whole = [pair for pair in pairs if self._mend(pair, free)]
        if not whole:
            raise WhichNewerError("Too few words rise or fall clearly in this run to make a game.")
        return [(self._terms[left], self._terms[right]) for left, right in whole]

    def _partners(self, term: int) -> NDArray[np.bool_]:
        errors = np.hypot(self._errors, self._errors[term])
        clear = np.abs(self._dates - self._dates[term]) >= np.maximum(
            self._min_gap, _CLEAR * errors
        )
        return clear & (self._stems != self._stems[term])

    def _mend(self, pair: NDArray[np.int64], free: NDArray[np.bool_]) -> bool:
        """Put in a fragment's place the whole term of the nearest date, if there is one.

        Leaving fragments out of the pool would change every pair of every seed.
        """
        for side in np.flatnonzero(~self._is_whole[pair]):
            others = np.flatnonzero(free & self._is_whole & self._partners(pair[1 - side]))
            if not len(others):
                return False
            pair[side] = others[np.abs(self._dates[others] - self._dates[pair[side]]).argmin()]
            free &= self._stems != self._stems[pair[side]]
        return True


def _are_whole(terms: list[str], facts: pd.DataFrame) -> NDArray[np.bool_]:
    """Mark the terms that stand alone. Fragments such as "hoc networks" and "didn" do not."""
    counts = facts["texts"]
    phrases = counts[[t for t in counts.index[facts["kind"] == PHRASE] if is_topical(t)]]
    phrases = phrases.groupby(phrases.index.str.removesuffix("s")).sum()
    halves = phrases.index.str.split()
    leading, ending = (phrases.groupby(halves.str[side]).max() for side in (0, 1))

    def is_whole(term: str) -> bool:
        first, last = term.split()[0], term.split()[-1]
        return (
            is_telling(term)
            and not _CONTRACTED.search(term)
            and ending.get(first.removesuffix("s"), 0) < _BOUND * counts.get(first, np.inf)
            and leading.get(last, 0) < _BOUND * counts.get(last, np.inf)
        )

    return np.array(list(map(is_whole, terms)), bool)
