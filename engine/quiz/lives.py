"""Deal Three lives, in which the gap narrows from round to round."""

from dataclasses import replace

import numpy as np

from ..errors import WhichNewerError
from ..evaluation.pairs import slack
from ..run import Run
from .dealing import Settings, gap_range
from .themes import members

ROUNDS = 30
_FEWEST_ROUNDS = 10
_WIDEST = 1.5  # times the gap from which a pair counts as easy
_CANDIDATES = 8


def deal_narrowing(run: Run, settings: Settings) -> list[list[int]]:
    """Draw pairs of places in the deck, from a very wide gap down to the scale's smallest.

    Each round takes the pair that comes nearest to its gap, since a rating or a small deck has
    only a few gaps to offer.
    """
    rng = replace(settings, level="lives").generator()
    target, groups = run.deck["target"].to_numpy(), run.deck["group"].factorize()[0]
    free, smallest = members(run, settings.deck).copy(), run.scale.min_gap
    pairs = []
    for wanted in np.geomspace(_WIDEST * gap_range("easy", run.scale)[0], smallest, ROUNDS):
        seconds = rng.permutation(np.flatnonzero(free))
        firsts = seconds[:_CANDIDATES, None]
        gaps = np.abs(target[seconds] - target[firsts])
        fits = (gaps + slack(smallest) >= smallest) & (groups[seconds] != groups[firsts])
        if not fits.any():
            break
        nearest = np.where(fits, np.abs(gaps - wanted), np.inf).argmin()
        pair = seconds[list(np.unravel_index(nearest, gaps.shape))]
        free[pair] = False
        pairs.append(rng.permutation(pair).tolist())
    if len(pairs) < _FEWEST_ROUNDS:
        raise WhichNewerError(f"There are too few {run.scale.items} for this game.")
    return sorted(pairs, key=lambda pair: -np.ptp(target[pair]))
