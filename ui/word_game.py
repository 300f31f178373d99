"""The game "Which word is newer?"."""

from collections.abc import Collection
from html import escape

from engine.errors import WhichNewerError
from engine.quiz.saved import WORDS, Result, Saved
from engine.quiz.word_game import deal_words

from .quiz import parts
from .quiz.mode import Mode, View, squares
from .quiz.pairs import KEYS


class WordsMode(Mode):
    name, link_names = WORDS, ("seed",)

    def deal(self, keyword_rounds: Collection[int]) -> None:
        if (words := self.run.words) is None:
            raise WhichNewerError("This run holds no counts of words.")
        scale, self.words = self.run.scale, words
        self.pairs = deal_words(words, scale.min_gap, self.settings.generator())
        self.rounds, self.title = len(self.pairs), f"Which word is {scale.comparative}?"
        self.lead = f"Tap the term whose {scale.items} are {scale.comparative}, on average."

    def judge(self, number: int, pick: float) -> Result:
        left, right = self._dates(number)
        return abs(right - left), float(bool(pick) == (right > left)), 0

    def ask(self, number: int) -> View:
        cards = (
            parts.control(_big(term), "card", KEYS[side], do="answer", round=number, pick=side)
            for side, term in enumerate(self.pairs[number])
        )
        return View("".join(cards), remark=self.lead * bool(number))

    def reveal(self, saved: Saved) -> View:
        scale, pair, dates = self.run.scale, self.pairs[saved.current], self._dates(saved.current)
        newer, cards = int(dates[1] > dates[0]), []
        for side, term in enumerate(pair):
            curve = self.words.curve(term)
            heights = (curve["trend"] / curve["trend"].max()).tolist()
            cards.append(
                f'<div class="card {"newer" * (side == newer)}"><span class="head">'
                f"<time>{scale.roughly(dates[side])}</time>"
                f"{parts.pick_tags(side == newer, side == saved.picks[-1], scale)}</span>"
                f"{_big(term)}{parts.polyline(heights, f'The use of “{term}”', 'use')}"
                f"{parts.ends((curve['year'].min(), curve['year'].max()), scale)}</div>"
            )
        verdict = "Right!" if self.is_good(saved.results[-1]) else "Not this time."
        remark = f"“{pair[newer]}” is {scale.comparative}, by the mean {scale.label} of its use."
        return View("".join(cards), verdict, remark)

    def ending(self, saved: Saved, games: Collection[Saved]) -> View:
        rights = [self.is_good(result) for result in saved.results]
        marks = parts.pips(rights, self.rounds, self.rounds)
        return View(
            f'<div class="rows"><span>You</span>{marks}</div>',
            f"You got {sum(rights)} of {self.rounds}",
        )

    def score(self, saved: Saved) -> str:
        return f'You <b class="you">{sum(map(self.is_good, saved.results))}</b>'

    def boast(self, saved: Saved) -> list[str]:
        return [squares([self.is_good(result) for result in saved.results], "me")]

    def _dates(self, number: int) -> list[float]:
        return self.words.facts["date"][list(self.pairs[number])].tolist()


def _big(term: str) -> str:
    return f'<span class="term">{escape(term)}</span>'
