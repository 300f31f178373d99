"""From a script and a run to slides. One that the run cannot fill or bear out gives way."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from markdown_it.token import Token

from ...errors import WhichNewerError
from ...quiz.dealing import LEVELS, ROUNDS, Settings
from ...room.store import Question, Room
from ...room.words import date_word, worded
from ...run import Run
from ...storage import digest
from . import charts, rounds
from .findings import Findings, Lacking
from .markup import as_html
from .placeholders import CHARTS, CLAIMS, FIGURES
from .script import PLACEHOLDER, Call, Draft, Script, parse
from .slide import Slide, Talk
from .vote_slides import VoteSlides
from .words import DEFAULTS, translate

_OWN = ("title", "author", "lesson", "takeaway")
_LIVE = {
    "slider": (),
    "join": (),
    "vote": ("rounds", "level", "seed", "a", "b"),
    "score": (),
    "hall": (),
}
_OF_THE_VOTE = ("join", "vote", "score", "hall")


def check(script: Script) -> None:
    """Refuse every fault that shows without a run, also on slides that this run would leave out."""
    options = dict.fromkeys(_OWN, ()) | _options(FIGURES | CHARTS) | _LIVE
    for draft in script.drafts:
        for call in draft.calls():
            _check(call, "placeholder", options)
        for call, _ in draft.claims:
            _check(call, "claim", _options(CLAIMS))
            if lacking := [o for o in _needed(CLAIMS[call.name]) if o not in call.options]:
                raise call.place.error(f"the claim '{call.name}' needs {lacking[0]}=NAME.")
        alone = list(_alone(draft.tokens).values())
        for call in draft.calls():
            if call.name in CHARTS | _LIVE and not any(call is each for each in alone):
                raise call.place.error(f"give {{{{ {call.name} }}}} a paragraph of its own.")
        for call in [call for call in alone if call.name in _OF_THE_VOTE][1:]:
            raise call.place.error(f"{{{{ {call.name} }}}} needs its own slide. Put --- above it.")
        for call in (call for call in alone if call.name == "vote"):
            _check_vote(call)
        as_html(draft.tokens, lambda call: "")


def build(script: Script, found: Findings, online: bool = False) -> Talk:
    check(script)
    return _Builder(script, found, online).build()


def of_a_room(room: Room, questions: Sequence[Question], run: Run) -> Talk:
    """A talk that is only a vote, on the questions that a room has."""
    parts = ["{{ join }}"] * bool(room.port) + ["{{ vote }}", "{{ score }}"]
    script = parse("\n---\n".join([*parts, "# The room as a model\n{{ hall }}"]), Path("room.md"))
    script = replace(script, words=worded(DEFAULTS, {}, room.comparative))
    return replace(_Builder(script, Findings(run), False, questions).build(), key=room.code)


class _Builder:
    def __init__(
        self, script: Script, found: Findings, online: bool, given: Sequence[Question] = ()
    ) -> None:
        """A vote asks the `given` questions, if there are any, in place of dealing."""
        self.script, self.found, self.online, self.given = script, found, online, given
        own = {"language": script.language} | ({"title": script.title} if script.title else {})
        self.words = worded(DEFAULTS, own | script.words, found.scale.comparative)
        self.talk = Talk(script.title or self.words["title"], script.language, self.words)
        self.voting = VoteSlides(found.scale, self.words, script.labels)
        self.lessons = 0
        self.asked: dict[int, range] = {}  # by a slide's place in the talk, its questions

    def build(self) -> Talk:
        talk, is_settled, why = self.talk, True, ""
        for draft, following in zip(
            self.script.drafts, [*self.script.drafts[1:], None], strict=True
        ):
            if draft.is_else and is_settled:
                continue
            try:
                is_settled, why = self._add(draft), ""
            except Lacking as lack:
                is_settled, why = False, str(lack)
            if why and not (following and following.is_else):
                talk.left_out.append(f"The slide at line {draft.place.line} is left out: {why}.")
        talk.slides = [new for n, old in enumerate(talk.slides) for new in self._expanded(n, old)]
        if not talk.slides:
            raise WhichNewerError(f"This run fills no slide of {self.script.path.name}.")
        if credit := self.found.run.source.credit:
            talk.slides[-1].html += f'<small class="credit">{escape(credit)}</small>'
        for when in (card["when"] for question in talk.questions for card in question.cards):
            if (own := translate(when, self.script.labels)) != when:
                talk.dates[date_word(when)] = own
        asked = [[card.get("id") for card in question.cards] for question in talk.questions]
        talk.key = digest(self.found.run.folder.name, asked)
        return talk

    def _add(self, draft: Draft) -> bool:
        for call, wanted in draft.claims:
            if self._holds(call) != wanted:
                return False
        slide, calls = Slide(""), list(draft.calls())
        values = {"title": self.talk.title, "author": self.script.author, "takeaway": ""}
        values["lesson"] = str(self.lessons + 1)
        blocks = {id(c): self._block(c, slide, values) for c in calls if c.name in CHARTS | _LIVE}

        def words(call: Call) -> str:
            if call.name in values:
                return values[call.name]
            return self._figure(FIGURES[call.name](self.found, **call.options))

        html = as_html(
            _unwrapped(draft.tokens), lambda call: blocks.get(id(call)) or escape(words(call))
        )
        slide.html = re.sub(r"<(p|h\d|li)>\s*</\1>", "", html)
        slide.notes = "\n\n".join(
            PLACEHOLDER.sub(lambda found: words(Call.read(found[1], draft.place)), _flowed(note))
            for note, _ in draft.notes
        )
        if slide.part == "vote":
            self._ask(next(call for call in calls if call.name == "vote"))
        self.lessons += any(call.name == "lesson" for call in calls)
        self.talk.slides.append(slide)
        return True

    def _figure(self, text: str) -> str:
        self.talk.figures.append(text)
        return translate(text, self.script.labels)

    def _holds(self, call: Call) -> bool:
        try:
            return bool(CLAIMS[call.name](self.found, **call.options))
        except Lacking:
            return False

    def _block(self, call: Call, slide: Slide, values: dict[str, str]) -> str:
        labels = self.script.labels
        if call.name in CHARTS:
            chart = CHARTS[call.name](self.found, **call.options)
            values["takeaway"] = self._figure(chart.takeaway)
            slide.charts.append({"figure": charts.for_a_hall(chart, labels)})
            return f'<figure role="img" aria-label="{escape(values["takeaway"])}"></figure>'
        if call.name == "slider":
            slide.charts.append(slider := charts.slider(self.found, self.words, labels))
            return (
                '<figure></figure><footer class="slider"><input type="range" aria-label="Share" '
                f'max="{len(slider["stops"]) - 1}" value="{slider["start"]}">'
                '<p role="status"></p></footer>'
            )
        slide.part = call.name
        if call.name == "hall":
            gaps = [question.gap for question in self.talk.questions if question.gap]
            if not gaps:
                raise Lacking("no vote comes before it")
            chart = charts.hall(self.found, gaps, self.words)
            slide.charts.append({"figure": charts.for_a_hall(chart, labels), "hall": True})
            return '<figure></figure><div class="tiles" data-live="tiles"></div>'
        if call.name == "score" and not self.talk.questions:
            raise Lacking("no vote comes before it")
        return {"join": self.voting.join(), "score": self.voting.score(), "vote": " "}[call.name]

    def _ask(self, call: Call) -> None:
        before = len(self.talk.questions)
        self.talk.questions += self.given or self._questions(call)
        if len(self.talk.questions) == before:
            raise Lacking("the run has no more pairs to vote on")
        self.asked[len(self.talk.slides)] = range(before, len(self.talk.questions))

    def _questions(self, call: Call) -> list[Question]:
        run, options = self.found.run, call.options
        if "a" in options:
            try:
                return [rounds.chosen(run, [options["a"], options["b"]], self.online)]
            except WhichNewerError as error:
                raise call.place.error(str(error)) from error
        seed = options.get("seed", f"talk-{len(self.asked) + 1}")
        settings = Settings(seed, options.get("level", "mixed"))
        used = {card["id"] for question in self.talk.questions for card in question.cards}
        try:
            return rounds.dealt(run, settings, int(options.get("rounds", 1)), self.online, used)
        except WhichNewerError as error:
            raise Lacking("the run has too few such pairs to vote on") from error

    def _expanded(self, place: int, slide: Slide) -> list[Slide]:
        """Only now are all the rounds known."""
        questions = self.talk.questions
        if slide.part == "join":
            heading = self.voting.join_heading() * ("<h1>" not in slide.html)
            return [replace(slide, html=heading + slide.html)] if questions else []
        if slide.part != "vote":
            return [slide]
        slides = [
            each
            for n in self.asked[place]
            for each in self.voting.round(questions[n], n, len(questions), slide.html)
        ]
        slides[0].notes = "\n\n".join(filter(None, [slide.notes, slides[0].notes]))
        for each in slides[::3]:
            each.charts = slide.charts
        return slides


def _options(table: Mapping[str, Callable[..., Any]]) -> dict[str, Any]:
    return {name: list(inspect.signature(each).parameters)[1:] for name, each in table.items()}


def _needed(function: Callable[..., Any]) -> list[str]:
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return [each.name for each in parameters if each.default is each.empty]


def _check(call: Call, what: str, options: Mapping[str, Sequence[str]]) -> None:
    if call.name not in options:
        raise call.place.unknown(what, call.name, options)
    for option in call.options:
        if option not in options[call.name]:
            raise call.place.unknown(f"option of {call.name} called", option, options[call.name])


def _check_vote(call: Call) -> None:
    options = call.options
    if options.keys() & {"a", "b"} and options.keys() != {"a", "b"}:
        raise call.place.error("a chosen pair has a=ID and b=ID, and no other option.")
    if options.get("level", "mixed") not in LEVELS:
        raise call.place.unknown("level", options["level"], LEVELS)
    if options.get("rounds", "1") not in [str(n + 1) for n in range(ROUNDS)]:
        raise call.place.error(f"a vote has from 1 to {ROUNDS} rounds.")


def _alone(tokens: list[Token]) -> dict[int, Call]:
    """The charts and live parts that are all of a paragraph, by its place among the tokens."""
    found = {}
    for n, token in enumerate(tokens):
        shown = [c for c in token.children or () if not c.hidden and c.content.strip()]
        call = shown[0].meta.get("call") if len(shown) == 1 and token.level <= 1 else None
        if call and call.name in CHARTS | _LIVE and tokens[n - 1].type == "paragraph_open":
            found[n] = call
    return found


def _unwrapped(tokens: list[Token]) -> list[Token]:
    """Without the tags around such paragraphs."""
    around = {n + side for n in _alone(tokens) for side in (-1, 1)}
    return [token for n, token in enumerate(tokens) if n not in around]


def _flowed(note: str) -> str:
    return "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", note.strip()))
