"""One game: its rounds, the player's picks and everybody's score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import pandas as pd

from ..evaluation.blending import Weights, normalised
from ..run import BLEND, Run
from .cards import Card, dated_cards, openings
from .dealing import BANDS, Settings, deal
from .deck import is_playable

PLAYER = "you"


@dataclass(frozen=True)
class Round:
    cards: tuple[Card, Card]
    band: str
    why_keywords: str | None
    """Why the cards show keywords; None if they show the openings."""

    @property
    def newer(self) -> int:
        return int(self.cards[1].target > self.cards[0].target)

    @property
    def gap(self) -> float:
        return abs(self.cards[1].target - self.cards[0].target)

    def guesses(self, weights: Weights) -> dict[str, tuple[float, float]]:
        """Each dater's and the blend's dates for the left and the right card."""
        left, right = (
            card.guesses | {BLEND: sum(s * card.guesses[n] for n, s in normalised(weights).items())}
            for card in self.cards
        )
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


@dataclass
class Game:
    settings: Settings
    weights: Weights
    rounds: list[Round]
    picks: list[int] = field(default_factory=list)
    current: int = 0

    @property
    def revealed(self) -> bool:
        return len(self.picks) > self.current

    @property
    def over(self) -> bool:
        return self.current == len(self.rounds)

    def answer(self, number: int, side: int) -> None:
        """Pick the left (0) or right (1) card. Only the first pick in the open round counts."""
        if number == self.current and not self.revealed and not self.over:
            self.picks.append(side)

    def advance(self, number: int) -> None:
        """Leave round `number`, if it is the one being revealed."""
        if number == self.current and self.revealed:
            self.current += 1

    def replay(self, picks: Sequence[int], current: int) -> None:
        """Start over and make these picks, moving on as far as round `current`."""
        self.picks, self.current = [], 0
        for number, side in enumerate(picks):
            self.answer(number, 1 if side else 0)
            if number < current:
                self.advance(number)

    def outcome(self, number: int) -> dict[str, bool]:
        """Who was right in an answered round: the player, each dater and the blend."""
        played = self.rounds[number]
        return {PLAYER: self.picks[number] == played.newer} | played.right(self.weights)

    def outcomes(self) -> pd.DataFrame:
        """A row for each answered round, a column for each contestant."""
        rows = [self.outcome(number) for number in range(len(self.picks))]
        return pd.DataFrame(
            rows, columns=[PLAYER, *self.rounds[0].guesses(self.weights)], dtype=bool
        )

    def by_gap(self) -> pd.DataFrame:
        """For each band of gaps that came up, its rounds and each contestant's right answers."""
        bands = pd.Index([played.band for played in self.rounds[: len(self.picks)]])
        table = self.outcomes().assign(rounds=1).groupby(bands).sum()
        return table.loc[[band for band in reversed(BANDS) if band in table.index]]


def new_game(
    run: Run,
    settings: Settings,
    weights: Weights | None = None,
    keyword_rounds: Collection[int] = (),
    online: bool = True,
) -> Game:
    """Deal a game and find its texts.

    A round without two fair texts is played with keywords rather than dealt anew, so that a seed
    means the same papers for everybody. `keyword_rounds` are played so in any case.
    """
    dealt = deal(run, settings, settings.generator())
    papers = run.deck.iloc[[paper for left, right, _ in dealt for paper in (left, right)]]
    texts, why_missing = openings(run, papers["id"].tolist(), online)
    reasons: list[str | None] = []
    for number in range(len(dealt)):
        pair = slice(2 * number, 2 * number + 2)
        if None in texts[pair]:
            reasons.append(why_missing)
        elif run.source.is_remote and not all(text and is_playable(text) for text in texts[pair]):
            reasons.append("an abstract would give its date away, or does not fit a card")
        else:
            reasons.append("the round was first played so" if number in keyword_rounds else None)
        if reasons[-1]:
            texts[pair] = [None, None]
    cards = dated_cards(run, papers, texts)
    rounds = [
        Round((cards[2 * number], cards[2 * number + 1]), band, reasons[number])
        for number, (_, _, band) in enumerate(dealt)
    ]
    return Game(settings, weights or run.weights, rounds)
