"""An opponent's move in a round, in words."""

import numpy as np

from ...evaluation.blending import percentages
from ...quiz.cards import Hand
from ..theme import SIDES, colour
from ..wording import sureness
from .rivals import Rival
from .view import Call, Member, Spread

_MOST_MEMBERS = 5
_POINTS_OF_A_SPREAD = 80


def on_a_pair(rival: Rival, hand: Hand) -> Call:
    run, scale, readings = rival.run, rival.run.scale, rival.read(hand.cards)
    left, right = (reading.guess for reading in readings)
    pick = None if left == right else int(right > left)
    said = [r.account.guess if r.account else scale.roughly(r.guess) for r in readings]
    guesses = f"{said[0]} for A and {said[1]} for B"
    if said[0] == said[1]:
        guesses = f"about {said[0]} for both"
    outcome = "could not choose"
    if pick is not None:
        narrowly = ", by a hair" * (said[0] == said[1])
        outcome = f"took {SIDES[pick]} for {scale.comparative}{narrowly}"
    reason = f"It guesses each {scale.item}'s {scale.label} on its own: {guesses}. So it {outcome}."
    odds = run.keyword_odds if hand.why_keywords else run.odds
    sure = sureness(float(odds.probability(left, right))) * rival.has_odds
    return Call(readings, _members(rival, hand), pick, sure, reason)


def on_one_card(rival: Rival, hand: Hand, limits: tuple[float, float]) -> Call:
    """A spread is fitted only for the run's blend, and only on texts."""
    run, readings, shown = rival.run, rival.read(hand.cards), None
    if rival.has_odds and not hand.why_keywords:
        guess, spread = np.array([readings[0].guess]), run.spread
        places, chances = np.linspace(*limits, _POINTS_OF_A_SPREAD), spread.probabilities(guess)[0]
        heights = np.interp(places, spread.centres, chances / chances.max()).round(2).tolist()
        (low,), (high,) = spread.interval(guess)
        shown = Spread(heights, f"The model's spread: 80% from {run.scale.span(low, high)}")
    return Call(readings, _members(rival, hand), spread=shown)


def _members(rival: Rival, hand: Hand) -> list[Member]:
    """The weightiest parts of a blend."""
    if len(rival.shares) < 2:
        return []
    shares, run = percentages(rival.shares), rival.run
    return [
        Member(
            f"{run.label(name)}: {shares[name]}% of the vote",
            colour(name, run),
            [round(card.guesses[name], 3) for card in hand.cards],
        )
        for name in sorted(shares, key=lambda name: -shares[name])[:_MOST_MEMBERS]
    ]
