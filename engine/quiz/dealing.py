"""Dealing a game's pairs. The same settings and deck always give the same game."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.pairs import ROUNDING

ROUNDS = 10
BANDS = {"easy": (6, np.inf), "medium": (3, 6), "hard": (1, 3)}
"""From and below which gap, in multiples of the run's smallest."""
LEVELS = {"mixed": ["easy"] * 3 + ["medium"] * 4 + ["hard"] * 3} | {
    band: [band] * ROUNDS for band in BANDS
}
ALL_FIELDS = "All fields"


@dataclass(frozen=True)
class Settings:
    seed: str
    level: str = "mixed"
    field: str = ALL_FIELDS

    def generator(self) -> np.random.Generator:
        digest = hashlib.sha256(f"{self.seed}/{self.level}/{self.field}".encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def daily() -> Settings:
    """One game for everybody, from midnight to midnight UTC."""
    return Settings(datetime.now(UTC).date().isoformat())


def gap_range(band: str, min_gap: float) -> tuple[float, float]:
    low, high = BANDS[band]
    return low * min_gap, high * min_gap


def deal(
    deck: pd.DataFrame, level: str, field: str, min_gap: float, rng: np.random.Generator
) -> list[tuple[int, int, str]]:
    """For each round, the deck positions of the left and the right paper, and the gap's band."""
    target = deck["target"].to_numpy()
    free = (deck["field"] == field).to_numpy() | (field == ALL_FIELDS)
    rounds = []
    for wanted in LEVELS[level]:
        # A small deck may lack the wanted gaps. A mixed game can take others in their place.
        for band in [wanted, *BANDS] if level == "mixed" else [wanted]:
            if pair := _draw(target, free, gap_range(band, min_gap), rng):
                break
        else:
            raise WhichNewerError(
                f"The deck has too few papers for {ROUNDS} {level} rounds in {field.lower()}. "
                "Try another field or difficulty."
            )
        free[list(pair)] = False
        left, right = pair if rng.random() < 0.5 else pair[::-1]
        rounds.append((left, right, band))
    return rounds


def _draw(
    target: np.ndarray, free: np.ndarray, gaps: tuple[float, float], rng: np.random.Generator
) -> tuple[int, int] | None:
    for first in rng.permutation(np.flatnonzero(free)):
        gap = np.abs(target - target[first]) + ROUNDING
        partners = np.flatnonzero(free & (gap >= gaps[0]) & (gap < gaps[1]))
        if len(partners):
            return int(first), int(rng.choice(partners))
    return None
