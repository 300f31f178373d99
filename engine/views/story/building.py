"""Build the story from a script and a run. What the run cannot fill or bear out gives way."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html import unescape

from ...errors import WhichNewerError
from ...quiz.deck import deck_key
from ...run import BLEND
from ..dating.view import Box
from ..figures import examples, live, pseudo_labels
from ..figures.view import Figure, Text
from ..markdown import (
    Call,
    Findings,
    Lacking,
    Script,
    Section,
    Voice,
    choose,
    remarks_on,
    render,
)
from ..slots import fill
from ..theme import TERM_COLOURS, colour
from ..workbench.view import Workbench
from .dialect import OWN_WORDS, STORY, links_in
from .view import Chapter, Plate, Story, TextBox, TwoBlends

_COLOURS = {
    "older": "var(--older)",
    "newer": "var(--newer)",
    "accent": "var(--accent)",
    "a": TERM_COLOURS[0],
    "b": TERM_COLOURS[1],
}


@dataclass(frozen=True)
class Tools:
    """A host offers the story these larger parts. A section that needs another gives way.

    Each needs a file that is too large to travel inside the story, so a single file has neither.
    """

    box: Box | None = None
    workbench: Workbench | None = None


@dataclass(frozen=True)
class Built:
    story: Story
    remarks: list[str]
    voice: Voice
    """The voice knows every key that the story has used."""

    @property
    def texts(self) -> list[Text]:
        return list(live.texts_in(self.story))


def fetch_texts(found: Findings) -> None:
    """Ask a remote source, once, for the texts that the figures choose from."""
    run = found.run
    if run.source.is_remote and run.has_texts:
        ids = examples.candidates(run)["id"].tolist()
        with suppress(Lacking):
            ids += pseudo_labels.followed_ids(found)
        run.source.look_up(list(dict.fromkeys(ids)))


def build(
    script: Script, found: Findings, pages: Mapping[str, str], tools: Tools | None = None
) -> Built:
    """Build the story without a request. `pages` has the address of each page that the host has.

    `tools` are the larger parts that the host can load for it.
    """
    found = found.speaking(script)
    builder, run = _Builder(script, found, tools or Tools()), found.run
    _, left_out = choose(script, found, builder.add)
    if not builder.chapters:
        raise WhichNewerError(f"This run fills no section of {script.path.name}.")
    colours = {name: colour(name, run) for name in (*run.daters, BLEND)} | _COLOURS
    calls = (call for section in script.sections for call in section.calls)
    named = {call.options["name"] for call in calls if call.name == "chapter"}
    story = Story(
        builder.title,
        script.language,
        builder.chapters,
        sorted(named - {chapter.anchor for chapter in builder.chapters}),
        deck_key(run.deck),
        run.source.credit,
        {name: script.words.get(name, text) for name, text in OWN_WORDS.items()},
        colours,
        builder.pictures,
        dict(pages),
    )
    remarks = remarks_on(script, left_out) + _dead_links(script, named) + found.voice.remarks()
    return Built(story, remarks, found.voice)


def _dead_links(script: Script, chapters: set[str]) -> list[str]:
    """List a remark for each link to a chapter that the story does not have."""
    return [
        place.remark(f"this link leads nowhere: no chapter is called '{anchor}'.")
        for section in script.sections
        for anchor, place in links_in(section)
        if anchor not in chapters and not anchor.startswith(("page-", "colour-"))
    ]


@dataclass
class _Builder:
    script: Script
    found: Findings
    tools: Tools
    chapters: list[Chapter] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)
    plates: Counter[str] = field(default_factory=Counter)

    @property
    def title(self) -> str:
        comparative = self.found.voice.comparative
        return fill(self.script.title or OWN_WORDS["title"], comparative=comparative)

    def add(self, section: Section) -> None:
        """Add a section to the chapter that is named last above it, unless that is left out."""
        head = self._head_of(section)
        anchor = head.options["name"] if head else ""
        is_open = bool(self.chapters) and self.chapters[-1].anchor == anchor
        if head and not is_open and not any(call is head for call in section.calls):
            raise Lacking(f"it is part of the chapter '{anchor}', which is left out")
        rendered = render(section, self._words, self.pictures)
        # Everything is made before anything is added, since a figure may find the run lacking.
        made = [(part, self._made(part)) for part in rendered if part is not head]
        if not is_open:
            self.chapters.append(Chapter(anchor, head.options.get("title", "") if head else "", []))
        for call, part in made:
            if isinstance(part, Figure):
                assert isinstance(call, Call)
                self.chapters[-1].parts.append(self._plate(call, part))
            else:
                self.chapters[-1].parts.append(part)

    def _made(self, part: str | Call) -> str | Figure | TextBox | TwoBlends:
        if isinstance(part, str):
            return part
        if part.name == "text_box":
            return self._text_box()
        if part.name == "workbench":
            if not self.tools.workbench:
                raise Lacking("the workbench needs two models, and the app or a site")
            return TwoBlends(self.tools.workbench)
        return live.MAKERS[part.name](self.found, **part.options)

    def _text_box(self) -> TextBox:
        if not (box := self.tools.box):
            raise Lacking("the text box needs the app, or a site that holds the model")
        words = {key: self.found.voice.word(f"box.{key}", text) for key, text in box.words.items()}
        return TextBox(replace(box, words=words))

    def _head_of(self, section: Section) -> Call | None:
        above = (each for each in self.script.sections if each.place.line <= section.place.line)
        heads = [call for each in above for call in each.calls if call.name == "chapter"]
        return heads[-1] if heads else None

    def _words(self, call: Call) -> str:
        if call.name in STORY.own:
            return self.title if call.name == "title" else self.script.author
        return STORY.figures[call.name](self.found, **call.options)

    def _plate(self, call: Call, figure: Figure) -> Plate:
        name = call.name.removeprefix("figure.")
        self.plates[name] += 1
        if self.plates[name] > 1:
            name += f"-{self.plates[name]}"
        above = [p for chapter in self.chapters for p in chapter.parts if isinstance(p, str)]
        heading = [self.title, *words_in("h[1-3]", above)][-1]
        return Plate(name, heading, figure)


def words_in(tag: str, prose: list[str]) -> list[str]:
    """List the text of each element with this tag, in HTML from the Markdown reader."""
    elements = re.findall(rf"(?s)<{tag}>(.*?)</{tag}>", "".join(prose))
    return [" ".join(unescape(re.sub("<[^>]*>", "", each)).split()) for each in elements]
