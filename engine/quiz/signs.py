"""Find signs of a text's age: terms that are far commoner in one stretch of the scale.

A term may belong to an era, as "Bitcoin" does. Or it may drift, as "is discussed" does: it fades
so slowly that no era stands out, and yet the two ends of the scale are far apart.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..evaluation.intervals import Floats
from ..explain.term_counts import Words

_CLEAR = 30.0  # a likelihood-ratio statistic that chance all but never gives to any of the eras
_TIMES = 1.8  # below this ratio a term is no help to a player
_LARGEST_ERA = 0.7  # as a share of the scale
_CLEAR_DRIFT = 20.0  # lower than for an era, since only one comparison is tried
_FEWEST_DOCUMENTS = 5
_AN_END = 0.2  # as a share of the scale
_SHORT_ERA = 0.2  # as a share of the scale


@dataclass(frozen=True)
class Sign:
    term: str
    first: int
    last: int
    """The sign's era starts in the `first` bin of the scale, and ends in the `last`."""
    times: float
    """The texts of the era use the term this many times as often as the others."""
    worth: float
    """The worth is what a player gains by knowing the sign.

    A sharp sign counts, and so does a frequent one.
    """
    other_end: tuple[int, int] | None = None
    """A drift's era is one end of the scale, and `times` compares it with these bins alone."""


class Signs:
    """This class finds a term's era or its drift in a run's counts, when it is first asked for.

    Passages of one document share its subject. So if the texts are passages, `document_bins` has
    the bin of each document, and both sides of a comparison need several documents.
    """

    def __init__(self, words: Words, document_bins: Sequence[int] | None = None) -> None:
        self._bins = words.totals.index.to_numpy()
        self._counts = words.counts.to_numpy()
        self._rows = {term: row for row, term in enumerate(words.counts.index)}
        starts, stops = np.triu_indices(len(self._bins) + 1, 1)
        is_narrow = stops - starts <= _LARGEST_ERA * len(self._bins)
        self._starts, self._stops = starts[is_narrow], stops[is_narrow]
        documents = np.full(len(self._bins), float(_FEWEST_DOCUMENTS))
        if document_bins is not None:
            documents = np.equal.outer(self._bins, document_bins).sum(axis=1)
        inside = self._by_era(documents)
        has_enough = np.minimum(inside, documents.sum() - inside) >= _FEWEST_DOCUMENTS
        self._starts, self._stops = self._starts[has_enough], self._stops[has_enough]
        self._texts = float(words.totals.to_numpy().sum())
        self._texts_inside = self._by_era(words.totals.to_numpy())
        end = max(1, round(_AN_END * len(self._bins)))
        self._stretches = [slice(end), slice(end, -end), slice(-end, None)]
        self._texts_by_stretch = self._by_stretch(words.totals.to_numpy())
        self._can_drift = self._by_stretch(documents).min() >= _FEWEST_DOCUMENTS
        self._knows_documents = document_bins is not None
        self.of = cache(self._of)

    def is_counted(self, term: str) -> bool:
        return term in self._rows

    def _of(self, term: str) -> list[Sign]:
        """List a term's era and its drift, as far as it has them."""
        era = self._era(term)
        if era and self._is_a_burst(era):
            return []
        return [sign for sign in (era, self._drift(term)) if sign]

    def _era(self, term: str) -> Sign | None:
        """Find the run of bins in which chance explains a term's uses least well."""
        if term not in self._rows or not len(self._starts):
            return None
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
        return Sign(term, int(first), int(last), float(times), _worth(times, surprise[era]))

    def _is_a_burst(self, era: Sign) -> bool:
        """Tell whether an era is a short spike in a term that is mostly used at other times.

        One author's batch of texts makes such a spike, as "control system" has on arXiv in 2001.
        Where the documents are known, asking for several of them already rules that out.
        """
        uses = self._counts[self._rows[era.term]]
        is_inside = (era.first <= self._bins) & (self._bins <= era.last)
        is_short = is_inside.mean() <= _SHORT_ERA and not (is_inside[0] or is_inside[-1])
        is_minor = uses[is_inside].sum() < uses[~is_inside].sum()
        return bool(is_short and is_minor and not self._knows_documents)

    def _drift(self, term: str) -> Sign | None:
        """Find the end of the scale towards which a term's use clearly and steadily rises."""
        texts = self._texts_by_stretch
        if term not in self._rows or not (self._can_drift and texts.all()):
            return None
        uses = self._by_stretch(self._counts[self._rows[term]])
        rates = np.maximum(uses, 1) / texts
        rare, middle, common = np.argsort(rates)
        ends = [rare, common]
        expected = uses[ends].sum() * texts[ends] / texts[ends].sum()
        surprise = 2 * _log_ratio(uses[ends], expected).sum()
        times = rates[common] / rates[rare]
        if middle != 1 or times < _TIMES or surprise < _CLEAR_DRIFT:
            return None
        (first, last), other_end = self._bins_of(common), self._bins_of(rare)
        return Sign(term, first, last, float(times), _worth(times, surprise), other_end)

    def _by_stretch(self, counts: Floats) -> Floats:
        """Add up the counts of the scale's low end, of its middle, and of its high end."""
        return np.array([counts[stretch].sum() for stretch in self._stretches], np.float64)

    def _bins_of(self, stretch: int) -> tuple[int, int]:
        bins = self._bins[self._stretches[stretch]]
        return int(bins[0]), int(bins[-1])

    def _by_era(self, counts: Floats) -> Floats:
        running = np.concatenate([[0.0], np.cumsum(counts, dtype=np.float64)])
        return running[self._stops] - running[self._starts]


def _worth(times: float, surprise: float) -> float:
    return math.log(times) * float(surprise) ** 0.25


def _log_ratio(found: Floats, expected: Floats) -> Floats:
    """Give found × log(found / expected), which is 0 where nothing was found."""
    return found * np.log(np.maximum(found, 1e-9) / np.maximum(expected, 1e-9))
