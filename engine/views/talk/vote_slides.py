"""Each round of a vote has three slides: the vote, its tally and its reveal."""

import shlex
from collections.abc import Mapping

from ..markdown import MONTHS, Voice
from ..slots import fill
from ..theme import SIDES
from ..wording import sureness
from .questions import Question
from .view import Face, Heading, Live, Round, Slide

_CARDS = Live("cards")


def worded_round(question: Question, voice: Voice) -> Round:
    """Put a question's dates and guesses into the talk's own words."""
    faces = [
        Face(card.text, voice.date(card.when), voice.date(card.guess), card.caption)
        for card in question.cards
    ]
    return Round(faces, question.newer, question.model, sureness(question.confidence), question.gap)


class VoteSlides:
    def __init__(self, questions: list[Question], voice: Voice, words: Mapping[str, str]) -> None:
        self.questions, self.voice, self.words = questions, voice, words

    def of_round(self, number: int, written: Slide) -> list[Slide]:
        """Make a round's slides. The first also shows what the speaker wrote around the vote."""
        question, words = self.questions[number], self.words
        kicker = fill(words["round"], number=number + 1, rounds=len(self.questions))
        if question.cards[0].why_keywords:
            kicker += f" · {words['keywords']}"
        above = Heading(6, kicker)
        headings = [above, Heading(1, words["question"])]
        lacking = [each for each in headings if f"<h{each.level}>" not in written.html]
        tally = Heading(1, words["tally_title"])
        answer = Heading(1, self._answer(question))
        line = written.line
        return [
            Slide([*lacking, *written.parts, _CARDS], words["note_voting"], "voting", number, line),
            Slide([above, tally, _CARDS], words["note_closed"], "closed", number, line),
            Slide([above, answer, _CARDS], self._note_on(question), "revealed", number, line),
        ]

    def _answer(self, question: Question) -> str:
        side = SIDES[question.newer]
        if question.gap is None:
            return fill(self.words["answer"], side=side)
        return fill(self.words["reveal_title"], side=side, gap=self._gap(question.gap, question))

    def _gap(self, gap: float, question: Question) -> str:
        """Word a gap. A whole one has no decimal, unless the dates are known to the month."""
        voice, digits = self.voice, self.voice.scale.digits
        has_months = any(card.when[:3] in MONTHS for card in question.cards)
        if has_months or round(gap, max(2, digits)) % 1:
            return voice.measure(gap)
        unit = voice.one_unit if round(gap) == 1 else voice.unit
        return f"{voice.amount(gap, -digits)} {unit}"

    def _note_on(self, question: Question) -> str:
        """Write the note of a reveal, which says how to ask for this pair again."""
        note = self.words["note_revealed"]
        if not all(card.id for card in question.cards):
            return note
        a, b = (shlex.quote(self.voice.run.source.public_id(card.id)) for card in question.cards)
        placeholder = f"{{{{ vote a={a} b={b} }}}}"
        return f"{note}\n\n{fill(self.words['note_pair'], placeholder=placeholder)}"
