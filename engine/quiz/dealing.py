"""Dealing a game's pairs. The same settings and deck always give the same game."""

import hashlib
import secrets
from dataclasses import astuple, dataclass
from datetime import UTC, date, datetime

import numpy as np

from ..errors import WhichNewerError
from ..evaluation.pairs import slack
from ..run import Run
from ..scale import Scale
from .themes import partners

ROUNDS = 10
_SMALL_DECK, _FEWEST_ROUNDS = 60, 3
BANDS = ("easy", "medium", "hard")
LEVELS = {"mixed": ["easy"] * 3 + ["medium"] * 4 + ["hard"] * 3} | {
    band: [band] * ROUNDS for band in BANDS
}
ALL_FIELDS = "All fields"


@dataclass(frozen=True)
class Settings:
    seed: str
    level: str = "mixed"
    field: str = ALL_FIELDS
    deck: str = "all"

    def generator(self) -> np.random.Generator:
        digest = hashlib.sha256("/".join(astuple(self)).encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def today() -> date:
    return datetime.now(UTC).date()


def daily() -> Settings:
    """One game for everybody, from midnight to midnight UTC."""
    return Settings(today().isoformat())


def gap_range(band: str, scale: Scale) -> tuple[float, float]:
    """From and below which gap."""
    medium, easy = scale.levels
    low, high = {"easy": (easy, np.inf), "medium": (medium, easy), "hard": (1, medium)}[band]
    return round(low * scale.min_gap, 9), round(high * scale.min_gap, 9)


def deal(run: Run, settings: Settings, rng: np.random.Generator) -> list[tuple[int, int, str]]:
    """For each round, the deck positions of the left and the right text, and the gap's band."""
    target, suits = run.deck["target"].to_numpy(), partners(run, settings.deck)
    free = (run.deck["field"] == settings.field).to_numpy() | (settings.field == ALL_FIELDS)

    groups = run.deck["group"].factorize()[0]

    def draw(band: str) -> tuple[int, int] | None:
        low, high = gap_range(band, run.scale)
        for first in rng.permutation(np.flatnonzero(free)):
            gap = np.abs(target - target[first]) + slack(run.scale.min_gap)
            fits = free & (gap >= low) & (gap < high) & (groups != groups[first])
            seconds = np.flatnonzero(fits & suits(first))
            if len(seconds):
                return int(first), int(rng.choice(seconds))
        return None

    rounds: list[tuple[int, int, str]] = []
    is_small = len(target) < _SMALL_DECK  # then a game may run out of pairs, and end early
    for wanted in LEVELS[settings.level]:
        # A small deck may lack the wanted gaps. A mixed game can take others in their place.
        for band in dict.fromkeys([wanted, *BANDS]) if settings.level == "mixed" else [wanted]:
            if pair := draw(band):
                break
        else:
            if is_small and len(rounds) >= _FEWEST_ROUNDS:
                break
            raise WhichNewerError(
                "There are too few such pairs for a game. Try another field, difficulty or deck."
            )
        free[list(pair)] = False
        left, right = pair if rng.random() < 0.5 else pair[::-1]
        rounds.append((left, right, band))
    return rounds
