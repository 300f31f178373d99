"""A game draws from one of these decks: the readable texts, all of them, or pairs with a twist.

A twisted pair has to qualify by its openings and by its keywords. So the twist holds, and a seed
deals the same texts, whichever of the two is shown. A twisted deck's name carries its edition:
`fooled` is the first, and `fooled-v2` is that of the next weights.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..run import Run
from .deck import READABLE_TEXTS, in_reserve
from .ease import EASE
from .editions import Edition, editions
from .remembering import once_per_run

SURE = 0.75
READABLE, PLAIN, ALL, FOOLED, SPLIT = "readable", "plain", "all", "fooled", "split"
EASY = (READABLE, PLAIN)
_LABELS = {
    READABLE: "Easy to read",
    PLAIN: "Easy to read",
    ALL: "Anything",
    FOOLED: "The model is sure and wrong",
    SPLIT: "The model's parts disagree",
}
_EARLIER_LABELS = {
    FOOLED: "An earlier model was sure and wrong",
    SPLIT: "An earlier model's parts disagreed",
}
_PLAIN_SHARE, _FEWEST_PLAIN = 0.2, 200
Partners = Callable[[int], NDArray[np.bool_]]
"""For a position in the deck, this tells which texts it may be paired with."""


def themes(run: Run) -> list[str]:
    """List every deck that a link may name. The first has the texts that are easiest to read."""
    found = []
    if _ease(run) is not None:
        found.append(PLAIN)
    if in_reserve(run.deck).any():
        found.append(READABLE)
    found.append(ALL)
    if run.daters:
        for number in range(1, len(editions(run)) + 1):
            found += [_named(FOOLED, number), _named(SPLIT, number)]
    return found


def offered(run: Run) -> list[str]:
    """List the decks of new games, the usual one first. The others only serve earlier links."""
    found = [theme for theme in themes(run) if not is_earlier(run, theme)]
    if READABLE in found:
        found.remove(PLAIN)
    return found


def present(run: Run, theme: str) -> str:
    """Name the edition of a deck that a new game draws from."""
    return _named(_twist(theme), len(editions(run))) if is_twisted(theme) else theme


def is_twisted(theme: str) -> bool:
    """Tell whether a deck's pairs are picked by the model's answers."""
    return theme not in (*EASY, ALL)


def is_earlier(run: Run, theme: str) -> bool:
    """Tell whether a deck's pairs were picked by weights that the run no longer has."""
    return theme != present(run, theme)


def label(run: Run, theme: str) -> str:
    labels = _EARLIER_LABELS if is_earlier(run, theme) else _LABELS
    return labels[_twist(theme)]


def members(run: Run, theme: str) -> NDArray[np.bool_]:
    """Mark the texts of `run.deck` that a theme draws from."""
    is_usual, ease = ~in_reserve(run.deck), _ease(run)
    if ease is None or theme not in EASY:
        return is_usual
    most: float = READABLE_TEXTS
    if theme == PLAIN:
        ease, most = ease.where(is_usual), max(_FEWEST_PLAIN, _PLAIN_SHARE * is_usual.sum())
    return (ease.rank(method="first", ascending=False) <= most).to_numpy()


def partners(run: Run, theme: str) -> Partners:
    if not is_twisted(theme):
        inside = members(run, theme)
        return lambda text: inside & inside[text]
    edition = editions(run)[int(theme.partition("-v")[2] or 1) - 1]
    is_usual = ~in_reserve(run.deck)
    target = run.deck["target"].to_numpy()[is_usual]

    def suits(text: int) -> NDArray[np.bool_]:
        found = np.zeros(len(is_usual), bool)
        is_fooled = _twist(theme) == FOOLED
        found[is_usual] = _fooled(edition, target, text) if is_fooled else _split(edition, text)
        return found

    return suits


def _fooled(edition: Edition, target: NDArray[np.float64], text: int) -> NDArray[np.bool_]:
    """Mark the texts with which the blend is sure of the wrong order."""
    wrong = []
    for guesses, odds in zip(edition.blends, edition.odds, strict=True):
        newer = odds.probability(guesses[text], guesses)
        wrong.append(np.where(target > target[text], 1 - newer, newer) >= SURE)
    return wrong[0] & wrong[1]


def _split(edition: Edition, text: int) -> NDArray[np.bool_]:
    """Mark the texts that one dater takes for newer than this text, and another for older."""
    disagree = [
        (guesses > guesses[text]).any(1) & (guesses < guesses[text]).any(1)
        for guesses in edition.daters
    ]
    return disagree[0] & disagree[1]


def _named(twist: str, edition: int) -> str:
    return twist if edition == 1 else f"{twist}-v{edition}"


def _twist(theme: str) -> str:
    return theme.partition("-")[0]


@once_per_run
def _ease(run: Run) -> "pd.Series[float] | None":
    if not (run.folder / EASE).exists():
        return None
    return run.source.read(EASE).set_index("id")["ease"].reindex(run.deck["id"])
