"""The held-out texts as a run keeps them for its quiz."""

import pandas as pd

from ..corpus.keywords import index_terms
from ..corpus.sentences import opening, shortened
from ..corpus.text import fingerprint, hints_at_date
from ..quiz.deck import choose_deck, is_playable, keyword_text
from ..scale import Scale

_FEWEST_KEYWORDS = 6
_LONGEST_CARD = 1200


def held_out_and_cards(
    papers: pd.DataFrame, scale: Scale, is_remote: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The held-out papers; and the deck and all of `tune` again, as the cards that a run holds.

    A remote source has keyword cards. The others' texts are cut to fit a card.
    """
    held_out = papers[papers["split"].isin(["tune", "test"])].copy()
    source = "abstract" if is_remote else "opening"
    background = papers[source][papers["split"] == "train"].tolist()
    terms = index_terms(held_out[source].tolist(), background)
    held_out["keywords"] = pd.Series(terms, held_out.index)
    held_out["text"] = [shortened(text, _LONGEST_CARD) for text in held_out["opening"]]
    test = held_out.query("split == 'test'")
    if not is_remote:
        fair = ~(test["text"].map(hints_at_date) & scale.is_date)
    else:
        fair = test["opening"].map(is_playable) & (test["keywords"].map(len) >= _FEWEST_KEYWORDS)
    cards = pd.concat([choose_deck(test[fair]), held_out.query("split == 'tune'")])
    if not is_remote:
        cards["opening"] = cards["text"]
    else:
        cards["opening"] = [opening(keyword_text(keywords)) for keywords in cards["keywords"]]
    cards["fingerprint"] = cards["opening"].map(fingerprint)
    return held_out, cards
