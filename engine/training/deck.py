"""Choose the texts that a run's quiz shows, and cut them to fit a card."""

import pandas as pd

from ..corpus.keywords import index_terms
from ..corpus.sentences import opening, shortened
from ..corpus.text import fingerprint
from ..corpus.years import blank_years
from ..quiz.deck import DECK_SEED, DECK_SIZE, choose_deck, is_playable, keyword_text, with_reserve
from ..scale import Scale

_FEWEST_KEYWORDS = 6
_FEWEST_CARDS = 20
_LONGEST_CARD = 1200


def held_out_and_cards(
    rows: pd.DataFrame, scale: Scale, is_remote: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the held-out texts, and the cards: a deck from `test`, followed by all of `tune`.

    A remote source's cards are keywords. Any other text is cut to fit a card, and stays out of the
    deck if it names a year. Where too few would be left, the years are blanked out instead.
    """
    held_out = _as_cards(rows[rows["split"].isin(["tune", "test"])], rows, is_remote)
    test = held_out.query("split == 'test'")
    if is_remote:
        has_keywords = test["keywords"].map(len) >= _FEWEST_KEYWORDS
        test = test[test["opening"].map(is_playable) & has_keywords]
    elif scale.is_date:
        blanked = _without_years(held_out["text"], rows)
        is_fair = (blanked == held_out["text"])[test.index]
        if _are_enough(is_fair):
            test = test[is_fair]
        else:
            held_out["text"] = blanked
            test = held_out.loc[test.index]
    deck = with_reserve(choose_deck(test), test) if is_remote else choose_deck(test)
    cards = pd.concat([deck, held_out.query("split == 'tune'")])
    keyword_cards = [opening(keyword_text(keywords)) for keywords in cards["keywords"]]
    return held_out, _showing(cards, keyword_cards if is_remote else cards["text"].tolist())


def deck_of_documents(passages: pd.DataFrame, rows: pd.DataFrame, scale: Scale) -> pd.DataFrame:
    """Draw a deck from these `passages` of the corpus `rows`, taking from each document in turn.

    A passage that names a year stays out. But if that leaves too few, or none of its document, the
    year is blanked out instead.
    """
    passages = passages.sample(frac=1, random_state=DECK_SEED)
    whole = passages["opening"].map(lambda text: shortened(text, _LONGEST_CARD))
    texts = _without_years(whole, rows) if scale.is_date else whole
    if _are_enough(is_fair := texts == whole):
        has_no_other = ~is_fair.groupby(passages["document"]).transform("any")
        passages = passages[is_fair | has_no_other]
    turn = passages.groupby("document").cumcount()
    chosen = passages.loc[turn.sort_values(kind="stable").index[:DECK_SIZE]]
    deck = _as_cards(chosen, rows, is_remote=False).assign(text=texts)
    return _showing(deck, deck["text"].tolist()).drop_duplicates("fingerprint").sort_values("id")


def _as_cards(chosen: pd.DataFrame, rows: pd.DataFrame, is_remote: bool) -> pd.DataFrame:
    """Give some of a corpus's rows their `keywords`, and a `text` that fits a card."""
    column = "abstract" if is_remote else "opening"
    terms = index_terms(chosen[column].tolist(), rows[column][rows["split"] == "train"].tolist())
    texts = [shortened(text, _LONGEST_CARD) for text in chosen["opening"]]
    return chosen.assign(keywords=pd.Series(terms, chosen.index), text=texts)


def _without_years(texts: "pd.Series[str]", rows: pd.DataFrame) -> "pd.Series[str]":
    first, last = rows["target"].min(), rows["target"].max()
    return texts.map(lambda text: blank_years(text, first, last))


def _are_enough(is_fair: "pd.Series[bool]") -> bool:
    return bool(is_fair.mean() >= 0.5 and is_fair.sum() >= _FEWEST_CARDS)


def _showing(cards: pd.DataFrame, shown: list[str]) -> pd.DataFrame:
    """Make what a card shows the text that the daters read."""
    return cards.assign(opening=shown, fingerprint=[fingerprint(text) for text in shown])
