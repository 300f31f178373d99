"""Define what a story's Markdown may say."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

import regex

from ... import config
from .. import markdown
from ..dating import box
from ..figures import partners
from ..figures.live import MAKERS
from ..figures.phrases import WORDS
from ..markdown import Dialect, Findings, Place, Script, Section
from ..markdown.markup import anchor_of
from . import placeholders

OURS = Path(__file__).with_name("story.md")
PAGES = (
    "quiz",
    "words",
    "date",
    "predictions",
    "gap",
    "blend",
    "teaching",
    "confidence",
    "results",
)
"""`[words](#page-NAME)` can link to these pages."""
OWN_WORDS = {
    "title": "How can a model tell which is {comparative}?",
    "play": "← Play the quiz",
    "contents": "Contents",
    "chapter": "Chapter {number}",
    "alone": "Open or embed ↗",
    "whole": "From “{title}”",
    "embed": "Embed",
    "no_figure": "This story has no figure called “{name}”. It has: {names}.",
}
_OF_THE_BOX = {f"box.{key}": text for key, text in ({"title": "", "about": ""} | box.WORDS).items()}


def _chapter(found: Findings, name: str, title: str = "") -> None:
    """Start a chapter. `name` is its anchor, and `title` stands in the contents."""


def _review(section: Section, before: Section | None) -> None:
    for call in (call for call in section.calls if call.name == "chapter"):
        call.options["name"] = unicodedata.normalize("NFC", call.options["name"])
        if not regex.fullmatch(r"[\w-]+", call.options["name"]):  # its \w takes combining marks
            raise call.place.error("a chapter's name is one word, as it goes into an address.")
        if section.tokens[0].meta.get("call") is not call:
            raise call.place.error("a chapter starts right under a line of three dashes.")
    for anchor, place in links_in(section):
        page = anchor.removeprefix("page-")
        if page != anchor and page not in PAGES:
            raise place.unknown("page", page, PAGES)


def links_in(section: Section) -> Iterator[tuple[str, Place]]:
    """List the anchor of each of a section's links within the story, and where it stands."""
    for child in (child for token in section.tokens for child in token.children or ()):
        if child.type == "link_open" and str(child.attrs["href"]).startswith("#"):
            yield anchor_of(child), child.meta["place"]


STORY = Dialect(
    kind="story",
    part="section",
    command="whichnewer story -o story.md",
    figures=markdown.FIGURES | partners.FIGURES | placeholders.FIGURES,
    blocks=MAKERS
    | {"chapter": _chapter, "text_box": lambda found: None, "workbench": lambda found: None},
    claims=markdown.CLAIMS | partners.CLAIMS | placeholders.CLAIMS,
    own=("title", "author"),
    words={name: text for name, text in OWN_WORDS.items() if name != "title"} | WORDS | _OF_THE_BOX,
    review=_review,
)


def story_file(given: Path | str | None = None) -> Path:
    """Find the story's file. By default that is the one in WHICHNEWER_STORY, or else our own."""
    return Path(given or config.story_file() or OURS)


def read_story(path: Path) -> Script:
    return markdown.read(path, STORY)
