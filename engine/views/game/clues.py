"""What a player can learn from a card: its phrases that are signs of an era, in sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...explain.term_counts import Words
from ...explain.terms import is_telling, terms
from ...quiz.signs import Sign, Signs
from ...scale import Scale
from .view import Clue, Ends

_TRUE_CLUES = 2
_OPENERS = frozenset({"we", "is", "are", "i"})  # "we propose" and "is discussed" are fine clues
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"
_PLAIN_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)?")
_STEM = 6  # letters: "challenge" is no second clue beside "challenges"
_MOST_TIMES = 100
_VISIBLE_TINT = 15
_POOLING = (1, 1.5, 1)


class Clues:
    """Finds the clues of cards in a run's counts of words."""

    def __init__(self, words: Words, scale: Scale) -> None:
        self._words, self._scale, self._signs = words, scale, Signs(words)
        self._bins = words.totals.index.to_numpy()
        self._uses: dict[str, list[int]] = {}

    @property
    def ends(self) -> Ends:
        """The two ends of the scale along which a term's use is drawn."""
        first, last = self._bins[[0, -1]]
        labels = [self._scale.roughly(end * self._scale.step) for end in (first, last)]
        return Ends(self._start_of(first), self._start_of(last + 1), labels)

    def of(self, words: Sequence[str], truth: float, tints: Sequence[int]) -> list[Clue]:
        """Pick the card's two best signs of its true era, and the best one that misleads.

        Where the model has tinted the words, a sign counts only if the model reads it that way too.
        """
        found = [
            (sign, places)
            for term, places in _terms_in(words)
            if (sign := self._signs.of(term)) and self._is_heard(sign, places, tints)
        ]
        true, misleading, taken = list[Clue](), list[Clue](), set[str]()
        for sign, places in sorted(found, key=lambda each: -each[0].worth):
            stems = {word[:_STEM] for word in sign.term.split()}
            if taken.isdisjoint(stems):
                taken.update(stems)
                is_true = self._start_of(sign.first) <= truth < self._start_of(sign.last + 1)
                kind, most = (true, _TRUE_CLUES) if is_true else (misleading, 1)
                if len(kind) < most:
                    kind.append(self._clue(sign, " ".join(words[n] for n in places)))
        return true + misleading

    def with_a_curve(self, words: Sequence[str], tints: Sequence[int]) -> list[int]:
        """List the places of the visibly tinted words whose use has been counted."""
        return [
            place
            for place, (word, tint) in enumerate(zip(words, tints, strict=False))
            if abs(tint) >= _VISIBLE_TINT and self._signs.is_counted(_term(word))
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
        pull, average = sum(tints[place] for place in places), self._words.average
        if self._start_of(sign.first) > average:
            return pull > 0
        return pull < 0 or self._start_of(sign.last + 1) > average

    def _clue(self, sign: Sign, as_written: str) -> Clue:
        phrase = as_written.strip(_PUNCTUATION)
        times = f"{sign.times:.0f} times" if sign.times >= 2.5 else "twice"
        if sign.times > _MOST_TIMES:
            times = f"over {_MOST_TIMES} times"
        said = f"points to {self._era(sign)}, {self._scale.word('when', 'where')} it is"
        said += f" {times} as common."
        start, end = self._start_of(sign.first), self._start_of(sign.last + 1)
        return Clue(phrase, sign.term, said, start, end, self.use(sign.term), round(sign.worth))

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


def _terms_in(words: Sequence[str]) -> list[tuple[str, tuple[int, ...]]]:
    """List the words and pairs of words that could be a clue, each with its places."""
    singles = [_term(word) for word in words]
    found: list[tuple[str, tuple[int, ...]]] = [
        (term, (place,)) for place, term in enumerate(singles) if term and is_telling(term)
    ]
    for place, (first, second) in enumerate(pairwise(singles)):
        is_unbroken = words[place][-1:].isalnum() and words[place + 1][:1].isalnum()
        if is_unbroken and is_telling(second) and (first in _OPENERS or is_telling(first)):
            found.append((f"{first} {second}", (place, place + 1)))
    return found


@lru_cache(20_000)
def _term(word: str) -> str:
    """Give the term under which a word is counted. TeX and longer compounds have none."""
    bare = word.strip(_PUNCTUATION)
    return max(terms(bare), key=len, default="") if _PLAIN_WORD.fullmatch(bare) else ""
