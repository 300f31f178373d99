"""Writing the story: as one file, as Markdown to edit, or for a site."""

from dataclasses import dataclass
from pathlib import Path

from ... import config
from ...run import Run, load_run
from ...tables.outputs import check_file
from .. import modules
from ..markdown import Findings, with_words_listed
from .building import Built, build, fetch_texts, words_in
from .dialect import OURS, OWN_WORDS, read_story, story_file
from .view import Story

ENTRY = "story/story.js"


@dataclass(frozen=True)
class SiteFiles:
    files: dict[str, bytes]
    title: str
    description: str
    shown: list[str]
    """The ids of the texts that it makes public. All are of the deck."""
    remarks: list[str]


def export_story(
    out: Path | str,
    run: Path | str | None = None,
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
    built = _built(loaded, path, {}, online=out.suffix.lower() != ".md")
    if out.suffix.lower() == ".md":
        content, remarks = _to_edit(built).encode() if path == OURS else path.read_bytes(), []
    else:
        content, remarks = document(built.story).encode(), _remarks(built, path)
    output.write_bytes(content)
    return remarks


def site_files(run: Run, story: Path | str | None = None, head: str = "") -> SiteFiles:
    """For a folder beside the quiz, which is at `../`. `head` is HTML for the page's head."""
    built = _built(run, path := story_file(story), {"quiz": "../index.html"}, online=True)
    prose = [part for part in built.story.chapters[0].parts if isinstance(part, str)]
    return SiteFiles(
        {"index.html": document(built.story, head).encode()},
        built.story.title,
        next(iter(words_in("p", prose)), ""),
        list(dict.fromkeys(text.id for text in built.texts)),
        _remarks(built, path),
    )


def document(story: Story, head: str = "") -> str:
    """One page that asks for nothing else."""
    return modules.document(ENTRY, story, story.title, head, story.language)


def _built(run: Run, path: Path, pages: dict[str, str], online: bool) -> Built:
    script, found = read_story(path), Findings(run)
    if online:
        fetch_texts(found)
    return build(script, found, pages)


def _remarks(built: Built, path: Path) -> list[str]:
    """What the user should hear. Our own story is written to give way, so that needs no remark."""
    remarks = [] if path == OURS else list(built.remarks)
    if any(text.is_keywords for text in built.texts):
        remarks.append(
            "Some texts are not at hand, so the story shows their keywords. Write it again with a "
            "network, or after `whichnewer fetch`."
        )
    return remarks


def _to_edit(built: Built) -> str:
    """Our story, with every word that it uses on this run listed in its front matter."""
    own = {key: text for key, text in OWN_WORDS.items() if key != "title"}
    return with_words_listed(OURS.read_text("utf-8"), own, built.voice)
