"""A dealt game of pairs, as a room plays it."""

from collections.abc import Collection
from dataclasses import dataclass

from ..evaluation.blending import Weights
from ..run import BLEND, Run
from .cards import Hand, hands
from .dealing import Settings, deal

PLAYER = "you"


@dataclass(frozen=True)
class Round(Hand):
    band: str = ""

    @property
    def newer(self) -> int:
        return int(self.cards[1].target > self.cards[0].target)

    @property
    def gap(self) -> float:
        return abs(self.cards[1].target - self.cards[0].target)

    def guesses(self, weights: Weights) -> dict[str, tuple[float, float]]:
        """Each dater's and the blend's dates for the left and the right card."""
        left, right = (card.guesses | {BLEND: card.blended(weights)} for card in self.cards)
        return {name: (left[name], right[name]) for name in left}

    def confidence(self, run: Run) -> float:
        """How sure the run's own blend is of its answer."""
        odds = run.keyword_odds if self.why_keywords else run.odds
        chance = float(odds.probability(*self.guesses(run.weights)[BLEND]))
        return max(chance, 1 - chance)

    def right(self, weights: Weights) -> dict[str, bool]:
        """Whether each dater and the blend put the cards in order."""
        guesses = self.guesses(weights).items()
        return {name: dates[self.newer] > dates[1 - self.newer] for name, dates in guesses}


@dataclass(frozen=True)
class Game:
    settings: Settings
    weights: Weights
    rounds: list[Round]


def new_game(
    run: Run,
    settings: Settings,
    weights: Weights | None = None,
    keyword_rounds: Collection[int] = (),
    online: bool = True,
) -> Game:
    """Deal a game and find its texts."""
    dealt = deal(run, settings, settings.generator())
    found = hands(run, [(left, right) for left, right, _ in dealt], keyword_rounds, online)
    rounds = [
        Round(hand.cards, hand.why_keywords, band)
        for hand, (*_, band) in zip(found, dealt, strict=True)
    ]
    return Game(settings, weights or run.weights, rounds)
