"""Name the training texts that a text reads like, as reasons for its guess."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import numpy as np
import pandas as pd

from ..corpus.text import fingerprint
from ..daters.ensemble import Ensemble, members_of

if TYPE_CHECKING:
    from ..daters.base import Dater
    from ..daters.lookalikes.dater import LookalikesDater

CARD_LOOKALIKES = "lookalikes.parquet"
FOR_A_CARD = 3
_AROUND_A_PHRASE = " .,;:!?\"'“”"
_SENTENCE_END = re.compile(r"(?<=[a-z]{3})[.?!] (?=[A-Z])")


@dataclass(frozen=True)
class Lookalike:
    row: "pd.Series"
    """The row has the `id` and the `target`, and any `date`, `category`, `caption` and `link`."""
    share: float
    """The share is the training text's part in the guess of the dater `lookalikes`."""
    phrases: list[str]
    """The training text shares these phrases with the text at hand. The rarest comes first."""


class CardLookalikes:
    """The lookalikes of a deck's cards are found in training, so that a game never loads the index.

    The table names a phrase by its place in the card, and so holds no text.
    """

    def __init__(self, table: pd.DataFrame | None = None) -> None:
        self._table = pd.DataFrame({"card": []}) if table is None else table

    def of(self, text: str) -> list[Lookalike]:
        """List a card's lookalikes, the weightiest first. Any other text has none."""
        rows = self._table[self._table["card"] == fingerprint(text)]
        return [
            Lookalike(row, float(row["share"]), phrases(text, row["spans"]))
            for _, row in rows.iterrows()
        ]


def card_table(dater: "Dater | Ensemble", cards: Iterable[str]) -> pd.DataFrame:
    """Find the texts that weigh most in the guess for each card, for `CardLookalikes`."""
    searcher = _searcher(dater)
    found = []
    for text in dict.fromkeys(cards):
        nearest = searcher.nearest(text, searcher.count).nlargest(FOR_A_CARD, "share")
        found.append(nearest.assign(card=fingerprint(text)))
    table = pd.concat(found, ignore_index=True).drop(columns="similarity")
    return table.assign(share=table["share"].round(3))


def nearest(dater: "Dater | Ensemble", text: str, count: int) -> pd.DataFrame:
    """List the training texts most like a text, each with the phrases that they have `shared`."""
    found = _searcher(dater).nearest(text, count)
    shared = [phrases(text, spans) for spans in found["spans"]]
    return found.drop(columns="spans").assign(shared=pd.Series(shared, dtype=object))


def phrases(text: str, spans: Iterable[Sequence[int] | np.ndarray]) -> list[str]:
    """Cut these runs of words out of a text, each phrase once.

    Of a run that crosses the end of a sentence, the longest piece is kept.
    """
    words = text.split()
    pieces = (_SENTENCE_END.split(" ".join(words[start:end])) for start, end in spans)
    cut = (max(each, key=len).strip(_AROUND_A_PHRASE) for each in pieces)
    return list(dict.fromkeys(cut))


def _searcher(dater: "Dater | Ensemble") -> "LookalikesDater":
    """Let the first member speak for an ensemble."""
    return cast("LookalikesDater", members_of(dater)[0])
