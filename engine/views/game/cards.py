"""Cut a card's text into the pieces that can each have a tint."""

from html import unescape

from ...quiz.cards import Card
from ...quiz.tex import unbreakable
from ..typesetting import as_html, dashed, without_tex
from . import view


def pieces(card: Card) -> list[str]:
    """Cut a card into its keywords or its words. A formula is one piece."""
    if not card.opening:
        return list(card.keywords)
    return unbreakable(card.source or "") if card.has_tex else card.opening.split()


def key_of(place_in_deck: int, is_keywords: bool) -> str:
    return f"{place_in_deck}k" if is_keywords else str(place_in_deck)


def shown(card: Card, place_in_deck: int) -> view.Card:
    """Give a card's text and truth as the browser shows them."""
    words, markup = pieces(card), {}
    if card.opening and card.has_tex:
        for place, piece in enumerate(words):
            if "<math" in (typeset := as_html(piece)):
                words[place], markup[str(place)] = without_tex(piece), typeset
            else:
                words[place] = unescape(typeset)
    elif card.opening:
        words = list(map(dashed, words))
    return view.Card(
        key_of(place_in_deck, not card.opening),
        words,
        card.when,
        float(card.target),
        markup,
        is_keywords=not card.opening,
        field_name=card.field if card.category else "",
        caption=card.citation.caption,
        address=card.citation.link,
    )
