"""From a script and a run to slides. One that the run cannot fill or bear out gives way."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from ...quiz.dealing import Settings
from ...room.store import Question, Room
from ...room.words import date_word, worded
from ...run import Run
from ...storage import digest
from .. import markdown
from ..markdown import (
    FIGURES,
    Call,
    Fault,
    Findings,
    Lacking,
    LeftOut,
    OnFault,
    Script,
    Section,
)
from . import charts, rounds
from .dialect import TALK
from .placeholders import FIGURE_MAKERS
from .slide import Slide, Talk
from .vote_slides import VoteSlides
from .words import DEFAULTS


def build(script: Script, found: Findings, online: bool = False, on_fault: OnFault = None) -> Talk:
    return _Builder(script, found, online).build(on_fault)


def of_a_room(room: Room, questions: Sequence[Question], run: Run) -> Talk:
    """A talk that is only a vote, on the questions that a room has."""
    parts = ["{{ join }}"] * bool(room.port) + ["{{ vote }}", "{{ score }}"]
    text = "\n---\n".join([*parts, "# The room as a model\n{{ hall }}"])
    script = markdown.parse(text, Path("room.md"), TALK)
    script = replace(script, words=worded(DEFAULTS, {}, room.comparative))
    return replace(_Builder(script, Findings(run), False, questions).build(), key=room.code)


class _Builder:
    def __init__(
        self, script: Script, found: Findings, online: bool, given: Sequence[Question] = ()
    ) -> None:
        """A vote asks the `given` questions, if there are any, in place of dealing."""
        found = found.speaking(script)
        self.script, self.found, self.online, self.given = script, found, online, given
        own = {"language": script.language} | ({"title": script.title} if script.title else {})
        self.words = worded(DEFAULTS, own | script.words, found.voice.comparative)
        self.talk = Talk(
            script.title or self.words["title"], script.language, self.words, found.voice
        )
        self.voting = VoteSlides(found.voice, self.words)
        self.lessons = 0
        self.asked: dict[int, range] = {}  # by a slide's place in the talk, its questions

    def build(self, on_fault: OnFault = None) -> Talk:
        talk = self.talk
        _, talk.left_out = markdown.choose(self.script, self.found, self._add, on_fault)
        talk.slides = [new for n, old in enumerate(talk.slides) for new in self._expanded(n, old)]
        talk.remarks = markdown.remarks_on(self.script, talk.left_out)
        if not talk.slides:
            why = " ".join(each.message for each in talk.left_out[:3])
            fault = Fault(f"This run fills no slide of {self.script.path.name}. {why}")
            if not on_fault:
                raise fault
            on_fault(fault)
            return talk
        if credit := self.found.run.source.credit:
            talk.slides[-1].html += f'<small class="credit">{escape(credit)}</small>'
        for when in (card["when"] for question in talk.questions for card in question.cards):
            if (own := self.found.voice.date(when)) != when:
                talk.dates[date_word(when)] = own
        talk.remarks += talk.voice.remarks()
        asked = [[card.get("id") for card in question.cards] for question in talk.questions]
        talk.key = digest(self.found.run.folder.name, asked)
        return talk

    def _add(self, section: Section) -> None:
        slide, calls = Slide("", line=section.place.line), section.calls
        values = {"title": self.talk.title, "author": self.script.author, "takeaway": ""}
        values["lesson"] = str(self.lessons + 1)
        blocks = {id(c): self._block(c, slide, values) for c in calls if c.name in TALK.blocks}

        def words(call: Call) -> str:
            if call.name in values:
                return values[call.name]
            return FIGURES[call.name](self.found, **call.options)

        pictures: dict[str, str] = {}  # not the talk's until the slide is sure to show
        parts = markdown.render(section, words, pictures)
        slide.html = "".join(part if isinstance(part, str) else blocks[id(part)] for part in parts)
        slide.notes = markdown.notes_of(section, words)
        if slide.part == "vote":
            self._ask(next(call for call in calls if call.name == "vote"))
        self.lessons += any(call.name == "lesson" for call in calls)
        self.talk.pictures |= pictures
        self.talk.slides.append(slide)

    def _block(self, call: Call, slide: Slide, values: dict[str, str]) -> str:
        if call.name in FIGURE_MAKERS or call.name == "slider":
            if call.name == "slider":
                figure = charts.slider(self.found, self.words)
            else:
                figure = FIGURE_MAKERS[call.name](self.found, **call.options)
            values["takeaway"] = figure.words["alt"]
            slide.figures.append(figure)
            return '<figure class="drawn"></figure>'
        slide.part = call.name
        if call.name == "hall":
            gaps = [question.gap for question in self.talk.questions if question.gap]
            if not gaps:
                raise Lacking("no vote comes before it")
            slide.figures.append(charts.hall(self.found, gaps, self.words))
            return '<figure class="drawn"></figure><div class="tiles" data-live="tiles"></div>'
        if call.name == "score" and not self.talk.questions:
            raise Lacking("no vote comes before it")
        return {"join": self.voting.join(), "score": self.voting.score(), "vote": " "}[call.name]

    def _ask(self, call: Call) -> None:
        before = len(self.talk.questions)
        self.talk.questions += self.given or self._questions(call)
        if len(self.talk.questions) == before:
            raise Lacking("the run has too few such pairs to vote on")
        self.asked[len(self.talk.slides)] = range(before, len(self.talk.questions))

    def _questions(self, call: Call) -> list[Question]:
        run, options = self.found.run, call.options
        if "a" in options:
            return [rounds.chosen(run, call, self.online)]
        seed = options.get("seed", f"talk-{len(self.asked) + 1}")
        settings = Settings(seed, options.get("level", "mixed"))
        used = {card["id"] for question in self.talk.questions for card in question.cards}
        return rounds.dealt(run, settings, int(options.get("rounds", 1)), self.online, used)

    def _expanded(self, place: int, slide: Slide) -> list[Slide]:
        """Only now are all the rounds known."""
        questions = self.talk.questions
        if slide.part == "join":
            heading = self.voting.join_heading() * ("<h1>" not in slide.html)
            if not questions:
                self.talk.left_out.append(LeftOut("slide", slide.line, "the talk has no vote"))
            return [replace(slide, html=heading + slide.html)] if questions else []
        if slide.part != "vote":
            return [slide]
        slides = [
            replace(each, line=slide.line)
            for n in self.asked[place]
            for each in self.voting.round(questions[n], n, len(questions), slide.html)
        ]
        slides[0].notes = "\n\n".join(filter(None, [slide.notes, slides[0].notes]))
        for each in slides[::3]:
            each.figures = slide.figures
        return slides
