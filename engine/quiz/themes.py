"""Decks with a twist: only pairs on which the models behave in a certain way.

A pair has to qualify by its openings and by its keywords, so that the twist holds, and a seed deals
the same papers, whichever of the two is shown.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..run import BLEND, Run

SURE = 0.75
THEMES = {
    "all": "All pairs",
    "fooled": "The model is sure and wrong",
    "split": "The daters disagree",
}
Partners = Callable[[int], NDArray[np.bool_]]
"""For a position in the deck, which papers it may be paired with."""


def partners(run: Run, theme: str) -> Partners:
    target = run.deck["target"].to_numpy()
    by_opening = run.predictions.set_index("id").loc[run.deck["id"]]

    def fooled(paper: int) -> NDArray[np.bool_]:
        wrong = []
        for table, odds in ((by_opening, run.odds), (run.deck, run.keyword_odds)):
            guesses = table[BLEND].to_numpy()
            newer = odds.probability(guesses[paper], guesses)
            wrong.append(np.where(target > target[paper], 1 - newer, newer) >= SURE)
        return wrong[0] & wrong[1]

    def split(paper: int) -> NDArray[np.bool_]:
        def disagree(table: pd.DataFrame) -> NDArray[np.bool_]:
            guesses = table[run.daters].to_numpy()
            return (guesses > guesses[paper]).any(1) & (guesses < guesses[paper]).any(1)

        return disagree(by_opening) & disagree(run.deck)

    return {"all": lambda _: np.ones(len(target), bool), "fooled": fooled, "split": split}[theme]
