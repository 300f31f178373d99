"""These figures show models at work on words: the drift, a pair, and two readers."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...daters import Ability, can
from ...explain.terms import FUNCTION_WORDS, WORD
from ...quiz.cards import Card
from ...run import BLEND
from ..markdown.findings import Findings, Lacking
from . import examples
from .drawn import model, packed, span_of, worded
from .view import Drift, Figure, Guessed, Pair, Readers, Reading
from .waterfall import word_steps

_ERAS, _WORDS_AN_ERA = 7, 6
_STANDS_OUT = 1.2  # how many times its use elsewhere a word needs within an era
_ROUNDS = 3
_CARDS_TO_PAIR = 30


def drift(found: Findings) -> Figure:
    """Draw the words whose use in one era most exceeds their use in all others."""
    words, scale, voice = found.run.words, found.scale, found.voice
    if not words or not found.beats_a_coin():
        raise Lacking("the run does not show that its words tell anything")
    counts = words.counts[words.facts["kind"] == WORD]
    counts = counts[
        counts.index.str.fullmatch(r"[^\W\d_]{3,}") & ~counts.index.isin(FUNCTION_WORDS)
    ]
    if counts.empty or len(counts.columns) < 2:
        raise Lacking("the run has no counts of words")
    ratios = words.standing_out(list(counts.index), min(_ERAS, len(counts.columns)))
    ranked = []
    for in_era in ratios:
        best = in_era.nlargest(_WORDS_AN_ERA)
        ranked += [(rank, str(term)) for rank, term in enumerate(best.index[best > _STANDS_OUT])]
    strength = pd.concat(ratios, axis=1).max(axis=1)
    stems = {term.removesuffix("s")[:6]: term for _, term in sorted(ranked, reverse=True)}
    terms = list(dict.fromkeys(term for _, term in sorted(ranked) if term in stems.values()))
    if len(terms) < _ERAS:
        raise Lacking("too few words are typical of any part of the scale")
    middles = (counts.columns.to_numpy(float) + scale.middle) * scale.step
    peaks = (counts.loc[terms] / words.totals).to_numpy() ** 5
    at = peaks @ middles / peaks.sum(1)
    placed = [(term, packed(each, scale)) for term, each in zip(terms, at, strict=True)]
    named = sorted(placed[:_ERAS], key=lambda each: each[1])
    listed = ", ".join(f"“{term}” at {voice.date(scale.roughly(each))}" for term, each in named)
    span = float(middles[0] - scale.step / 2), float(middles[-1] + scale.step / 2)
    placed.sort(key=lambda each: -strength[each[0]])
    return worded(Drift(placed, span), voice, {"examples": listed})


def pair(found: Findings) -> Figure:
    """Pick pairs from a wide gap to a narrower one, without a look at who gets them right."""
    run, scale, voice = found.run, found.scale, found.voice
    cards, groups = examples.readable(run), run.deck.set_index("id")["group"]
    rounds = []
    for level in np.linspace(1.5 * scale.levels[1], scale.levels[0], _ROUNDS):
        fair = [
            (a, b)
            for a, b in combinations(cards[:_CARDS_TO_PAIR], 2)
            if abs(a.target - b.target) >= scale.min_gap and groups[a.id] != groups[b.id]
        ]
        if not fair:
            break
        two = min(fair, key=lambda p: abs(abs(p[0].target - p[1].target) - level * scale.min_gap))
        cards = [each for each in cards if each not in two]
        a, b = (
            Guessed(examples.shown(c, voice), packed(c.blended(run.weights), scale)) for c in two
        )
        if scale.point(a.guess) != scale.point(b.guess):
            rounds.append((a, b))
    if not rounds:
        raise Lacking("no two texts of the deck lie far enough apart")
    span = span_of(run, (each.guess for two in rounds for each in two))
    return worded(Pair(rounds, model(BLEND, voice), span), voice)


def readers(found: Findings) -> Figure:
    """Pick the transformer's two clearest wins over counting words, and its clearest loss."""
    run, scale, voice = found.run, found.scale, found.voice
    counter = run.explainer
    reader = next((name for name in run.trained if can(name, Ability.BACKBONE)), None)
    if not counter or not reader:
        raise Lacking("the run lacks a transformer, or a model that counts words")

    def lead(each: Card) -> float:
        return abs(each.guesses[counter] - each.target) - abs(each.guesses[reader] - each.target)

    ranked = sorted(examples.readable(run), key=lead, reverse=True)
    chosen = [c for c in ranked[:2] if lead(c) > 0] + [c for c in ranked[-1:] if lead(c) < 0]
    if lead(ranked[0]) <= 0:
        raise Lacking("the transformer is closer on none of these texts")

    def reading(name: str, each: Card) -> Reading:
        if name == counter:
            (moves,) = word_steps(found, name, [each.text])
        else:
            moves = run.dater(name).explain(each.text)
        amounts = [packed(move, scale) for move in moves]
        return Reading(model(name, voice), packed(each.guesses[name], scale), amounts)

    cases = [(examples.shown(c, voice), [reading(counter, c), reading(reader, c)]) for c in chosen]
    guesses = (each.guess for _, readings in cases for each in readings)
    return worded(Readers(cases, span_of(run, guesses)), voice)
