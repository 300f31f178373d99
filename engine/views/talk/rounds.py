"""Choosing the pairs that a hall votes on. Whether the model gets one right has no say."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from ...errors import WhichNewerError
from ...quiz.cards import hands
from ...quiz.dealing import Settings
from ...quiz.game import Round, new_game
from ...quiz.themes import themes
from ...room.store import Question
from ...run import BLEND, Run
from ..typesetting import without_tex

_READABLE = 330  # characters that a hall takes in


def dealt(
    run: Run, settings: Settings, count: int, online: bool, used: Collection[str] = ()
) -> list[Question]:
    """From each stretch of a quiz's game, so from easy to hard, the best to read from afar."""

    def drawbacks(played: Round) -> tuple[bool, bool, int]:
        texts = [card.text for card in played.cards]
        has_tex = any(sign in text for text in texts for sign in "$\\")
        return bool(played.why_keywords), has_tex, max(_READABLE, *map(len, texts))

    rounds = new_game(run, replace(settings, deck=themes(run)[0]), online=online).rounds
    rounds = [each for each in rounds if not any(card.id in used for card in each.cards)]
    count = min(count, len(rounds))
    cuts = [n * len(rounds) // max(count, 1) for n in range(count + 1)]
    return [_question(run, min(rounds[a:b], key=drawbacks)) for a, b in pairwise(cuts)]


def chosen(run: Run, ids: Sequence[str], online: bool) -> Question:
    """The presenter's own pair, of the deck."""
    places = {text_id: place for place, text_id in enumerate(run.deck["id"])}
    for text_id in ids:
        if text_id not in places:
            raise WhichNewerError(
                f"'{text_id}' is not in the deck of the run '{run.folder.name}'. If the talk is "
                "for another run, name that with --run. The notes of each reveal name a pair of "
                "this one, and seed= deals others."
            )
    (hand,) = hands(run, [[places[text_id] for text_id in ids]], online=online)
    left, right = hand.cards
    if left.target == right.target:
        raise WhichNewerError(f"neither of these two is {run.scale.comparative}.")
    return _question(run, Round((left, right), hand.why_keywords))


def _question(run: Run, played: Round) -> Question:
    guesses = played.guesses(run.weights)[BLEND]
    cards = [
        {
            "id": card.id,
            "text": without_tex(card.source) if card.source else " · ".join(card.keywords),
            "when": card.when,
            "caption": card.citation.caption,
            "guess": run.scale.roughly(guess),
            "why_keywords": played.why_keywords,
        }
        for card, guess in zip(played.cards, guesses, strict=True)
    ]
    pick = None if guesses[0] == guesses[1] else int(guesses[1] > guesses[0])
    return Question(cards, played.newer, pick, played.confidence(run), gap=played.gap)
