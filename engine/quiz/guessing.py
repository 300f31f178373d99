"""Deal Guess the year, which shows one text a round."""

from dataclasses import replace

import numpy as np

from ..errors import WhichNewerError
from ..run import Run
from .daily import day_of, shelf
from .dealing import Settings
from .themes import members

ROUNDS = 8
_FEWEST_ROUNDS = 3


def deal_guesses(run: Run, settings: Settings) -> list[int]:
    """Draw places in the deck. No two texts are of one group, such as a document."""
    own = replace(settings, level="guess")  # or it would give away the same seed's pairs
    drawn = own.generator().permutation(np.flatnonzero(members(run, settings.deck)))
    if day := day_of(settings.seed):
        is_todays = shelf(run, settings.deck, day, is_opposite=True)[drawn]
        drawn = np.concatenate([drawn[is_todays], drawn[~is_todays]])
    drawn = drawn[~run.deck["group"].iloc[drawn].duplicated().to_numpy()]
    if len(drawn) < _FEWEST_ROUNDS:
        raise WhichNewerError(f"There are too few {run.scale.items} for a game.")
    return drawn[:ROUNDS].tolist()
