"""Make a deck with cards from every document, each guessed by a fit that has not read its document.

The run's own fits guess the cards of `tune` and `test`. A card of `train` is guessed by the fold
that left its group out. A run does not keep the folds' weights. To explain such a guess, it keeps
each word's part in it.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .deck import deck_of_documents
from .folds import Fold
from .planning import Fits
from .preparing import Prepared


def guessed_deck(corpus: Prepared, fits: Fits, folds: Sequence[Fold]) -> pd.DataFrame:
    """Draw the deck, and give it a column for each dater. Without folds, `train` has no cards."""
    rows = corpus.rows
    is_guessed = rows["split"].isin(["tune", "test"])
    for fold in folds:
        is_guessed |= rows["group"].isin(fold.groups) & (rows["split"] == "train")
    deck = deck_of_documents(rows[is_guessed], rows, corpus.scale)
    parts = [(deck[deck["split"] != "train"], {name: fit.predict for name, fit in fits.items()})]
    for fold in folds:
        parts.append((cards_of(fold, deck), {name: fit.predict for name, fit in fold.fits.items()}))
    for cards, guessers in parts:
        if cards.empty:
            continue
        for name, guess in guessers.items():
            deck.loc[cards.index, name] = corpus.scale.within(guess(cards, "cards"))
    return deck


def cards_of(fold: Fold, deck: pd.DataFrame) -> pd.DataFrame:
    """Give the cards that a fold's fits must guess, because the run's own have read them."""
    return deck[deck["group"].isin(fold.groups) & (deck["split"] == "train")]


def word_parts(deck: pd.DataFrame, folds: Sequence[Fold]) -> pd.DataFrame:
    """Give each card of `train` a list for each dater: its words' parts, which sum to the guess."""
    tables = []
    for fold in folds:
        if len(cards := cards_of(fold, deck)):
            table = cards[["id"]].copy()
            for name, fitted in fold.fits.items():
                dater = fitted.fit.saved
                start, hints = dater.predict([""])[0], dater.hints(cards["opening"].tolist())
                parts = [np.asarray(each + start / len(each), np.float32) for each in hints]
                table[name] = pd.Series(parts, cards.index, object)
            tables.append(table)
    return pd.concat(tables) if tables else deck[["id"]].iloc[:0]
