"""A room votes on a pair of cards."""

from dataclasses import dataclass

from ..evaluation.blending import Weights
from ..run import BLEND, Run
from .cards import Hand

PLAYER = "you"


@dataclass(frozen=True)
class Round(Hand):
    @property
    def newer(self) -> int:
        return int(self.cards[1].target > self.cards[0].target)

    @property
    def gap(self) -> float:
        return abs(self.cards[1].target - self.cards[0].target)

    def guesses(self, weights: Weights) -> dict[str, tuple[float, float]]:
        """Give each dater's and the blend's dates for the left and the right card."""
        left, right = (card.guesses | {BLEND: card.blended(weights)} for card in self.cards)
        return {name: (left[name], right[name]) for name in left if name in right}

    def confidence(self, run: Run) -> float:
        """Tell how sure the run's own blend is of its answer."""
        odds = run.keyword_odds if self.why_keywords else run.odds
        chance = float(odds.probability(*self.guesses(run.weights)[BLEND]))
        return max(chance, 1 - chance)
