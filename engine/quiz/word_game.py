"""Which word is newer? A term's date is the mean date of its use, with all years counting alike."""

import numpy as np

from ..errors import WhichNewerError
from ..explain.terms import TEX, is_topical
from ..explain.words import Words
from .dealing import ROUNDS

_FAMILIAR, _POOL = 7000, 600  # the commonest terms, and those of them that drift most
_CLEAR = 4.0  # standard errors between the two dates, so that the answer is no accident


def deal_words(words: Words, min_gap: float, rng: np.random.Generator) -> list[tuple[str, str]]:
    """Up to ten pairs, from wide gaps to narrow ones, of terms that rise or fall clearly."""
    facts = words.facts[(words.facts["kind"] != TEX) & (words.facts["error"] > 0)]
    facts = facts.loc[[len(term) > 2 and is_topical(term) for term in facts.index]]
    facts = facts.nlargest(_FAMILIAR, "papers")
    drift = (facts["date"] - facts["date"].median()).abs()
    strength = (drift - _CLEAR * facts["error"]).groupby(facts["date"] > facts["date"].median())
    pool = facts[strength.rank(ascending=False) <= _POOL / 2]
    dates, errors = pool["date"].to_numpy(), pool["error"].to_numpy()
    stems = pool.index.str[:5].to_numpy()
    free, pairs = np.ones(len(pool), bool), []
    for first in rng.permutation(len(pool)):
        gaps = np.abs(dates - dates[first])
        clear = gaps >= np.maximum(min_gap, _CLEAR * np.hypot(errors, errors[first]))
        seconds = np.flatnonzero(free & clear & (stems != stems[first]))
        if free[first] and len(seconds):
            second = rng.choice(seconds)
            free &= ~np.isin(stems, stems[[first, second]])
            left, right = rng.permutation([first, second])
            pairs.append((-gaps[second], pool.index[left], pool.index[right]))
        if len(pairs) == ROUNDS:
            break
    if not pairs:
        raise WhichNewerError("Too few words rise or fall clearly in this run to make a game.")
    return [(left, right) for _, left, right in sorted(pairs)]
