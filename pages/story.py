"""This page shows the story, one article that explains the run to a newcomer."""

import time
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

from engine.run import Run
from engine.views.story.building import Built, Tools, build, fetch_texts
from engine.views.story.dialect import PAGES, read_story, story_file
from engine.views.workbench.export import embedded
from ui import entry, explaining, frame, loaders
from ui.dating.as_you_type import offer
from ui.mounting import mount_with_files

SECONDS_TO_ASK_AGAIN = 300


@loaders.per_run
def tools_of(run: Run) -> tuple[Tools, dict[str, bytes]]:
    """Make the story's text box and workbench, and the files that they load."""
    box, blends = offer(run), embedded(run)
    files = {name: file for tool in (box, blends) if tool for name, file in tool.files.items()}
    return Tools(box.box if box else None, blends.view if blends else None), files


def is_current(kept: tuple[Built, float]) -> bool:
    """Tell whether a cached story may stay.

    One that shows keywords is made again after a while, as its texts may be in reach by then.
    """
    built, made = kept
    is_whole = not any(text.is_keywords for text in built.texts)
    return is_whole or time.monotonic() - made < SECONDS_TO_ASK_AGAIN


@st.cache_resource(
    hash_funcs={Run: lambda run: run.identity},
    max_entries=8,
    validate=is_current,
    show_spinner="Drawing the figures…",
)
def story_of(run: Run, path: Path, written: float, query: str) -> tuple[Built, float]:
    script, found = read_story(path), explaining.findings(run)
    fetch_texts(found)
    pages = {page: page + query for page in PAGES}
    return build(script, found, pages, tools_of(run)[0]), time.monotonic()


with frame.page(__file__) as run:
    path, query = story_file(), urlencode(entry.parameters())
    written = path.stat().st_mtime if path.exists() else 0
    built, when = story_of(run, path, written, f"?{query}" if query else "")
    _, files = tools_of(run)
    asked = mount_with_files(
        "story/app.js", built.story, files, "story", str(when), on_page_change=lambda: None
    ).page
    if asked in PAGES:
        st.switch_page(f"pages/{asked}.py")
