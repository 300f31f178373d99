"""Fit the quiz's weaker opponents."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from ..quiz.opponents import DATER, GUESSES, NAMES
from ..run.folders import OPPONENTS
from ..storage import silent
from .every_document import cards_of
from .fitting import Fitted, fit_stage
from .folds import Fold
from .recipes import RECIPES

_LEAD = 2  # how many times as much the run's own model has read, at least


def opponent_files(
    rows: pd.DataFrame, deck: pd.DataFrame, folds: Sequence[Fold]
) -> dict[str, pd.DataFrame | Path]:
    """Fit the quick recipe's ridge on the first few of the shuffled `train` texts.

    It guesses `test` and the deck. For a card of `train`, it is fitted without the card's fold.
    """
    train = rows.query("split == 'train'").sample(frac=1, random_state=0)
    unread = rows.query("split == 'test'")
    if "document" in rows:
        unread = pd.concat([unread, deck.query("split != 'train'")])
        unread = unread.drop_duplicates("id", keep="last")
    guesses, files = dict[str, "pd.Series[float]"](), dict[str, pd.DataFrame | Path]()
    for count in (count for count in NAMES if _LEAD * count <= len(train)):
        try:
            fitted = _fitted(train[:count])
            parts = [_guesses(fitted, unread)]
            for fold in folds:
                if len(cards := cards_of(fold, deck)):
                    others = train[~train["group"].isin(fold.groups)]
                    parts.append(_guesses(_fitted(others[:count]), cards))
        except WhichNewerError:  # so few texts share nothing to learn from
            continue
        guesses[str(count)] = pd.concat(parts)
        files |= {f"{OPPONENTS}/{count}/{file.name}": file for file in fitted.fit.weights.iterdir()}
    if files:
        files[GUESSES] = pd.DataFrame(guesses).reset_index()
    return files


def _fitted(rows: pd.DataFrame) -> Fitted:
    return fit_stage("", RECIPES["quick"].stage(DATER), rows, silent)


def _guesses(fitted: Fitted, rows: pd.DataFrame) -> "pd.Series[float]":
    return pd.Series(fitted.predict(rows, ""), rows["id"], "float32")
