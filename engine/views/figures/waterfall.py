"""Draw how words become a guess: from the average, with a step for each word."""

import re

import numpy as np

from ...daters.ensemble import members_of
from ...evaluation.intervals import Floats
from ...explain.terms import FUNCTION_WORDS
from ...quiz.cards import Card
from ..markdown.findings import Findings, Lacking
from . import examples
from .drawn import packed, place, worded
from .view import Figure, Sum, Waterfall

_STEPS, _SUMS, _MOST_TRIED = 7, 3, 100
_EDGES = re.compile(r"^\W+|\W+$")


def waterfall(found: Findings) -> Figure:
    """Show texts in which a few words do most of the work, however good or bad the guess is."""
    run, scale, voice = found.run, found.scale, found.voice
    if not (name := run.explainer):
        raise Lacking("the run has no model that adds up its words")
    cards, average = examples.readable(run)[:_MOST_TRIED], run.average
    steps = word_steps(found, name, [each.text for each in cards])
    strongest = [_strongest(c.text.split(), s) for c, s in zip(cards, steps, strict=True)]
    if not (told := [n for n, terms in enumerate(strongest) if terms]):
        raise Lacking("no word of these texts moves a guess")
    chosen = sorted(told, key=lambda n: -_clarity(found, name, cards[n], strongest[n]))[:_SUMS]
    chosen.sort(key=lambda n: -len({step > 0 for step in strongest[n].values()}))  # both colours
    sums = [_sum(found, name, cards[n], [*strongest[n]]) for n in chosen]
    values = {"average": place(average, voice), "guess": place(sums[0].outcomes[0][-1], voice)}
    return worded(Waterfall(sums, packed(average, scale)), voice, values)


def word_steps(found: Findings, name: str, texts: list[str]) -> list[Floats]:
    """Give a step for each word of each text. They lead from the average to the guess.

    A regression starts from its intercept, which can lie far from the average because all words
    pull the same way. Every word takes an equal share of that distance.
    """
    dater = found.run.dater(name)
    members = members_of(dater)
    amounts = (np.mean(each, 0) for each in zip(*(m.hints(texts) for m in members), strict=True))
    moves = dater.predict(texts) - found.run.average
    return [a + (move - a.sum()) / len(a) for a, move in zip(amounts, moves, strict=True)]


def _term(word: str) -> str:
    return _EDGES.sub("", word).lower()


def _strongest(words: list[str], steps: Floats) -> dict[str, float]:
    """List the words with the longest steps, in the text's order. At least one word is left over.

    A word that occurs twice is listed once, with the sum of its steps.
    """
    totals: dict[str, float] = {}
    for term, step in zip(map(_term, words), steps, strict=True):
        if len(term) > 1 and term not in FUNCTION_WORDS and step:
            totals[term] = totals.get(term, 0) + step
    most = min(_STEPS, len({*map(_term, words)}) - 1)
    best = sorted(totals, key=lambda term: -abs(totals[term]))[:most]
    return {term: step for term, step in totals.items() if term in best}


def _clarity(found: Findings, name: str, each: Card, strongest: dict[str, float]) -> float:
    """Score how well a text explains the idea.

    It scores well if common words take long steps both ways, if the other words add little, and
    if striking a word out moves the guess by about that word's step.
    """
    run, words = found.run, each.text.split()
    steps, guess = np.array([*strongest.values()]), each.guesses[name]
    is_common = [not run.words or term in run.words.counts.index for term in strongest]
    shortened = [" ".join(w for w in words if _term(w) != term) for term in strongest]
    surprise = np.abs(guess - run.dater(name).predict(shortened) - steps).sum()
    both_ways = min(steps.clip(0).sum(), -steps.clip(max=0).sum())
    left_over = abs(guess - run.average - steps.sum())
    length = np.abs(steps) @ np.where(is_common, 1, -1)
    return float(length + both_ways + abs(steps.sum()) / 2 - 2 * left_over - surprise)


def _sum(found: Findings, name: str, each: Card, terms: list[str]) -> Sum:
    """Have the model read the text without each set of terms, as that changes the other steps."""
    scale, words = found.scale, np.array(each.text.split(), object)
    marks = np.array([terms.index(t) if t in terms else -1 for t in map(_term, words)])
    left = [
        np.array([mark < 0 or not struck >> mark & 1 for mark in marks])
        for struck in range(2 ** len(terms))
    ]
    texts = [" ".join(words[kept]) for kept in left]
    guesses = scale.within(found.run.dater(name).predict(texts))
    outcomes = [
        [*(steps[marks[kept] == n].sum() for n in range(len(terms))), guess]
        for kept, steps, guess in zip(left, word_steps(found, name, texts), guesses, strict=True)
    ]
    rounded = [[packed(value, scale) for value in outcome] for outcome in outcomes]
    as_written = [_EDGES.sub("", words[marks == n][0]) for n in range(len(terms))]
    return Sum(examples.shown(each, found.voice), as_written, marks.tolist(), rounded)
