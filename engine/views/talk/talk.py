"""A finished talk holds its slides, its questions, and what the speaker should hear of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...run import Run
from ..figures import live
from ..figures.phrases import WORDS
from ..figures.view import Text
from ..markdown import LeftOut, Voice
from ..phone.phone_words import PHONE, date_word
from .questions import Plan, Question
from .talk_words import NOTES
from .view import Exit, Line, Presentation, Round, Slide


def texts_on(slide: Slide) -> list[Text]:
    """List the run's texts that a slide's figures show."""
    return list(live.texts_in(slide.figures))


@dataclass
class Talk:
    title: str
    language: str
    words: dict[str, str]
    voice: Voice = field(compare=False)
    """The voice knows the key of every word of the run that the talk has used."""
    credit: str = ""
    slides: list[Slide] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    """These are the questions, in the talk's own words."""
    pictures: dict[str, str] = field(default_factory=dict)
    """Each picture is here once, as a data: URL, under the key that the slides name."""
    left_out: list[LeftOut] = field(default_factory=list, compare=False)
    remarks: list[str] = field(default_factory=list, compare=False)
    """The speaker should hear these, about the file and about the slides left out."""
    key: str = ""
    """The key stays the same for as long as the pairs do."""

    def without_notes(self) -> "Talk":
        """Return a copy with nothing in it that was meant for the speaker alone."""
        return replace(self, slides=[replace(slide, notes="") for slide in self.slides], remarks=[])

    def presentation(
        self, exits: Sequence[Exit] = (), line: Line | None = None, is_room: bool = False
    ) -> Presentation:
        """Return what the browser needs to show this talk."""
        already_used = NOTES | WORDS
        return Presentation(
            key=self.key,
            language=self.language,
            words={name: text for name, text in self.words.items() if name not in already_used},
            slides=self.slides,
            rounds=self.rounds,
            pictures=self.pictures,
            credit=self.credit,
            remarks=self.remarks,
            exits=list(exits),
            line=line,
            is_room=is_room,
        )

    def plan(self, run: Run, code: str | None = None) -> Plan:
        """Return what a room needs to play this talk's rounds, in the talk's words."""
        words = {name: self.words[name] for name in PHONE}
        for question, worded in zip(self.questions, self.rounds, strict=True):
            for card, face in zip(question.cards, worded.cards, strict=True):
                if face.when != card.when:
                    words[date_word(card.when)] = face.when
        return Plan(str(run.folder), self.key, self.questions, run.scale.comparative, words, code)
