"""Which texts the quiz may show."""

from collections.abc import Iterable

import pandas as pd

from ..corpus.text import fingerprint, hints_at_date, is_withdrawal

DECK_SIZE = 2000
DECK_SEED = 0
_FEWEST_IN_FIELD = 100


def is_playable(opening: str) -> bool:
    """Whether an opening makes a fair card, and one that fits a screen."""
    return 40 <= len(opening) <= 700 and not (hints_at_date(opening) or is_withdrawal(opening))


def keyword_text(keywords: Iterable[str]) -> str:
    """What the daters read of a keyword card."""
    return ", ".join(keywords)


def choose_deck(rows: pd.DataFrame) -> pd.DataFrame:
    """A random sample of fair cards, topped up so that a small field fills a game."""
    rows = rows.drop_duplicates("fingerprint").sample(frac=1, random_state=DECK_SEED)
    spare = rows.groupby("field").cumcount() >= _FEWEST_IN_FIELD
    return rows.loc[spare.sort_values(kind="stable").index[:DECK_SIZE]].sort_values("id")


def deck_key(deck: pd.DataFrame) -> str:
    """What a saved game belongs to. New weights leave it as it is."""
    return fingerprint(f"{deck['id'].tolist()} {deck['target'].round(3).tolist()}")
