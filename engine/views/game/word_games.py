"""Make the rounds of the word game."""

from functools import cache, partial

from ...explain.term_counts import Words
from ...quiz.dealing import Settings
from ...quiz.themes import EASY
from ...quiz.word_game import WordPool
from ...scale import Scale
from .clues import Clues
from .view import Card, Round


class WordGames:
    """This class deals pairs of terms. With an easy deck, they are made of everyday words."""

    def __init__(self, words: Words, scale: Scale, clues: Clues) -> None:
        self._words, self._scale, self._clues = words, scale, clues
        self._pool = cache(partial(WordPool, words, scale.min_gap))

    def pairs(self, settings: Settings) -> list[tuple[str, str]]:
        pool = self._pool(only_everyday=settings.deck in EASY)
        return pool.deal(Settings(settings.seed).generator())

    def rounds(self, settings: Settings) -> list[Round]:
        return [Round([self._card(term) for term in pair]) for pair in self.pairs(settings)]

    def _card(self, term: str) -> Card:
        date = float(self._words.facts["date"][term])
        return Card(term, [term], self._scale.roughly(date), date, use=self._clues.use(term))
