"""The held-out texts as a run keeps them for its quiz."""

import pandas as pd

from ..corpus.keywords import index_terms
from ..corpus.sentences import opening, shortened
from ..corpus.text import fingerprint
from ..corpus.years import blank_years
from ..quiz.deck import choose_deck, is_playable, keyword_text, with_reserve
from ..scale import Scale

_FEWEST_KEYWORDS = 6
_FEWEST_CARDS = 20
_LONGEST_CARD = 1200


def held_out_and_cards(
    rows: pd.DataFrame, scale: Scale, is_remote: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The held-out texts; and the deck and all of `tune` again, as the cards that a run holds.

    A remote source has keyword cards. The others' texts are cut to fit a card, and one that names
    a year stays out of the deck; where too few would be left, the years are blanked out instead.
    """
    held_out = rows[rows["split"].isin(["tune", "test"])].copy()
    source = "abstract" if is_remote else "opening"
    background = rows[source][rows["split"] == "train"].tolist()
    terms = index_terms(held_out[source].tolist(), background)
    held_out["keywords"] = pd.Series(terms, held_out.index)
    held_out["text"] = [shortened(text, _LONGEST_CARD) for text in held_out["opening"]]
    test = held_out.query("split == 'test'")
    if is_remote:
        test = test[
            test["opening"].map(is_playable) & (test["keywords"].map(len) >= _FEWEST_KEYWORDS)
        ]
    elif scale.is_date:
        known = rows["target"].min(), rows["target"].max()
        blanked = held_out["text"].map(lambda text: blank_years(text, *known))
        is_fair = (blanked == held_out["text"])[test.index]
        if is_fair.mean() < 0.5 or is_fair.sum() < _FEWEST_CARDS:
            held_out["text"] = blanked
            test = held_out.loc[test.index]
        else:
            test = test[is_fair]
    deck = with_reserve(choose_deck(test), test) if is_remote else choose_deck(test)
    cards = pd.concat([deck, held_out.query("split == 'tune'")])
    keyword_cards = [opening(keyword_text(keywords)) for keywords in cards["keywords"]]
    cards["opening"] = keyword_cards if is_remote else cards["text"]
    cards["fingerprint"] = cards["opening"].map(fingerprint)
    return held_out, cards
