"""Make the cards of the games against one blend, each only once."""

from collections.abc import Sequence
from dataclasses import replace

from ...quiz.cards import Card, Hand
from ...run import Run
from . import cards, view
from .clues import Clues
from .readings import Reader
from .rivals import Rival


class CardMaker:
    """A card maker gives a card its opponents' guesses, the model's reading and its clues.

    It may be shared between threads. With a run that has no model, a card is only its text.
    """

    def __init__(self, run: Run, novices: Sequence[Rival], clues: Clues | None) -> None:
        self.reader = Reader(run) if run.has_model else None
        self.rivals = [*novices, Rival(run)] if run.has_model else []
        self._clues = clues
        self._places = {text_id: place for place, text_id in enumerate(run.deck["id"])}
        self._made: dict[tuple[str, str], view.Card] = {}

    def rounds(self, hands: Sequence[Hand], stops: Sequence[float]) -> list[view.Round]:
        self.make([card for hand in hands for card in hand.cards])
        return [self._round(hand, stops) for hand in hands]

    def make(self, wanted: Sequence[Card]) -> None:
        """Make the cards that are not made yet. Many at once are made much faster."""
        new = [card for card in wanted if (card.id, card.text) not in self._made]
        if not new:
            return
        guesses = {rival.key: rival.guesses(new).round(7).tolist() for rival in self.rivals}
        readings = self.reader.read(new) if self.reader else []
        for number, card in enumerate(new):
            shown = cards.shown(card, self._places[card.id])
            if readings:
                own = {key: each[number] for key, each in guesses.items()}
                shown = self._with_clues(replace(shown, guesses=own), readings[number])
            self._made[card.id, card.text] = shown

    def _with_clues(self, card: view.Card, reading: view.Reading) -> view.Card:
        if not self._clues:
            return replace(card, reading=reading)
        return replace(
            card,
            reading=replace(reading, curves=self._clues.with_a_curve(card.words, reading.tints)),
            clues=self._clues.of(
                card.words, card.truth, reading.tints, is_prose=not card.is_keywords
            ),
        )

    def _round(self, hand: Hand, stops: Sequence[float]) -> view.Round:
        shown = [self._made[card.id, card.text] for card in hand.cards]
        sureness, spread = "", None
        if self.reader and len(hand.cards) == 2:
            sureness = self.reader.sureness(hand)
        elif self.reader and not hand.why_keywords:  # no spread is fitted for keywords
            spread = self.reader.spread(hand.cards[0], stops[0], stops[-1])
        return view.Round(shown, sureness, spread, hand.why_keywords)
