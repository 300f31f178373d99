"""A rival is a model that a player faces, with its guess for each card and its strength."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...evaluation.blending import with_weight
from ...evaluation.intervals import Floats
from ...quiz import opponents, themes
from ...quiz.cards import Card
from ...quiz.deck import by_opening
from ...run import BLEND, Run
from .. import theme
from ..wording import percent, percent_range
from .view import GapPoint, Opponent

_MODEL = "The model"
_NOVICE_COLOURS = dict(zip(opponents.NAMES, ("#8c6d4f", "#56b4e9"), strict=True))
_FEWEST_TEXTS = 30
_WIDEST_INTERVAL = 0.5  # the widest gaps have next to no pairs
_CLEARLY_ABOVE_A_COIN = 0.55  # for the low end of the 95% interval


class Rival:
    """This rival is the run's blend. It may be shared between threads."""

    def __init__(self, run: Run) -> None:
        self.run, self.key, self.colour = run, "model", theme.colour(BLEND)
        self._voices = with_weight(run.weights)
        first, *others = self._voices
        self.name = run.label(first) if first in run.imported and not others else _MODEL
        self._introductions: dict[str, Opponent] = {}

    def guesses(self, cards: Sequence[Card]) -> Floats:
        weights = {name: self.run.weights[name] for name in self._voices}
        return self.run.scale.within([card.blended(weights) for card in cards])

    def introduced(self, deck: str) -> Opponent:
        """Describe the rival, and its accuracy on a deck. A deck that it picked is no fair test."""
        deck = themes.ALL if themes.is_twisted(deck) else deck
        if deck not in self._introductions:
            self._introductions[deck] = self._measured(deck)
        return self._introductions[deck]

    def _held_out(self, texts: pd.DataFrame) -> "pd.Series[float]":
        return texts[BLEND]

    def _texts_read(self) -> int:
        """Count the texts that the rival learnt from.

        That is 0 if unknown, as for an imported model.
        """
        daters = self.run.manifest["daters"]
        if not daters.keys() >= set(self._voices):
            return 0
        return max(stage["papers"] for name in self._voices for stage in daters[name]["stages"])

    def _measured(self, deck: str) -> Opponent:
        from ...evaluation.scores import Scorer

        run, scale, count = self.run, self.run.scale, self._texts_read()
        name = self.name if self.name in map(run.label, run.imported) else self.name.lower()
        experience = f"has read {count:,} {scale.items}" if count else ""
        known = self.key, self.name, name, self.colour, experience
        texts = by_opening(run)[themes.members(run, deck)]
        if "split" in texts:  # the other texts had a say in the blend's weights
            texts = texts[texts["split"] == "test"]
        scorer = Scorer(texts.reset_index(), scale.min_gap)
        if len(texts) < _FEWEST_TEXTS or not len(scorer.pairs):
            return Opponent(*known, "", "", False, None, [])
        score = scorer.score(np.asarray(self._held_out(texts), np.float64))
        accuracy = percent(score.accuracy.value, 0)
        items = f"easy-to-read {scale.items}" if deck in themes.EASY else scale.items
        if run.source.is_remote:
            items = f"the text of {len(texts):,} {items}"
        else:
            items = f"{len(texts):,} {items}"
        strength = (
            f"{self.name} gets {accuracy} of such pairs right. A coin gets 50%. That is measured "
            f"on {items} that it never saw in training "
            f"(95% interval {percent_range(score.accuracy)})."
        )
        by_gap = score.by_gap[score.by_gap["high"] - score.by_gap["low"] < _WIDEST_INTERVAL]
        rows = by_gap[["gap", "accuracy", "low", "high"]].round(4).to_numpy().tolist()
        return Opponent(
            *known,
            accuracy,
            strength,
            bool(score.accuracy.low >= _CLEARLY_ABOVE_A_COIN),
            score.sigma.value if math.isfinite(score.sigma.high) else None,
            [GapPoint(*row) for row in rows],
        )


class NoviceRival(Rival):
    """This rival is a model that has read only a few texts."""

    def __init__(self, run: Run, novice: opponents.Novice) -> None:
        super().__init__(run)
        self._novice, count = novice, novice.texts_read
        self.key, self.name = str(count), opponents.NAMES[count]
        self.colour = _NOVICE_COLOURS[count]

    def guesses(self, cards: Sequence[Card]) -> Floats:
        """Guess the cards.

        A remote source's card may show keywords or a revised text, so it is read anew.
        """
        if self.run.source.is_remote:
            return self.run.scale.within(self._novice.dater.predict([card.text for card in cards]))
        return self.run.scale.within(self._novice.guesses[[card.id for card in cards]])

    def _held_out(self, texts: pd.DataFrame) -> "pd.Series[float]":
        return self._novice.guesses[texts.index]

    def _texts_read(self) -> int:
        return self._novice.texts_read
