"""The decks that a game can draw from: the readable texts, all of them, or pairs with a twist.

A twisted pair has to qualify by its openings and by its keywords, so that the twist holds, and a
seed deals the same texts, whichever of the two is shown.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..run import BLEND, Run
from .ease import EASE

SURE = 0.75
PLAIN, ALL = "plain", "all"
LABELS = {
    PLAIN: "Easy to read",
    ALL: "Anything",
    "fooled": "The model is sure and wrong",
    "split": "The model's parts disagree",
}
_PLAIN_SHARE, _FEWEST_PLAIN = 0.2, 200
Partners = Callable[[int], NDArray[np.bool_]]
"""For a position in the deck, which texts it may be paired with."""


def themes(run: Run) -> list[str]:
    """Those of this run. New games draw from the first."""
    return [theme for theme in LABELS if theme != PLAIN or (run.folder / EASE).exists()]


def is_twisted(theme: str) -> bool:
    """Whether its pairs are picked by the model's answers."""
    return theme not in (PLAIN, ALL)


def members(run: Run, theme: str) -> NDArray[np.bool_]:
    """Which of the deck's texts a theme draws from."""
    if theme != PLAIN:
        return np.ones(len(run.deck), bool)
    ease = run.source.read(EASE).set_index("id")["ease"].reindex(run.deck["id"])
    most = max(_FEWEST_PLAIN, _PLAIN_SHARE * len(ease))
    return (ease.rank(method="first", ascending=False) <= most).to_numpy()


def by_opening(run: Run) -> pd.DataFrame:
    """The deck's texts, with the guesses from their openings and not from their keywords."""
    return run.predictions.set_index("id").loc[run.deck["id"]]


def partners(run: Run, theme: str) -> Partners:
    if not is_twisted(theme):
        inside = members(run, theme)
        return lambda paper: inside & inside[paper]
    target, tables = run.deck["target"].to_numpy(), (by_opening(run), run.deck)
    blends = [table[BLEND].to_numpy() for table in tables]
    daters = [table[run.daters].to_numpy() for table in tables]

    def fooled(paper: int) -> NDArray[np.bool_]:
        wrong = []
        for guesses, odds in zip(blends, (run.odds, run.keyword_odds), strict=True):
            newer = odds.probability(guesses[paper], guesses)
            wrong.append(np.where(target > target[paper], 1 - newer, newer) >= SURE)
        return wrong[0] & wrong[1]

    def split(paper: int) -> NDArray[np.bool_]:
        one, other = ((g > g[paper]).any(1) & (g < g[paper]).any(1) for g in daters)
        return one & other

    return {"fooled": fooled, "split": split}[theme]
