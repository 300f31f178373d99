"""A round for the audience: the question, then the answer."""

from dataclasses import replace
from html import escape

from engine.errors import WhichNewerError
from engine.quiz.cards import Card
from engine.quiz.dealing import Settings
from engine.quiz.game import Game, new_game
from engine.run import BLEND, Run

from ..figures.game import timeline
from ..text import sureness, two_texts, without_tex
from ..theme import SIDES
from .slide import Slide

SEED = "talk"
_READABLE = 330  # characters that a hall takes in


def choose_round(run: Run, online: bool) -> Game | None:
    """The first round that reads well from afar. Whether the model gets it has no say."""
    try:
        game = new_game(run, Settings(SEED), online=online)
    except WhichNewerError:  # too few papers for a game: the talk can do without
        return None

    def drawbacks(number: int) -> tuple[bool, bool, int]:
        texts = [card.text for card in game.rounds[number].cards]
        has_tex = any(sign in text for text in texts for sign in "$\\")
        return bool(game.rounds[number].why_keywords), has_tex, max(_READABLE, *map(len, texts))

    return replace(game, current=min(range(len(game.rounds)), key=drawbacks))


def with_round(story: list[Slide], run: Run, game: Game | None) -> list[Slide]:
    return [story[0], *(_slides(run, game) if game else ()), *story[1:]]


def _slides(run: Run, game: Game) -> list[Slide]:
    played, scale = game.rounds[game.current], run.scale
    cards = "".join(_card(side, card) for side, card in zip(SIDES, played.cards, strict=True))
    what = "keywords" if played.why_keywords else "opening sentences"
    shown = f"The {what} of two real {scale.items}" if run.source.is_remote else two_texts(run)
    sure = sureness(played.confidence(run))
    verdict = "right" if played.right(game.weights)[BLEND] else "wrong"
    facts = (f"{side} is {c.citation.caption}" for side, c in zip(SIDES, played.cards, strict=True))
    question = Slide(
        f"Your turn: which is {scale.comparative}?",
        "Give the hall twenty seconds. Ask for hands for A, then for B, and ask somebody which "
        "word decided it. The next slide has the answer. For more rounds, with phones, open Room.",
        line=f"{shown}, at least {scale.min_gap:g} {scale.unit} apart.",
        html=f'<div class="cards">{cards}</div>',
    )
    answer = Slide(
        f"{SIDES[played.newer]} is {scale.comparative}, by {scale.amount(played.gap)}",
        f"The top row is the truth. Each model read each {scale.item} alone, and may be far off: "
        f"all that counts is which of its two marks lies to the right. {'; '.join(facts)}.",
        timeline(game, run.extent(["target"]), scale),
        f"The blend was {sure} sure, and {verdict}. A: {played.cards[0].when}; "
        f"B: {played.cards[1].when}.",
    )
    return [question, answer]


def _card(side: str, card: Card) -> str:
    text = without_tex(card.source) if card.source else " · ".join(card.keywords)
    size = min(32, int(32 * (_READABLE / len(text)) ** 0.55))
    return f'<div><b>{side}</b><p style="font-size:{size}px">{escape(text)}</p></div>'
