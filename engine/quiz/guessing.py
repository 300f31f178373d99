"""Guess the year: one text a round, and at the end the player and the model as a blend."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats, Interval, mean
from ..run import Run
from .cards import Hand, hands
from .dealing import Settings
from .themes import members

ROUNDS = 8
_FEWEST_ROUNDS = 3


def deal_guesses(run: Run, settings: Settings, keyword_rounds: Collection[int] = ()) -> list[Hand]:
    """No two texts are of one group, such as a document."""
    own = replace(settings, level="guess")  # or it would give away the same seed's pairs
    drawn = own.generator().permutation(np.flatnonzero(members(run, settings.deck)))
    drawn = drawn[~run.deck["group"].iloc[drawn].duplicated().to_numpy()]
    if len(drawn) < _FEWEST_ROUNDS:
        raise WhichNewerError(f"There are too few {run.scale.items} for a game.")
    return hands(run, [[int(place)] for place in drawn[:ROUNDS]], keyword_rounds)


def misses(results: ArrayLike, share: float) -> Floats:
    """How far off each guess is, if the player has `share` of a blend with the model."""
    truth, you, model = np.asarray(results, np.float64).T
    return np.abs(share * you + (1 - share) * model - truth)


def on_both_sides(results: ArrayLike) -> int:
    """The rounds in which one guessed too high and the other too low, so that errors cancel."""
    truth, you, model = np.asarray(results, np.float64).T
    return int(((you - truth) * (model - truth) < 0).sum())


def gains(results: ArrayLike) -> tuple[Interval, Interval]:
    """How much closer the even blend comes than the player, and than the model."""
    over_you, over_model = (misses(results, share) - misses(results, 0.5) for share in (1, 0))
    return mean(over_you).interval(), mean(over_model).interval()
