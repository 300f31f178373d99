"""Live figures of models at work on words: the drift, a pair, the waterfall, and two readers."""

import re
from itertools import combinations

import numpy as np

from ...daters import Ability, can
from ...daters.ensemble import Ensemble
from ...evaluation.intervals import Floats
from ...explain.terms import FUNCTION_WORDS, WORD
from ...quiz.cards import Card
from ...run import BLEND, Run
from ..markdown.findings import Findings, Lacking
from . import examples
from .drawn import Drawn, model, packed, place, span_of
from .view import Drift, Guessed, Pair, Readers, Reading, Sum, Waterfall

_ERAS, _WORDS_AN_ERA = 7, 6
_RARE = 0.004
_ROUNDS = 3
_STEPS, _SUMS, _MOST_TRIED = 7, 3, 100
_EDGES = re.compile(r"^\W+|\W+$")


def drift(found: Findings) -> Drawn:
    """For each era, the words whose use there most exceeds their use in all others."""
    words, scale = found.run.words, found.scale
    if not words or not found.beats_a_coin():
        raise Lacking("the run does not show that its words tell anything")
    counts = words.counts[words.facts["kind"] == WORD]
    counts = counts[
        counts.index.str.fullmatch(r"[^\W\d_]{3,}") & ~counts.index.isin(FUNCTION_WORDS)
    ]
    if counts.empty or len(counts.columns) < 2:
        raise Lacking("the run has no counts of words")
    ranked = []
    for era in np.array_split(counts.columns, min(_ERAS, len(counts.columns))):
        inside, texts = counts[era].sum(axis=1), words.totals[era].sum()
        expected = (counts.sum(axis=1) - inside) * texts / (words.totals.sum() - texts)
        rare = _RARE * texts + 1  # damps the ratio of two small counts
        ratios = ((inside + rare) / (expected + rare)).nlargest(_WORDS_AN_ERA)
        ranked += [(rank, str(term)) for rank, term in enumerate(ratios.index[ratios > 1.2])]
    stems = {term.removesuffix("s")[:6]: term for _, term in sorted(ranked, reverse=True)}
    terms = list(dict.fromkeys(term for _, term in sorted(ranked) if term in stems.values()))
    if len(terms) < _ERAS:
        raise Lacking("too few words are typical of any part of the scale")
    middles = (counts.columns.to_numpy(float) + scale.middle) * scale.step
    peaks = (counts.loc[terms] / words.totals).to_numpy() ** 5
    at = peaks @ middles / peaks.sum(1)
    placed = [(term, packed(each, scale)) for term, each in zip(terms, at, strict=True)]
    named = sorted(placed[:_ERAS], key=lambda each: each[1])
    listed = ", ".join(f"“{term}” at {scale.roughly(each)}" for term, each in named)
    span = float(middles[0] - scale.step / 2), float(middles[-1] + scale.step / 2)
    return Drawn(Drift(placed, span), scale, {"examples": listed})


def pair(found: Findings) -> Drawn:
    """From a wide gap to a narrower one. Whether the model gets a pair right has no say."""
    run, scale = found.run, found.scale
    cards, groups = examples.readable(run), run.deck.set_index("id")["group"]
    rounds = []
    for level in np.linspace(1.5 * scale.levels[1], scale.levels[0], _ROUNDS):
        fair = [
            (a, b)
            for a, b in combinations(cards[:30], 2)
            if abs(a.target - b.target) >= scale.min_gap and groups[a.id] != groups[b.id]
        ]
        if not fair:
            break
        two = min(fair, key=lambda p: abs(abs(p[0].target - p[1].target) - level * scale.min_gap))
        cards = [each for each in cards if each not in two]
        a, b = (Guessed(examples.shown(c), packed(c.blended(run.weights), scale)) for c in two)
        rounds += [(a, b)] * (scale.point(a.guess) != scale.point(b.guess))
    if not rounds:
        raise Lacking("no two texts of the deck lie far enough apart")
    return Drawn(
        Pair(
            rounds, model(BLEND, run), span_of(run, (each.guess for two in rounds for each in two))
        ),
        scale,
    )


