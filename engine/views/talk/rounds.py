"""The pairs that a hall votes on are chosen here, with no regard to the model's answers."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ...evaluation.pairs import slack
from ...quiz.cards import hands, openings
from ...quiz.dealing import BANDS, LEVELS, Settings, gap_range
from ...quiz.deck import is_playable
from ...quiz.game import Round
from ...quiz.themes import members, themes
from ...run import BLEND, Run
from ..markdown import Call
from ..typesetting import without_tex
from .questions import Card, Question

_READABLE = 280  # characters that a hall takes in
_LOOKED_AT = 300


def dealt(
    run: Run, settings: Settings, count: int, online: bool, used: Collection[str] = ()
) -> list[Question]:
    """Deal pairs of the texts that read best from afar. A mixed vote goes from easy to hard.

    There are fewer than `count` if the run has no more such pairs.
    """
    rng, levels = settings.generator(), LEVELS[settings.level]
    free = _by_ease(run, rng, used)
    target, groups = run.deck["target"].to_numpy(), run.deck["group"].factorize()[0]

    def draw(band: str) -> list[int]:
        low, high = gap_range(band, run.scale)
        for n, first in enumerate(free):
            gap = np.abs(target[free[:n]] - target[first]) + slack(run.scale.min_gap)
            fits = (gap >= low) & (gap < high) & (groups[free[:n]] != groups[first])
            if fits.any():
                return rng.permutation([first, free[fits.argmax()]]).tolist()
        return []

    pairs = []
    for step in np.linspace(0, len(levels) - 1, count).round().astype(int):
        bands = [levels[step], *(BANDS if settings.level == "mixed" else ())]
        if pair := next(filter(None, map(draw, bands)), None):
            pairs.append(pair)
            free = free[~np.isin(free, pair)]
    found = hands(run, pairs, online=online) if pairs else []
    return [_question(run, Round(hand.cards, hand.why_keywords)) for hand in found]


def _by_ease(run: Run, rng: np.random.Generator, used: Collection[str]) -> NDArray[np.intp]:
    """Draw places in the deck. Those whose texts are at hand, plain and short come first."""

    def drawbacks(text: str | None) -> tuple[bool, bool, int]:
        if not text or (run.source.is_remote and not is_playable(text)):
            return True, False, 0
        has_tex = run.source.has_tex and any(sign in text for sign in "$\\")
        return False, has_tex, max(_READABLE, len(text))

    ids = run.deck["id"]
    places = rng.permutation(np.flatnonzero(members(run, themes(run)[0]) & ~ids.isin(used)))
    places = places[:_LOOKED_AT]
    texts, _ = openings(run, ids.iloc[places].tolist(), online=False)
    return places[sorted(range(len(places)), key=lambda n: drawbacks(texts[n]))]


def chosen(run: Run, call: Call, online: bool) -> Question:
    """Find the pair that the presenter has named, by the texts' ids or by their public codes."""
    ids = call.options["a"], call.options["b"]
    places = {text_id: place for place, text_id in enumerate(run.deck["id"])}
    places |= {run.source.public_id(text_id): place for text_id, place in places.items()}
    for text_id in ids:
        if text_id not in places:
            raise call.place.error(
                f"'{text_id}' is not in the deck of the run '{run.folder.name}'. If the talk is "
                "for another run, name that with --run. The notes of each reveal name a pair of "
                "this one, and seed= deals others."
            )
    (hand,) = hands(run, [[places[text_id] for text_id in ids]], online=online)
    left, right = hand.cards
    if left.target == right.target:
        raise call.place.error(f"neither of these two is {run.scale.comparative}.")
    return _question(run, Round((left, right), hand.why_keywords))


def _question(run: Run, played: Round) -> Question:
    run.check_model()
    guesses = played.guesses(run.weights)[BLEND]
    cards = [
        Card(
            id=card.id,
            text=without_tex(card.source) if card.source else " · ".join(card.keywords),
            when=card.when,
            caption="" if card.citation.caption == card.id else card.citation.caption,
            guess=run.scale.roughly(guess),
            why_keywords=played.why_keywords,
        )
        for card, guess in zip(played.cards, guesses, strict=True)
    ]
    pick = None if guesses[0] == guesses[1] else int(guesses[1] > guesses[0])
    return Question(cards, played.newer, pick, played.confidence(run), gap=played.gap)
