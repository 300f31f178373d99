"""Write the story: as one file, as Markdown to edit, or for a site."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ... import config
from ...run import Run, load_run
from ...tables.outputs import check_file
from .. import modules
from ..dating.box import offer
from ..disclosure import on_texts_in_file
from ..markdown import Findings, with_words_listed
from .building import Built, Tools, build, fetch_texts, words_in
from .dialect import OURS, OWN_WORDS, read_story, story_file
from .view import Story

_ENTRY = "story/page.js"
_ON_A_SITE = {"quiz": "pairs", "date": "date", "words": "terms", "blend": "blend"}
"""A site has these names for the pages that a story can link to."""


@dataclass(frozen=True)
class SiteFiles:
    files: dict[str, bytes]
    title: str
    description: str
    shown: list[str]
    """The files make the texts with these ids public. All are of the deck."""
    remarks: list[str]


def export_story(
    out: Path | str,
    run: Run | Path | str | None = None,
    story: Path | str | None = None,
    blend: Path | str | None = None,
    force: bool = False,
) -> list[str]:
    """Write the story as .html, or as .md to edit. Returns remarks, such as on sections left out.

    `story` is a Markdown file; by default WHICHNEWER_STORY, or else our own. `force` replaces a
    file that `story` did not write, or that has been edited.
    """
    out, path = Path(out), story_file(story)
    loaded = load_run(run, blend)
    inputs = [path, loaded.folder, blend or config.blend_file()]
    output = check_file(out, "story", [".html", ".htm", ".md"], inputs, force)
    if out.suffix.lower() == ".md":
        output.write_bytes(_to_edit(loaded, path))
        return []
    built = _built(loaded, path, {}, Tools())
    output.write_bytes(document(built.story).encode())
    return _remarks(built, path) + on_texts_in_file(loaded, (text.id for text in built.texts))


def site_files(
    run: Run,
    story: Path | str | None = None,
    head: str = "",
    pages: Mapping[str, str] | None = None,
    tools: Tools | None = None,
) -> SiteFiles:
    """Make the story's page of a site. `head` is HTML for the page's head.

    `pages` has the addresses of the site's other pages, by their names on the site. `tools` are
    the views of its pages `date` and `blend`. The story shares their files.
    """
    on_site = {"pairs": "../index.html", **(pages or {})}
    linked = {ours: on_site[theirs] for ours, theirs in _ON_A_SITE.items() if theirs in on_site}
    path = story_file(story)
    built = _built(run, path, linked, tools or Tools())
    prose = [part for part in built.story.chapters[0].parts if isinstance(part, str)]
    public = {text.id for text in built.texts}
    return SiteFiles(
        {"index.html": document(built.story, head).encode()},
        built.story.title,
        next(iter(words_in("p", prose)), ""),
        [each for each in run.deck["id"] if run.source.public_id(each) in public],
        _remarks(built, path),
    )


def document(story: Story, head: str = "") -> str:
    """Write the story as one page. It loads nothing until somebody types into its text box."""
    return modules.document(_ENTRY, story, story.title, head, story.language)


def _built(run: Run, path: Path, pages: dict[str, str], tools: Tools) -> Built:
    script, found = read_story(path), Findings(run)
    fetch_texts(found)
    return build(script, found, pages, tools)


def _remarks(built: Built, path: Path) -> list[str]:
    """List what the user should hear.

    Our own story is written to give way, so that needs no remark.
    """
    remarks = [] if path == OURS else list(built.remarks)
    if any(text.is_keywords for text in built.texts):
        remarks.append(
            "Some texts are not at hand, so the story shows their keywords. Write it again with a "
            "network, or after `whichnewer fetch`."
        )
    return remarks


def _to_edit(run: Run, path: Path) -> bytes:
    """Give a user's story as it is. Ours gets a list of all its words, for translating them."""
    script = read_story(path)
    if path != OURS:
        return path.read_bytes()
    made = offer(run)
    built = build(script, Findings(run), {}, Tools(made.box if made else None))
    own = {key: text for key, text in OWN_WORDS.items() if key != "title"}
    return with_words_listed(OURS.read_text("utf-8"), own, built.voice).encode()
