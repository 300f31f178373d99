"""Which papers the quiz may show."""

import re
from collections.abc import Iterable

import pandas as pd

from ..corpus.fields import field
from ..corpus.text import hints_at_date

DECK_SIZE = 2000
DECK_SEED = 0
_FEWEST_IN_FIELD = 100
_FEWEST_KEYWORDS = 6
_WITHDRAWN = re.compile(r"\b(?:been|is|was|paper) withdrawn\b|^withdrawn\b", re.IGNORECASE)


def is_playable(opening: str) -> bool:
    """Whether an opening makes a fair card, and one that fits a screen."""
    return 40 <= len(opening) <= 700 and not (hints_at_date(opening) or _WITHDRAWN.search(opening))


def keyword_text(keywords: Iterable[str]) -> str:
    """What the daters read of a keyword card."""
    return ", ".join(keywords)


def choose_deck(test_papers: pd.DataFrame) -> pd.DataFrame:
    """A random sample of the playable papers, topped up so that a small field fills a game."""
    playable = test_papers["opening"].map(is_playable)
    papers = test_papers[playable & (test_papers["keywords"].map(len) >= _FEWEST_KEYWORDS)]
    papers = papers.drop_duplicates("fingerprint").sample(frac=1, random_state=DECK_SEED)
    spare = papers.groupby(papers["categories"].map(field)).cumcount() >= _FEWEST_IN_FIELD
    return papers.loc[spare.sort_values(kind="stable").index[:DECK_SIZE]].sort_values("id")