def waterfall(found: Findings) -> Drawn:
    """On texts in which a few words do most of the work. Whether the guess is good has no say."""
    run, scale = found.run, found.scale
    if not (name := run.explainer):
        raise Lacking("the run has no model that adds up its words")
    cards, average = examples.readable(run), float(found.tune.truth.mean())
    amounts = _amounts(run, name, [each.text for each in cards])
    strongest = [_strongest(c.text.split(), a) for c, a in zip(cards, amounts, strict=True)]
    if not (told := [n for n, terms in enumerate(strongest) if terms]):
        raise Lacking("no word of these texts moves a guess")

    def clarity(n: int) -> float:
        """Long steps both ways, little left over, and a struck word's effect close to its step."""
        steps, guess = np.array([*strongest[n].values()]), cards[n].guesses[name]
        words = cards[n].text.split()
        shortened = [" ".join(w for w in words if _term(w) != term) for term in strongest[n]]
        surprise = np.abs(guess - run.dater(name).predict(shortened) - steps).sum()
        both_ways = min(steps.clip(0).sum(), -steps.clip(max=0).sum())
        left_over = abs(guess - average - steps.sum())
        return float(np.abs(steps).sum() + both_ways - 2 * left_over - 2 * surprise)

    chosen = sorted(told[:_MOST_TRIED], key=clarity, reverse=True)[:_SUMS]
    sums = [_sum(run, name, cards[n], [*strongest[n]]) for n in chosen]
    values = {"average": place(average, scale), "guess": place(sums[0].outcomes[0][-1], scale)}
    return Drawn(Waterfall(sums, packed(average, scale), model(name, run)), scale, values)


def readers(found: Findings) -> Drawn:
    """Two texts on which the transformer gains most on counting, and one on which it loses most."""
    run, scale = found.run, found.scale
    names = [run.explainer, next((n for n in run.trained if can(n, Ability.BACKBONE)), None)]
    if not (counter := names[0]) or not (reader := names[1]):
        raise Lacking("the run lacks a transformer, or a model that counts words")

    def lead(each: Card) -> float:
        return abs(each.guesses[counter] - each.target) - abs(each.guesses[reader] - each.target)

    ranked = sorted(examples.readable(run), key=lead, reverse=True)
    chosen = [c for c in ranked[:2] if lead(c) > 0] + [c for c in ranked[-1:] if lead(c) < 0]
    if not chosen:
        raise Lacking("the two models guess alike")

    def reading(name: str, each: Card) -> Reading:
        amounts = [packed(amount, scale) for amount in run.dater(name).explain(each.text)]
        return Reading(model(name, run), packed(each.guesses[name], scale), amounts)

    cases = [(examples.shown(c), [reading(counter, c), reading(reader, c)]) for c in chosen]
    guesses = (each.guess for _, readings in cases for each in readings)
    return Drawn(Readers(cases, span_of(run, guesses)), scale)


def _amounts(run: Run, name: str, texts: list[str]) -> list[Floats]:
    dater = run.dater(name)
    members = dater.members if isinstance(dater, Ensemble) else [dater]
    return [np.mean(each, 0) for each in zip(*(m.hints(texts) for m in members), strict=True)]


def _term(word: str) -> str:
    return _EDGES.sub("", word).lower()


def _strongest(words: list[str], amounts: Floats) -> dict[str, float]:
    """In the text's order, and never all of its words. One that occurs twice counts once."""
    totals: dict[str, float] = {}
    for term, amount in zip(map(_term, words), amounts, strict=True):
        if len(term) > 1 and term not in FUNCTION_WORDS and amount:
            totals[term] = totals.get(term, 0) + amount
    most = min(_STEPS, len({*map(_term, words)}) - 1)
    best = sorted(totals, key=lambda term: -abs(totals[term]))[:most]
    return {term: amount for term, amount in totals.items() if term in best}


def _sum(run: Run, name: str, each: Card, terms: list[str]) -> Sum:
    """The model itself reads each shortened text: a struck word changes what the others weigh."""
    words = np.array(each.text.split(), object)
    marks = np.array([terms.index(t) if t in terms else -1 for t in map(_term, words)])
    left = [
        np.array([mark < 0 or not struck >> mark & 1 for mark in marks])
        for struck in range(2 ** len(terms))
    ]
    texts = [" ".join(words[kept]) for kept in left]
    guesses = run.scale.within(run.dater(name).predict(texts))
    outcomes = [
        [*(amounts[marks[kept] == n].sum() for n in range(len(terms))), guess]
        for kept, amounts, guess in zip(left, _amounts(run, name, texts), guesses, strict=True)
    ]
    rounded = [[packed(value, run.scale) for value in outcome] for outcome in outcomes]
    as_written = [_EDGES.sub("", words[marks == n][0]) for n in range(len(terms))]
    return Sum(examples.shown(each), as_written, marks.tolist(), rounded)
