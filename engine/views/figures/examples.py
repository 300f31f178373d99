"""Pick real texts for the figures.

All are from the deck, so a site shows only texts of its cards.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from ...quiz.cards import Card, card, dated_cards, openings
from ...quiz.deck import is_playable
from ...quiz.themes import members, themes
from ...run import Run
from ..markdown.findings import Lacking
from ..markdown.voice import Voice
from ..typesetting import dashed, without_tex
from .view import Text

_CANDIDATES, _FEWEST = 80, 12
_COMFORTABLE = 150, 330  # characters


def candidates(run: Run) -> pd.DataFrame:
    """List rows of the deck to choose from. They are easy to read, if the run knows which are."""
    if not run.has_texts:
        raise Lacking("the run has no texts")
    easy = run.deck[members(run, themes(run)[0]) & run.deck.index.isin(run.unread_cards.index)]
    return easy.sample(
        min(_CANDIDATES * (1 if run.source.is_remote else 3), len(easy)), random_state=0
    )


def readable(run: Run) -> list[Card]:
    """List cards that are short and have no TeX, or keyword cards if too few texts are at hand."""
    rows = candidates(run)
    return _readable(run, tuple(at_hand(run, rows["id"].tolist())))


@lru_cache(2)
def _readable(run: Run, texts: tuple[str | None, ...]) -> list[Card]:
    rows = candidates(run)
    have, enough = {n: t for n, t in enumerate(texts) if t}, min(_FEWEST, len(rows))
    plain = [n for n, t in have.items() if not (run.source.has_tex and {*"$\\{_^"} & {*t})]
    plain = plain if len(plain) >= enough else list(have)
    if len(plain) < enough:
        if not run.source.is_remote:
            raise Lacking("too few of the run's texts are at hand")
        return dated_cards(run, rows, [None] * len(rows))
    shortest, longest = _COMFORTABLE
    lengths = np.array([len(have[n]) for n in plain])
    awkward = np.maximum(shortest - lengths, lengths - longest).clip(0)
    best = np.argsort(awkward, kind="stable")[: max(_FEWEST, int((awkward == 0).sum()))]
    chosen = [plain[n] for n in best]
    return dated_cards(run, rows.iloc[chosen], [texts[n] for n in chosen])


def at_hand(run: Run, ids: Sequence[str]) -> list[str | None]:
    """List the texts that need no request. A text that would be no fair card counts as missing."""
    texts = openings(run, ids, online=False)[0]
    return [t if t and (is_playable(t) or not run.source.is_remote) else None for t in texts]


def shown(each: Card, voice: Voice) -> Text:
    """Make a card as a figure shows it, with the very words that the models read."""
    return _text(each, dashed(each.text).split(), voice)


def typeset(run: Run, rows: pd.DataFrame, voice: Voice) -> list[Text]:
    """Show any rows of the deck as texts, with their formulas spelled out."""
    texts = at_hand(run, rows["id"].tolist())
    cards = (card(run, row, t, {}) for (_, row), t in zip(rows.iterrows(), texts, strict=True))
    return [_text(c, (without_tex(c.source) if c.source else c.text).split(), voice) for c in cards]


def _text(each: Card, words: list[str], voice: Voice) -> Text:
    when = voice.date(each.when)
    code = voice.run.source.public_id(each.id)
    return Text(code, words, not each.opening, float(each.target), when, *each.citation)
