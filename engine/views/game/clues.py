"""Word what a player can learn from a card: its phrases that are signs of an era."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pandas as pd

from ...explain.term_counts import Words
from ...explain.terms import is_telling, terms
from ...quiz.signs import Sign, Signs
from ...scale import Scale
from .view import Clue, Ends

_MOST_OF_A_KIND = {"true": 2, "misleading": 1, "rising": 1, "fading": 1}
_OPENERS = frozenset({"we", "is", "are", "i"})  # "we propose" and "is discussed" are fine clues
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_PLAIN_WORD = re.compile(r"[^\W_]+(?:[- ][^\W_]+)?")
_STEM = 6  # letters: "challenge" is no second clue beside "challenges"
_MOST_TIMES = 100
_VISIBLE_TINT = 15
_POOLING = (1, 1.5, 1)


class Clues:
    """This class finds the clues of cards in a run's counts of words."""

    def __init__(self, words: Words, scale: Scale, documents: pd.DataFrame | None = None) -> None:
        bins = None if documents is None else scale.bins(documents["target"]).tolist()
        self._words, self._scale, self._signs = words, scale, Signs(words, bins)
        self._bins = words.totals.index.to_numpy()
        self._uses: dict[str, list[int]] = {}

    @property
    def ends(self) -> Ends:
        """Give the two ends of the scale along which a term's use is drawn."""
        first, last = self._bins[[0, -1]]
        labels = [self._scale.roughly(end * self._scale.step) for end in (first, last)]
        return Ends(self._start_of(first), self._start_of(last + 1), labels)

    def of(
        self, words: Sequence[str], truth: float, tints: Sequence[int], is_prose: bool = True
    ) -> list[Clue]:
        """Pick a card's best clues of each kind: to its true era, to another, rising and fading.

        Where the model has tinted the words, a sign counts only if the model reads it that way too.
        """
        found = [
            (_as_tinted(sign, places, tints), places)
            for term, places in _terms_in(words, is_prose)
            for sign in self._signs.of(term)
            if self._is_heard(sign, places, tints)
        ]
        found.sort(key=lambda each: (each[0].other_end is not None, -each[0].worth))
        clues, room, taken = list[Clue](), dict(_MOST_OF_A_KIND), set[str]()
        for sign, places in found:
            stems, kind = {word[:_STEM] for word in sign.term.split()}, self._kind(sign, truth)
            if room[kind] and taken.isdisjoint(stems):
                room[kind] -= 1
                taken.update(stems)
                clues.append(self._clue(sign, words, places))
        return clues

    def with_a_curve(self, words: Sequence[str], tints: Sequence[int]) -> list[int]:
        """List the places of the visibly tinted words whose use has been counted.

        Words like "of" are left out, or half of a card would be links that a thumb hits by chance.
        """
        return [
            place
            for place, (word, tint) in enumerate(zip(words, tints, strict=False))
            if abs(tint) >= _VISIBLE_TINT
            and self._signs.is_counted(term := _term(word))
            and is_telling(term)
        ]

    def use(self, term: str) -> list[int]:
        """Give a term's use in each bin of the scale, in per cent of its peak.

        Each bin is pooled with its neighbours, since a small curve has no room for an interval.
        """
        if term not in self._uses:
            uses, texts = (
                np.convolve(counts.to_numpy(float), _POOLING)[1:-1]
                for counts in (self._words.counts.loc[term], self._words.totals)
            )
            every_bin = np.arange(self._bins[0], self._bins[-1] + 1)
            trend = np.interp(every_bin, self._bins, uses / texts)
            self._uses[term] = (100 * trend / trend.max()).round().astype(int).tolist()
        return self._uses[term]

    def _is_heard(self, sign: Sign, places: Sequence[int], tints: Sequence[int]) -> bool:
        if not tints:
            return True
        if sign.other_end and _is_pale(places, tints):  # these tell far less than tinted ones
            return False
        pull, average = sum(tints[place] for place in places), self._words.average
        if self._start_of(sign.first) > average:
            return pull > 0
        return pull < 0 or self._start_of(sign.last + 1) > average

    def _kind(self, sign: Sign, truth: float) -> str:
        if sign.other_end:
            return "rising" if _slope(sign) > 0 else "fading"
        is_true = self._start_of(sign.first) <= truth < self._start_of(sign.last + 1)
        return "true" if is_true else "misleading"

    def _clue(self, sign: Sign, words: Sequence[str], places: Sequence[int]) -> Clue:
        return Clue(
            " ".join(words[place] for place in places).strip(_PUNCTUATION),
            list(places),
            sign.term,
            self._said(sign),
            self._start_of(sign.first),
            self._start_of(sign.last + 1),
            _slope(sign),
            self.use(sign.term),
            round(sign.worth),
        )

    def _said(self, sign: Sign) -> str:
        """Go on from a phrase to a sentence that names both sides of the comparison."""
        scale, times = self._scale, _times(sign.times)
        if sign.other_end:
            common, rare = self._end(sign.first, sign.last), self._end(*sign.other_end)
            trend = "is on the rise: it is" if _slope(sign) > 0 else "is fading: it was"
            return f"{scale.word(trend, 'is')} {times} as common {common} as {rare}."
        if not scale.is_date:
            return f"points to {self._era(sign)}, where it is {times} as common as elsewhere."
        rest = "at other times"
        if sign.first == self._bins[0]:
            rest = "afterwards"
        elif sign.last == self._bins[-1]:
            rest = "before"
        return f"points to {self._era(sign)}, when it is {times} as common as {rest}."

    def _end(self, first: int, last: int) -> str:
        """Name one end of the scale, as in "before 2005" or "since 2021"."""
        scale = self._scale
        if not scale.is_date or scale.step < 1:
            return f"{scale.word('in', 'at')} {scale.describe_bins(first, last)}"
        if first == self._bins[0]:
            return f"before {scale.roughly((last + 1) * scale.step)}"
        return f"since {scale.roughly(first * scale.step)}"

    def _era(self, sign: Sign) -> str:
        scale = self._scale
        if scale.is_date and scale.step >= 1:
            low, high = sign.first * scale.step, (sign.last + 1) * scale.step - 1
        else:
            low, high = sign.first * scale.step, (sign.last + 2 * scale.middle) * scale.step
        if low != high and sign.last == self._bins[-1]:
            return f"{scale.roughly(low)} or {scale.word('later', 'more')}"
        if low != high and sign.first == self._bins[0]:
            return f"{scale.roughly(high)} or {scale.word('earlier', 'less')}"
        return scale.describe_bins(sign.first, sign.last)

    def _start_of(self, bin_number: int) -> float:
        return round(float((bin_number + self._scale.middle - 0.5) * self._scale.step), 9)


