"""What a story's Markdown may say."""

import re
from pathlib import Path

from ... import config
from .. import markdown
from ..figures.live import MAKERS
from ..figures.phrases import WORDS
from ..markdown import Dialect, Findings, Script, Section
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
"""Those that `[words](#page-NAME)` can link to."""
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


def _chapter(found: Findings, name: str, title: str = "") -> None:
    """It starts a chapter. `name` is its anchor, and `title` stands in the contents."""


def _review(section: Section, before: Section | None) -> None:
    for call in (call for call in section.calls if call.name == "chapter"):
        if not re.fullmatch(r"[\w-]+", call.options["name"]):
            raise call.place.error("a chapter's name is one word, as it goes into an address.")
        if section.tokens[0].meta.get("call") is not call:
            raise call.place.error("a chapter starts right under a line of three dashes.")
    for token in section.tokens:
        for link in (child for child in token.children or () if child.type == "link_open"):
            address = str(link.attrs["href"])
            if address.startswith("#page-") and address[6:] not in PAGES:
                raise link.meta["place"].unknown("page", address[6:], PAGES)


STORY = Dialect(
    kind="story",
    part="section",
    command="whichnewer story -o story.md",
    figures=markdown.FIGURES | placeholders.FIGURES,
    blocks=MAKERS | {"chapter": _chapter},
    claims=markdown.CLAIMS | placeholders.CLAIMS,
    own=("title", "author"),
    words={name: text for name, text in OWN_WORDS.items() if name != "title"} | WORDS,
    review=_review,
)


def story_file(given: Path | str | None = None) -> Path:
    """By default WHICHNEWER_STORY, or else our own."""
    return Path(given or config.story_file() or OURS)


def read_story(path: Path) -> Script:
    return markdown.read(path, STORY)
