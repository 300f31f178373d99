"""Find what the run's model makes of a card: its words' tints, and its guess as a sum."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...daters.ensemble import members_of
from ...evaluation.blending import normalised, percentages
from ...explain.blend import is_quick
from ...quiz.cards import Card, Hand
from ...run import Run
from ...run.folders import WORD_PARTS
from .. import tint
from ..theme import colour
from ..wording import sureness
from .accounts import account
from .cards import pieces
from .similar import similar
from .view import Member, Reading, Spread

if TYPE_CHECKING:
    from ...daters.base import Dater

_MOST_MEMBERS = 5
_POINTS_OF_A_SPREAD = 40
_SMALLEST_SHARE = 1 / 3  # words with less of a say should look pale


class Reader:
    """A reader reads cards with the run's blend. All of a game's reasons come from it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._shares = {name: share for name, share in normalised(run.weights).items() if share}
        by_weight = sorted(self._shares, key=lambda name: -self._shares[name])
        self._named = by_weight[:_MOST_MEMBERS] if len(by_weight) > 1 else []

    @property
    def members(self) -> list[Member]:
        """List the weightiest parts of the blend. A blend of one model has no parts."""
        run, shares = self._run, percentages(self._shares)
        return [
            Member(f"{run.label(name)}: {shares[name]}% of the vote", colour(name, run))
            for name in self._named
        ]

    def guess(self, card: Card) -> float:
        return float(self._run.scale.within(card.blended(self._shares)))

    def read(self, cards: Sequence[Card]) -> list[Reading]:
        """Read cards. Many at once are read much faster than one by one."""
        unread = [card for card in cards if not card.is_learnt]
        pulls = dict(zip((card.id for card in unread), self._pulls(unread), strict=True))
        return [
            self._reading(card, self._stored_pulls(card) if card.is_learnt else pulls[card.id])
            for card in cards
        ]

    def sureness(self, hand: Hand) -> str:
        odds = self._run.keyword_odds if hand.why_keywords else self._run.odds
        return sureness(float(odds.probability(*map(self.guess, hand.cards))))

    def spread(self, card: Card, low: float, high: float) -> Spread:
        """Give the model's spread for a card's text, between two values."""
        guess, spread = np.array([self.guess(card)]), self._run.spread
        places, chances = (
            np.linspace(low, high, _POINTS_OF_A_SPREAD),
            spread.probabilities(guess)[0],
        )
        heights = np.interp(places, spread.centres, 100 * chances / chances.max())
        (start,), (end,) = spread.interval(guess)
        note = f"The model is 80% sure of the range {self._run.scale.span(start, end)}"
        return Spread(heights.round().astype(int).tolist(), note)

    @cached_property
    def _silent(self) -> list[str]:
        """Name the silent models: those that cannot quickly say what each word adds."""
        imported = self._run.imported
        return [name for name in self._shares if name in imported or not is_quick(name)]

    @cached_property
    def _counters(self) -> list[tuple[float, "Dater"]]:
        """Give the daters that are asked word by word, each with its share."""
        found = []
        for name in (name for name in self._shares if name not in self._silent):
            dater = self._run.dater(name)
            members = members_of(dater)
            found += [(self._shares[name] / len(members), member) for member in members]
        return found

    @cached_property
    def _share_of_words(self) -> float:
        """Give the share of the daters that tint. Tints are divided by it, or they would pale."""
        return max(_SMALLEST_SHARE, sum(share for share, _ in self._counters))

    @cached_property
    def _lean(self) -> float:
        """Tell how far from the average the daters put a text with no words.

        A text's words share that.
        """
        average = self._run.average
        return sum(share * (dater.predict([""])[0] - average) for share, dater in self._counters)

    def _pulls(self, cards: Sequence[Card]) -> list[list[float]]:
        """Tell how far each word of each card moves the guess away from the average."""
        if not (cards and self._counters):
            return [[] for _ in cards]
        texts = [card.text for card in cards]
        hints = [[share * h for h in dater.hints(texts)] for share, dater in self._counters]
        sums = (np.sum(parts, axis=0) for parts in zip(*hints, strict=True))
        return [(words + self._lean / len(words)).tolist() for words in sums]

    def _stored_pulls(self, card: Card) -> list[float]:
        """Give the pulls of the fit that guessed a card which the run's own daters have read."""
        parts, average = self._word_parts.loc[card.id], self._run.average
        pulls = [
            share * (parts[name] - average / len(parts[name]))
            for name, share in self._shares.items()
            if name not in self._silent
        ]
        return np.sum(pulls, axis=0).tolist() if pulls else []

    @cached_property
    def _word_parts(self) -> pd.DataFrame:
        return self._run.source.read(WORD_PARTS).set_index("id")

    def _reading(self, card: Card, pulls: list[float]) -> Reading:
        run, digits = self._run, self._run.scale.digits + 1
        members = [
            round(card.guesses[name], digits) if name in card.guesses else None
            for name in self._named
        ]
        if not pulls:
            return Reading([], [], None, members, similar(run, card, None))
        voting = sum(share for name, share in self._shares.items() if name in card.guesses)
        tints = [
            tint.strength(pull / self._share_of_words, run.scale)
            for pull in tint.pooled(pieces(card), pulls)
        ]
        pulls = [pull / voting for pull in pulls]
        others = {
            run.label(name): self._shares[name] / voting * (card.guesses[name] - run.average)
            for name in self._silent
            if name in card.guesses
        }
        total = account(card.text.split(), pulls, others, run.average, self.guess(card), run.scale)
        return Reading(tints, [], total, members, similar(run, card, total))
