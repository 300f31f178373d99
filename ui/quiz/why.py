"""How did it know? The model's guesses, its parts' and its words', for a player who asks."""

from html import escape
from math import isclose

from engine.evaluation.blending import normalised, percentages
from engine.quiz.cards import Card
from engine.quiz.game import Round
from engine.run import BLEND, Run
from engine.views.theme import NEUTRAL, SIDES, colour

from . import parts
from .reasons import Tints

_MOST_PARTS = 5


def of_a_pair(model: Run, played: Round, tints: Tints) -> str:
    scale, guesses = model.scale, played.guesses(model.weights)
    later = int(guesses[BLEND][1] > guesses[BLEND][0])
    way, opposite = scale.word("later", "higher"), scale.word("earlier", "lower")
    gap = abs(guesses[BLEND][1] - guesses[BLEND][0])
    lead = (
        f"It guesses each {scale.item}'s {scale.label} separately, and put {SIDES[later]} "
        f"{scale.amount(gap)} {way} than {SIDES[1 - later]}."
    )
    tinted = sum(tints.of(later)) - sum(tints.of(1 - later))
    sums = f"Taken one at a time, the tinted words account for {scale.amount(tinted)} of its gap."
    if not 0 <= tinted <= gap:
        sums = (
            f"Taken one at a time, the tinted words would put {SIDES[later]} "
            f"{scale.amount(abs(tinted))} {way if tinted > 0 else opposite}."
        )
    if not isclose(tinted, gap, rel_tol=0.05):
        sums += " Words do not simply add up: the model weighs a text as a whole."
    named = _named(tints, later, 1, f"{SIDES[later]} sound {way}")
    named += _named(tints, 1 - later, -1, f"{SIDES[1 - later]} sound {opposite}")
    return parts.paragraph(lead) + tints.account(named + sums) + _timeline(model, played.cards)


def of_a_guess(model: Run, card: Card, tints: Tints) -> str:
    scale, tinted = model.scale, sum(tints.of(0))
    way = scale.word("later", "higher") if tinted > 0 else scale.word("earlier", "lower")
    sums = f"Added up, the tinted words move its guess {scale.amount(abs(tinted))} {way}."
    named = _named(tints, 0, 1, f"it sound {scale.word('later', 'higher')}")
    named += _named(tints, 0, -1, f"it sound {scale.word('earlier', 'lower')}")
    return tints.account(named + sums) + _timeline(model, (card,))


def _named(tints: Tints, side: int, sign: int, effect: str) -> str:
    words = tints.strongest(side, sign)
    return f"What most made {effect}: {words}. " * bool(words)


def _timeline(model: Run, cards: tuple[Card, ...]) -> str:
    """A row for the truth, the model and its weightiest parts, with the cards on each."""
    scale, shares = model.scale, percentages(normalised(model.weights))
    names = sorted(model.daters, key=lambda name: -shares.get(name, 0))[:_MOST_PARTS]
    rows = [
        ("Truth", NEUTRAL, [card.target for card in cards]),
        ("The model", colour(BLEND), [card.blended(model.weights) for card in cards]),
    ]
    if len(names) > 1:
        rows += [
            (
                f"{model.label(name)}: "
                + (f"{shares[name]}% of the vote" if shares.get(name) else "no vote"),
                colour(name, model),
                [card.guesses[name] for card in cards],
            )
            for name in names
        ]
    everything = [*model.deck["target"].agg(["min", "max"]), *(v for *_, row in rows for v in row)]
    limits, lines = (min(everything), max(everything)), []
    for name, dot, values in rows:
        marks = "".join(
            f'<b class="side side-{side}" style="left:{parts.place(value, limits)};'
            f'background:{dot}">{SIDES[side] * (len(cards) > 1)}</b>'
            for side, value in enumerate(values)
        )
        said = " · ".join(map(scale.roughly, values))
        lines.append(
            f'<span>{escape(name)}<small>{said}</small></span><div class="track">{marks}</div>'
        )
    mix = "The model averages the parts below it, each by its share of the vote."
    return (
        f'<div class="timeline">{"".join(lines)}<span></span>{parts.ends(limits, scale)}</div>'
        + parts.paragraph(mix * (len(names) > 1), "aside")
    )
