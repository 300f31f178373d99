"""What a finished talk is made of."""

from dataclasses import dataclass, field, replace

from ...room.steering import Plan
from ...room.store import Question
from ...room.words import PHONE
from ...run import Run
from ..figures import live
from ..figures.view import Figure, Text
from ..markdown import LeftOut, Voice


@dataclass
class Slide:
    html: str
    notes: str = ""
    figures: list[Figure] = field(default_factory=list)
    """One for each `<figure>` of the HTML."""
    part: str = ""
    """Its part in the vote: join, voting, closed, revealed, score or hall."""
    round: int = 0
    line: int = field(default=0, compare=False)
    """Where it starts in the talk's file."""

    @property
    def texts(self) -> list[Text]:
        """Those of the run that its live figures show."""
        return list(live.texts_in(self.figures))


@dataclass
class Talk:
    title: str
    language: str
    words: dict[str, str]
    voice: Voice = field(compare=False)
    """It knows every key of the run's words and the figures' that the talk has used."""
    slides: list[Slide] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)
    """Each once, as a data: URL, by the key that the slides name."""
    left_out: list[LeftOut] = field(default_factory=list, compare=False)
    remarks: list[str] = field(default_factory=list, compare=False)
    """What the speaker should hear, of the file and of the slides left out."""
    key: str = ""
    """It stays the same for as long as the pairs do."""
    dates: dict[str, str] = field(default_factory=dict)
    """The cards' dates that its words change, as words for the phones."""

    def without_notes(self) -> "Talk":
        """With nothing that was meant for the speaker alone."""
        slides = [replace(slide, notes="") for slide in self.slides]
        words = {name: text for name, text in self.words.items() if not name.startswith("note_")}
        return replace(self, slides=slides, words=words, remarks=[])

    def plan(self, run: Run, code: str | None = None) -> Plan:
        words = {name: self.words[name] for name in PHONE} | self.dates
        return Plan(str(run.folder), self.key, self.questions, run.scale.comparative, words, code)
