"""Count the terms by year in the training texts, as if every year had one mix of fields."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpus.balance import same_mix_weights
from ..corpus.sentences import shortened
from ..evaluation.intervals import Floats
from .terms import TEX, has_short_form, is_topical, kind, terms

ALL = ""
"""Every text has the empty term, so its row holds each year's number of texts."""
_MOST_TERMS = 70_000  # without the short forms, which come on top
_MOST_PUSHED = 10_000
_FEWEST_TEXTS = 3
_LOOKED_AT, _GUESSED, _CARRIERS = 2000, 200, 3
"""Terms are added to a few carriers: openings of a usual length, and then of a middling guess."""
_LONGEST_CARRIER = 400  # characters


def count_terms(rows: pd.DataFrame) -> pd.DataFrame:
    """Make a table with a row for each term, the commonest first, and a column for each year.

    Counts are of weighted texts. A year's weights add up to its effective sample size, so that a
    count over the year's total is a share with the usual binomial error.
    """
    years = np.floor(rows["target"]).astype(int)
    weights = pd.Series(same_mix_weights(rows), rows.index)
    sums, squares = (each.groupby(years).transform("sum") for each in (weights, weights**2))
    weights *= sums / squares
    plain, by_year = Counter[str](), {}
    for year, openings in rows["opening"].groupby(years):
        weighted: dict[str, float] = {}
        for opening, weight in zip(openings, weights[openings.index], strict=True):
            found = sorted(terms(opening) | {ALL})
            plain.update(found)
            for term in found:
                weighted[term] = weighted.get(term, 0.0) + weight
        by_year[str(year)] = weighted
    kept = _commonest(plain)
    table = pd.DataFrame({y: [each.get(t, 0.0) for t in kept] for y, each in by_year.items()})
    return table.round().astype(np.int32).assign(term=kept)


def _commonest(texts_with: Counter[str]) -> list[str]:
    kept, room = [], _MOST_TERMS
    for term, count in texts_with.most_common():
        if count < _FEWEST_TEXTS or not room:
            break
        kept.append(term)
        if not has_short_form(term):
            room -= 1
    return kept


def pushes(
    counted: Sequence[str],
    openings: Sequence[str],
    predict: Callable[[list[str]], Floats],
    digits: int = 2,
) -> NDArray[np.float32]:
    """Measure how far each common term moves the guess for an opening that leans neither way."""
    usual = np.median([len(opening) for opening in openings])
    candidates = sorted(openings[:_LOOKED_AT], key=lambda each: abs(len(each) - usual))[:_GUESSED]
    if usual > _LONGEST_CARRIER:
        candidates = [shortened(opening, _LONGEST_CARRIER) for opening in candidates]
    guesses = predict(candidates)
    middling = np.argsort(np.abs(guesses - np.median(guesses)), kind="stable")[:_CARRIERS]
    topical = (n for n, term in enumerate(counted) if _can_be_listed(term))
    rows = [n for rank, n in enumerate(topical) if rank < _MOST_PUSHED or kind(counted[n]) == TEX]
    moves = [
        predict([f"{candidates[n]} {counted[row]}" for row in rows]) - guesses[n] for n in middling
    ]
    result = np.full(len(counted), np.nan, np.float32)
    result[rows] = np.mean(moves, axis=0).round(digits)
    return result


def _can_be_listed(term: str) -> bool:
    return term != ALL and is_topical(term) and not has_short_form(term)
