"""Deal a game's pairs. The same settings and deck always give the same game."""

import hashlib
import secrets
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import WhichNewerError
from ..evaluation.pairs import slack
from ..run import Run
from ..scale import Scale
from . import themes
from .daily import day_of, shelf

ROUNDS = 10
_SMALL_DECK, _FEWEST_ROUNDS = 60, 3
_TRIES_ON_A_SHELF = 30
BANDS = ("easy", "medium", "hard")
LEVELS = {"mixed": ["easy"] * 3 + ["medium"] * 4 + ["hard"] * 3} | {
    band: [band] * ROUNDS for band in BANDS
}
ALL_FIELDS = "All fields"
Pair = tuple[int, int, str]
"""A pair is the places in the deck of the left and the right text, and the band of their gap."""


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


def gap_range(band: str, scale: Scale) -> tuple[float, float]:
    """Give the smallest gap of a band, and the gap at which the next band starts."""
    medium, easy = scale.levels
    low, high = {"easy": (easy, np.inf), "medium": (medium, easy), "hard": (1, medium)}[band]
    return round(low * scale.min_gap, 9), round(high * scale.min_gap, 9)


def deal(run: Run, settings: Settings, rng: np.random.Generator) -> list[Pair]:
    """Deal ten pairs. A small deck may run out of pairs sooner, and then gives fewer."""
    # `plain` draws first from the whole deck, as it did when its links were made.
    free = themes.members(run, themes.ALL if settings.deck == themes.PLAIN else settings.deck)
    if settings.field != ALL_FIELDS:
        free = free & (run.deck["field"] == settings.field).to_numpy()
    drawer, bands = _Drawer(run, settings.deck, rng), LEVELS[settings.level]
    is_mixed = settings.level == "mixed"
    if (day := day_of(settings.seed)) and is_mixed:
        pairs = _from_a_shelf(drawer, free & shelf(run, settings.deck, day))
        if len(pairs) == ROUNDS:
            return pairs
    pairs = drawer.pairs(bands, free, may_swap_bands=is_mixed)
    is_small = len(run.deck) < _SMALL_DECK or not run.has_model
    if len(pairs) < (_FEWEST_ROUNDS if is_small else ROUNDS):
        raise WhichNewerError(
            "There are too few such pairs for a game. Try another field, difficulty or deck."
        )
    return pairs


class _Drawer:
    """A drawer draws pairs of one theme from the deck."""

    def __init__(self, run: Run, theme: str, rng: np.random.Generator) -> None:
        self._scale, self._rng, self._suits = run.scale, rng, themes.partners(run, theme)
        self._target = run.deck["target"].to_numpy()
        self._groups = run.deck["group"].factorize()[0]

    def pairs(self, bands: list[str], free: NDArray[np.bool_], may_swap_bands: bool) -> list[Pair]:
        """Draw a pair for each band from the `free` texts, until one cannot be found."""
        free, found = free.copy(), []
        for wanted in bands:
            for band in dict.fromkeys([wanted, *BANDS]) if may_swap_bands else [wanted]:
                if pair := self._pair(band, free):
                    break
            else:
                break
            free[list(pair)] = False
            left, right = pair if self._rng.random() < 0.5 else pair[::-1]
            found.append((left, right, band))
        return found

    def _pair(self, band: str, free: NDArray[np.bool_]) -> tuple[int, int] | None:
        low, high = gap_range(band, self._scale)
        for first in self._rng.permutation(np.flatnonzero(free)):
            gap = np.abs(self._target - self._target[first]) + slack(self._scale.min_gap)
            fits = free & (gap >= low) & (gap < high) & (self._groups != self._groups[first])
            seconds = np.flatnonzero(fits & self._suits(first))
            if len(seconds):
                return int(first), int(self._rng.choice(seconds))
        return None


def _from_a_shelf(drawer: _Drawer, texts: NDArray[np.bool_]) -> list[Pair]:
    """Draw a daily game. It uses nearly all of a shelf, so it is drawn anew if its last pairs fail.

    The hard pairs are drawn first, as they are the scarcest.
    """
    wanted, best = LEVELS["mixed"], list[Pair]()

    def merit(pairs: list[Pair]) -> tuple[int, int]:
        return len(pairs), sum(pair[2] == band for pair, band in zip(pairs, wanted, strict=False))

    for _ in range(_TRIES_ON_A_SHELF):
        pairs = drawer.pairs(wanted[::-1], texts, may_swap_bands=True)
        best = max(best, sorted(pairs, key=lambda pair: BANDS.index(pair[2])), key=merit)
        if merit(best) == (ROUNDS, ROUNDS):
            break
    return best
