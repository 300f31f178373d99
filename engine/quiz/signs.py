"""Signs of a text's age: terms that are far commoner in one stretch of the scale than elsewhere."""

import math
from dataclasses import dataclass

import numpy as np

from ..evaluation.intervals import Floats
from ..explain.term_counts import Words

_CLEAR = 30.0  # a likelihood-ratio statistic that chance all but never gives to any of the eras
_TIMES = 1.8  # below this ratio a term is no help to a player
_LARGEST_ERA = 0.7  # as a share of the scale


@dataclass(frozen=True)
class Sign:
    term: str
    first: int
    last: int
    """The bins of the scale in which its era starts and ends."""
    times: float
    """How many times as often the texts of that era use it as the others."""
    worth: float
    """How much a player gains by knowing it: a sharp sign counts, and so does a frequent one."""


class Signs:
    """Finds each term's era in a run's counts, when it is first asked for."""

    def __init__(self, words: Words) -> None:
        self._bins = words.totals.index.to_numpy()
        self._counts = words.counts.to_numpy()
        self._rows = {term: row for row, term in enumerate(words.counts.index)}
        starts, stops = np.triu_indices(len(self._bins) + 1, 1)
        is_narrow = stops - starts <= _LARGEST_ERA * len(self._bins)
        self._starts, self._stops = starts[is_narrow], stops[is_narrow]
        self._texts = float(words.totals.to_numpy().sum())
        self._texts_inside = self._by_era(words.totals.to_numpy())
        self._found: dict[str, Sign | None] = {}

    def is_counted(self, term: str) -> bool:
        return term in self._rows

    def of(self, term: str) -> Sign | None:
        """Give the term as a sign, or None if its use does not clearly rise in any era."""
        if term not in self._rows or not len(self._starts):
            return None
        if term not in self._found:
            self._found[term] = self._sign(term)
        return self._found[term]

    def _sign(self, term: str) -> Sign | None:
        """The era is the run of bins in which chance explains the term's uses least well."""
        counts = self._counts[self._rows[term]]
        uses, inside = float(counts.sum()), self._by_era(counts)
        outside, expected = uses - inside, uses * self._texts_inside / self._texts
        surprise = 2 * (_log_ratio(inside, expected) + _log_ratio(outside, uses - expected))
        surprise[inside <= expected] = 0
        era = int(surprise.argmax())
        if surprise[era] < _CLEAR:
            return None
        texts_inside = self._texts_inside[era]
        times = inside[era] / texts_inside / (max(outside[era], 1) / (self._texts - texts_inside))
        if times < _TIMES:
            return None
        first, last = self._bins[self._starts[era]], self._bins[self._stops[era] - 1]
        worth = math.log(times) * float(surprise[era]) ** 0.25
        return Sign(term, int(first), int(last), float(times), worth)

    def _by_era(self, counts: Floats) -> Floats:
        running = np.concatenate([[0.0], np.cumsum(counts, dtype=np.float64)])
        return running[self._stops] - running[self._starts]


def _log_ratio(found: Floats, expected: Floats) -> Floats:
    """Give found × log(found / expected), which is 0 where nothing was found."""
    return found * np.log(np.maximum(found, 1e-9) / np.maximum(expected, 1e-9))
