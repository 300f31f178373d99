"""Decide which texts the quiz may show.

A run's deck is a random sample of its fair cards. Where many texts are hard to read, a reserve of
easy ones follows it in the same table, so that the daily games need not repeat themselves.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpus.text import fingerprint, hints_at_date, is_withdrawal
from .ease import ease_table

if TYPE_CHECKING:
    from ..run import Run

DECK_SIZE = 2000
DECK_SEED = 0
READABLE_TEXTS = 2000
RESERVE = "reserve"
_FEWEST_IN_FIELD = 100
_SHORTEST_CARD, _LONGEST_CARD = 40, 700  # characters


def is_playable(opening: str) -> bool:
    """Tell whether an opening makes a fair card, and one that fits a screen."""
    fits = _SHORTEST_CARD <= len(opening) <= _LONGEST_CARD
    return fits and not (hints_at_date(opening) or is_withdrawal(opening))


def keyword_text(keywords: Iterable[str]) -> str:
    """Give the text that the daters read of a keyword card."""
    return ", ".join(keywords)


def choose_deck(rows: pd.DataFrame) -> pd.DataFrame:
    """Draw a random sample of fair cards, topped up so that a small field fills a game."""
    rows = rows.drop_duplicates("fingerprint").sample(frac=1, random_state=DECK_SEED)
    spare = rows.groupby("field").cumcount() >= _FEWEST_IN_FIELD
    return rows.loc[spare.sort_values(kind="stable").index[:DECK_SIZE]].sort_values("id")


def with_reserve(deck: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Append to a deck the easiest of the fair cards in `rows`, if there are many."""
    rows = rows.drop_duplicates("fingerprint").sort_values("id")
    if len(rows) < 2 * READABLE_TEXTS:
        return deck
    ease = ease_table(rows["id"], rows["text"])["ease"]
    easiest = rows[(ease.rank(method="first", ascending=False) <= READABLE_TEXTS).to_numpy()]
    reserve = easiest[~easiest["id"].isin(deck["id"])]
    return pd.concat([deck.assign(**{RESERVE: False}), reserve.assign(**{RESERVE: True})])


def in_reserve(deck: pd.DataFrame) -> NDArray[np.bool_]:
    return deck[RESERVE].to_numpy(bool) if RESERVE in deck else np.zeros(len(deck), bool)


def deck_key(deck: pd.DataFrame) -> str:
    """Give the key under which a deck's games are saved. New weights or a reserve keep it."""
    deck = deck[~in_reserve(deck)]
    return fingerprint(f"{deck['id'].tolist()} {deck['target'].round(3).tolist()}")


def by_opening(run: "Run") -> pd.DataFrame:
    """Give the deck's texts by id, with the guesses from their openings and not their keywords."""
    if not run.source.is_remote and not run.deck["id"].isin(run.predictions["id"]).all():
        return run.deck.set_index("id")  # it holds texts of `train`, and shows their openings
    return run.predictions.set_index("id").loc[run.deck["id"]]
