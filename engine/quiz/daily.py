"""Each day's games draw from a shelf of their own, so that no text comes back soon."""

import re
from datetime import UTC, date, datetime

import numpy as np
from numpy.typing import NDArray

from ..run import Run
from .themes import members

_SEED = re.compile(r"daily-(\d{4}-\d\d-\d\d)")
_MOST_SHELVES = 91
_TEXTS_ON_A_SHELF = 21  # at least: one more than a game shows


def today() -> date:
    """Give the day in UTC. A player's own day is at most one day off."""
    return datetime.now(UTC).date()


def daily_seed(day: date) -> str:
    return f"daily-{day.isoformat()}"


def day_of(seed: str) -> date | None:
    """Read the day of a daily game's seed. Any other seed gives None."""
    try:
        return date.fromisoformat(found[1]) if (found := _SEED.fullmatch(seed)) else None
    except ValueError:
        return None


def shelf(run: Run, theme: str, day: date, is_opposite: bool = False) -> NDArray[np.bool_]:
    """Mark the texts of the deck that a day draws from. The shelves take turns.

    Every shelf spans the whole scale, so that it has pairs of all gaps. The opposite shelf, for a
    second game on the same day, is the one whose turn is furthest away.
    """
    places = np.flatnonzero(members(run, theme))
    count = int(np.clip(len(places) // _TEXTS_ON_A_SHELF, 1, _MOST_SHELVES))
    in_order = places[np.argsort(run.deck["target"].to_numpy()[places], kind="stable")]
    layers = np.tile(np.arange(count), (len(places) // count + 1, 1))
    shelves = np.random.default_rng(0).permuted(layers, axis=1).ravel()[: len(places)]
    turn = day.toordinal() + (count // 2 if is_opposite else 0)
    found = np.zeros(len(run.deck), bool)
    found[in_order[shelves == turn % count]] = True
    return found
