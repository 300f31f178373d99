"""The models that a player faces: what each makes of a card, and how good it is."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...daters import Ability, can
from ...daters.ensemble import Ensemble
from ...evaluation.blending import normalised
from ...quiz import opponents, themes
from ...quiz.cards import Card
from ...quiz.deck import by_opening
from ...run import BLEND, Run
from .. import theme, tint
from ..wording import percent, percent_range
from .accounts import account
from .cards import pieces
from .view import GapPoint, Opponent, Reading

if TYPE_CHECKING:
    from ...daters.base import Dater

_MODEL = "The model"
_NOVICE_COLOURS = dict(zip(opponents.NAMES, ("#8c6d4f", "#56b4e9"), strict=True))
_FEWEST_TEXTS = 30
_WIDEST_INTERVAL = 0.5  # the widest gaps have next to no pairs


class Rival:
    """The run's blend. Its readings are kept, and shared between threads."""

    has_odds = True
    """Whether it can say how sure it is."""

    def __init__(self, run: Run) -> None:
        self.run, self.key, self.colour = run, "model", theme.colour(BLEND)
        self.shares = {name: share for name, share in normalised(run.weights).items() if share}
        first, *others = self.shares
        self.name = run.label(first) if first in run.imported and not others else _MODEL
        self._readings: dict[tuple[str, str], Reading] = {}
        self._introductions: dict[str, Opponent] = {}

    def read(self, cards: Sequence[Card]) -> list[Reading]:
        """Many cards at once are read much faster than one by one."""
        if new := [card for card in cards if (card.id, card.text) not in self._readings]:
            texts = [card.text for card in new]
            hints = [[share * h for h in dater.hints(texts)] for share, dater in self._counters]
            for card, guess, *parts in zip(new, self._guesses(new), *hints, strict=True):
                self._readings[card.id, card.text] = self._reading(card, float(guess), parts)
        return [self._readings[card.id, card.text] for card in cards]

    def introduced(self, deck: str) -> Opponent:
        """With its accuracy on this deck's pairs, or on all if its answers picked the deck."""
        deck = themes.ALL if themes.is_twisted(deck) else deck
        if deck not in self._introductions:
            self._introductions[deck] = self._measured(deck)
        return self._introductions[deck]

    def _guesses(self, cards: Sequence[Card]) -> Iterable[float]:
        return self.run.scale.within([card.blended(self.shares) for card in cards])

    def _held_out(self, texts: pd.DataFrame) -> "pd.Series[float]":
        return texts[BLEND]

    def _texts_read(self) -> int:
        """0 if that is not known, as for an imported model."""
        daters = self.run.manifest["daters"]
        if not self.shares.keys() <= daters.keys():
            return 0
        return max(stage["papers"] for name in self.shares for stage in daters[name]["stages"])

    @cached_property
    def _silent(self) -> Mapping[str, float]:
        """The shares of the models that are not asked word by word: it is slow, or impossible."""
        return {
            name: share
            for name, share in self.shares.items()
            if name in self.run.imported or can(name, Ability.BACKBONE)
        }

    @cached_property
    def _counters(self) -> list[tuple[float, "Dater"]]:
        """The other daters, each with its share."""
        found = []
        for name in (name for name in self.shares if name not in self._silent):
            dater = self.run.dater(name)
            members = dater.members if isinstance(dater, Ensemble) else [dater]
            found += [(self.shares[name] / len(members), member) for member in members]
        return found

    @cached_property
    def _lean(self) -> float:
        """How far from the average they put a text with no words. A text's words share that."""
        return sum(
            share * (dater.predict([""])[0] - self.run.average) for share, dater in self._counters
        )

    def _reading(self, card: Card, guess: float, parts: list[np.ndarray]) -> Reading:
        if not parts:
            return Reading(round(guess, 7), [], None)
        scale, start = self.run.scale, self.run.average
        pulls = (np.sum(parts, axis=0) + self._lean / len(parts[0])).tolist()
        others = {
            self.run.label(name): share * (card.guesses[name] - start)
            for name, share in self._silent.items()
        }
        return Reading(
            round(guess, 7),
            [tint.strength(pull, scale) for pull in tint.pooled(pieces(card), pulls)],
            account(card.text.split(), pulls, others, start, guess, scale),
        )

    def _measured(self, deck: str) -> Opponent:
        from ...evaluation.scores import Scorer

        run, scale, count = self.run, self.run.scale, self._texts_read()
        name = self.name if self.name in map(run.label, run.imported) else self.name.lower()
        known = self.key, self.name, name, self.colour
        experience = f"has read {count:,} {scale.items}" * bool(count)
        texts = by_opening(run)[themes.members(run, deck)]
        scorer = Scorer(texts.reset_index(), scale.min_gap)
        if len(texts) < _FEWEST_TEXTS or not len(scorer.pairs):
            return Opponent(*known, experience, "", "", None, [])
        score = scorer.score(np.asarray(self._held_out(texts), np.float64))
        accuracy = percent(score.accuracy.value, 0)
        strength = (
            f"{self.name} gets {accuracy} of such pairs right"
            f"{' when it has their text' * run.source.is_remote}, and a coin half. That is "
            f"measured on {len(texts):,} {'easy-to-read ' * (deck != themes.ALL)}{scale.items} "
            f"that it never saw in training (95% interval {percent_range(score.accuracy)})."
        )
        by_gap = score.by_gap[score.by_gap["high"] - score.by_gap["low"] < _WIDEST_INTERVAL]
        rows = by_gap[["gap", "accuracy", "low", "high"]].round(4).to_numpy().tolist()
        sigma = score.sigma.value if math.isfinite(score.sigma.high) else None
        return Opponent(*known, experience, accuracy, strength, sigma, [GapPoint(*r) for r in rows])


class NoviceRival(Rival):
    has_odds = False

    def __init__(self, run: Run, novice: opponents.Novice) -> None:
        super().__init__(run)
        self._novice, self.shares, count = novice, {}, novice.texts_read
        self.key, self.name, self.colour = (
            str(count),
            opponents.NAMES[count],
            _NOVICE_COLOURS[count],
        )

    def _guesses(self, cards: Sequence[Card]) -> Iterable[float]:
        return self.run.scale.within(self._novice.dater.predict([card.text for card in cards]))

    def _held_out(self, texts: pd.DataFrame) -> "pd.Series[float]":
        return self._novice.guesses[texts.index]

    def _texts_read(self) -> int:
        return self._novice.texts_read

    @cached_property
    def _counters(self) -> list[tuple[float, "Dater"]]:
        return [(1.0, self._novice.dater)]
