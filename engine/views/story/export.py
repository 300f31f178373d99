"""Writing the story: as one file, as Markdown to edit, or for a site."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ... import config
from ...run import Run, load_run
from ...tables.outputs import check_file
from .. import modules
from ..markdown import Findings, phrases_in
from .building import Built, build, fetch_texts, words_in
from .dialect import OURS, STORY, read_story, story_file
from .view import Story

ENTRY = "story/story.js"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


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
    """Our own story is written to give way, and its lines are nothing that a user can see."""
    keywords = (
        "Some texts are not at hand, so the story shows their keywords. Write it again with a "
        "network, or after `whichnewer fetch`."
    )
    are_missing = any(text.is_keywords for text in built.texts)
    return built.remarks * (path != OURS) + [keywords] * are_missing


def _to_edit(built: Built) -> str:
    """Our story, with the figures' words and this run's phrases in its front matter."""
    as_yaml = partial(json.dumps, ensure_ascii=False)
    words = "".join(f"  # {name}: {as_yaml(text)}\n" for name, text in STORY.words.items())
    months = _MONTHS * any(month in " ".join(built.phrases).split() for month in _MONTHS)
    phrases = map(as_yaml, [".", ",", *phrases_in([*months, *built.phrases])])
    labels = "".join(f"  # {phrase}: {phrase}\n" for phrase in phrases)
    ours = OURS.read_text("utf-8").replace("\nwords:\n", f"\nwords:\n{words}", 1)
    return ours.replace("\nlabels:\n", f"\nlabels:\n{labels}", 1)