def _as_tinted(sign: Sign, places: Sequence[int], tints: Sequence[int]) -> Sign:
    """Mark down a sign whose words look pale, so that the clue is one that catches the eye."""
    return replace(sign, worth=sign.worth / 2) if tints and _is_pale(places, tints) else sign


def _is_pale(places: Sequence[int], tints: Sequence[int]) -> bool:
    return all(abs(tints[place]) < _VISIBLE_TINT for place in places)


def _slope(sign: Sign) -> int:
    """Give 1 for a rising drift, -1 for a fading one, and 0 for an era."""
    if not sign.other_end:
        return 0
    return 1 if sign.first > sign.other_end[0] else -1


def _times(ratio: float) -> str:
    if ratio > _MOST_TIMES:
        return f"over {_MOST_TIMES} times"
    return f"{ratio:.0f} times" if ratio >= 2.5 else "twice"


def _terms_in(words: Sequence[str], is_prose: bool) -> list[tuple[str, tuple[int, ...]]]:
    """List the words and pairs of words that could be a clue, each with its places.

    Keywords that stand side by side are no pair, but one keyword may have two words.
    """
    singles = [_term(word) for word in words]
    found: list[tuple[str, tuple[int, ...]]] = [
        (term, (place,)) for place, term in enumerate(singles) if term and is_telling(term)
    ]
    if not is_prose:
        return found
    for place, (first, second) in enumerate(pairwise(singles)):
        is_unbroken = words[place][-1:].isalnum() and words[place + 1][:1].isalnum()
        ends_well = len(second) > 1 and is_telling(second)  # "let G" is half of a formula
        if is_unbroken and ends_well and (first in _OPENERS or is_telling(first)):
            found.append((f"{first} {second}", (place, place + 1)))
    return found


@lru_cache(20_000)
def _term(word: str) -> str:
    """Give the term under which a word is counted. TeX and longer compounds have none."""
    bare = word.strip(_PUNCTUATION)
    return max(terms(bare), key=len, default="") if _PLAIN_WORD.fullmatch(bare) else ""
