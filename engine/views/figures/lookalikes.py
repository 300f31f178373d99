"""Draw how `lookalikes` dates a text, beside the guess of the best other model."""

from ...explain.lookalikes import Lookalike
from ...quiz.cards import Card
from ...run import BLEND
from ..markdown.findings import Findings, Lacking
from . import examples
from .drawn import model, packed, span_of, worded
from .view import Figure, Likeness, Lookalikes, Search

_WINS_SHOWN = 2
_SPEAK_FOR_THE_GUESS = 0.5
"""The texts in the figure should carry this share of a guess, or they would not explain it."""


def lookalikes(found: Findings) -> Figure:
    """Pick two texts on which looking up gains most on the other model, and one that it loses."""
    run, scale, voice = found.run, found.scale, found.voice
    if not (searcher := run.searcher):
        raise Lacking("the run has no model that looks up similar texts")
    rival = next((name for name in found.by_strength if name != searcher), None)
    if not rival:
        raise Lacking("the run has no other model to compare it with")
    similar = {card.id: run.card_lookalikes.of(card.text) for card in examples.readable(run)}
    cards = [card for card in examples.readable(run) if similar[card.id]]

    def lead(card: Card) -> float:
        return abs(card.guesses[rival] - card.target) - abs(card.guesses[searcher] - card.target)

    def best(among: list[Card], count: int) -> list[Card]:
        def rank(card: Card) -> tuple[bool, bool, bool, float]:
            """Prefer a text whose best match is the reason for the loss, or for a clear win."""
            rivals_error = abs(card.guesses[rival] - card.target)
            is_good = abs(similar[card.id][0].row["target"] - card.target) < rivals_error / 2
            shown_share = sum(each.share for each in similar[card.id])
            is_clear_win = lead(card) > rivals_error / 2
            is_explained = shown_share >= _SPEAK_FOR_THE_GUESS
            return is_good == (lead(card) > 0), is_clear_win, is_explained, abs(lead(card))

        return sorted(among, key=rank, reverse=True)[:count]

    wins = best([card for card in cards if lead(card) > 0], _WINS_SHOWN)
    if not wins:
        raise Lacking("looking up is closer on none of these texts")
    losses = best([card for card in cards if lead(card) < 0], 1)
    searches = []
    for card in wins + losses:
        guesses = card.guesses[searcher], card.guesses[rival], card.blended(run.weights)
        likenesses = [_likeness(each, found) for each in similar[card.id]]
        text = examples.shown(card, voice)
        marks = _marks(card.text.split(), likenesses)
        searches.append(Search(text, marks, likenesses, [packed(g, scale) for g in guesses]))
    places = [guess for search in searches for guess in search.guesses]
    places += [each.truth for search in searches for each in search.found]
    models = [model(name, voice) for name in (searcher, rival, BLEND)]
    return worded(Lookalikes(searches, models, span_of(run, places)), voice)


def _likeness(similar: Lookalike, found: Findings) -> Likeness:
    truth = float(similar.row["target"])
    when = found.voice.date(found.scale.roughly(truth))
    caption, link = found.run.source.cite(similar.row)
    return Likeness(packed(truth, found.scale), when, similar.share, similar.phrases, caption, link)


def _marks(words: list[str], likenesses: list[Likeness]) -> list[bool]:
    """Tell whether each word of a text belongs to a phrase that one of its lookalikes shares."""
    marks = [False] * len(words)
    for phrase in (phrase for each in likenesses for phrase in each.phrases):
        length = len(phrase.split())
        for start in range(len(words) - length + 1):
            here = " ".join(words[start : start + length])
            if phrase in here and not any(map(str.isalnum, here.replace(phrase, "", 1))):
                marks[start : start + length] = [True] * length
    return marks
