"""A script and a run make slides. A slide that the run cannot fill or bear out is left out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...quiz.dealing import Settings
from ...run import Run
from ...storage import digest
from .. import markdown
from ..markdown import Call, Fault, Findings, Lacking, LeftOut, OnFault, Script, Section
from ..slots import worded
from . import charts, rounds
from .dialect import TALK
from .placeholders import FIGURE_MAKERS
from .questions import Question
from .talk import Talk
from .talk_words import DEFAULTS
from .view import Live, Plate, Slide
from .vote_slides import VoteSlides, worded_round


def build(script: Script, found: Findings, online: bool = False, on_fault: OnFault = None) -> Talk:
    return _Builder(script, found, online).build(on_fault)


def only_a_vote(
    questions: Sequence[Question], run: Run, comparative: str, has_phones: bool
) -> Talk:
    """Build the Room page's talk, which asks a room's questions and sums up its votes."""
    slides = ["{{ vote }}", "{{ score }}", "# The room as a model\n{{ hall }}"]
    if has_phones:
        slides.insert(0, "{{ join }}")
    script = markdown.parse("\n---\n".join(slides), Path("room.md"), TALK)
    script = replace(script, words=worded(DEFAULTS, {}, comparative))
    return _Builder(script, Findings(run), online=False, given=questions).build()


class _Builder:
    """If questions are `given`, a vote asks those and deals none."""

    def __init__(
        self, script: Script, found: Findings, online: bool, given: Sequence[Question] = ()
    ) -> None:
        found = found.speaking(script)
        self.script, self.found, self.online, self.given = script, found, online, given
        own = {"language": script.language}
        if script.title:
            own["title"] = script.title
        self.words = worded(DEFAULTS, own | script.words, found.voice.comparative)
        title = script.title or self.words["title"]
        self.talk = Talk(title, script.language, self.words, found.voice, found.run.source.credit)
        self.lessons = 0
        self.asked: dict[int, range] = {}
        """For the place of each slide with a vote, this holds the numbers of its questions."""

    def build(self, on_fault: OnFault = None) -> Talk:
        talk = self.talk
        _, talk.left_out = markdown.choose(self.script, self.found, self._add, on_fault)
        talk.slides = [new for n, old in enumerate(talk.slides) for new in self._expanded(n, old)]
        talk.rounds = [worded_round(question, talk.voice) for question in talk.questions]
        talk.remarks = markdown.remarks_on(self.script, talk.left_out)
        if not talk.slides:
            why = " ".join(each.message for each in talk.left_out[:3])
            fault = Fault(f"This run fills no slide of {self.script.path.name}. {why}")
            if not on_fault:
                raise fault
            on_fault(fault)
            return talk
        talk.remarks += talk.voice.remarks()
        asked = [[card.id for card in question.cards] for question in talk.questions]
        talk.key = digest(self.found.run.folder.name, asked)
        return talk

    def _add(self, section: Section) -> None:
        """Make a section's slide and add it to the talk. `Lacking` means that the run cannot."""
        slide, calls = Slide([], line=section.place.line), section.calls
        blocks = {id(call): self._block(call, slide) for call in calls if call.name in TALK.blocks}
        plates = [block for block in blocks.values() if isinstance(block, Plate)]
        own = {
            "title": self.talk.title,
            "author": self.script.author,
            "lesson": str(self.lessons + 1),
            "takeaway": plates[-1].figure.words["alt"] if plates else "",
        }

        def words(call: Call) -> str:
            if call.name in own:
                return own[call.name]
            return TALK.figures[call.name](self.found, **call.options)

        pictures: dict[str, str] = {}  # these join the talk's once the slide is sure to show
        for part in markdown.render(section, words, pictures):
            if drawn := part if isinstance(part, str) else blocks[id(part)]:
                slide.parts.append(drawn)
        slide.notes = markdown.notes_of(section, words)
        if slide.part == "voting":
            self._ask(next(call for call in calls if call.name == "vote"))
        if any(call.name == "lesson" for call in calls):
            self.lessons += 1
        self.talk.pictures |= pictures
        self.talk.slides.append(slide)

    def _block(self, call: Call, slide: Slide) -> Plate | Live | None:
        """Make what stands in a placeholder's place, and note the slide's part in the vote.

        A vote has no place of its own, because its cards come last on its slide.
        """
        match call.name:
            case "vote":
                slide.part = "voting"
                return None
            case "join":
                slide.part = "join"
                return Live("join")
            case "score":
                if not self.talk.questions:
                    raise Lacking("no vote comes before it")
                slide.part = "score"
                return Live("score")
            case "hall":
                gaps = [question.gap for question in self.talk.questions if question.gap]
                if not gaps:
                    raise Lacking("no vote comes before it")
                slide.part = "hall"
                return Plate(charts.hall(self.found, gaps, self.words), "hall")
            case "slider":
                return Plate(charts.slider(self.found, self.words))
            case name:
                return Plate(FIGURE_MAKERS[name](self.found, **call.options))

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
        used = {card.id for question in self.talk.questions for card in question.cards}
        return rounds.dealt(run, settings, int(options.get("rounds", 1)), self.online, used)

    def _expanded(self, place: int, slide: Slide) -> list[Slide]:
        """Finish a slide that depends on the talk's rounds, now that all of them are known."""
        questions = self.talk.questions
        if slide.part == "join" and not questions:
            self.talk.left_out.append(LeftOut("slide", slide.line, "the talk has no vote"))
            return []
        if slide.part == "join" and "<h1>" not in slide.html:
            return [replace(slide, parts=[Live("join_title"), *slide.parts])]
        if slide.part != "voting":
            return [slide]
        voting = VoteSlides(questions, self.talk.voice, self.words)
        slides = [each for n in self.asked[place] for each in voting.of_round(n, slide)]
        slides[0].notes = "\n\n".join(filter(None, [slide.notes, slides[0].notes]))
        return slides
