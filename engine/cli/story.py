"""The command `story` writes the story."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import BlendFile, Encoding, Force, RunFolder

StoryFile = Annotated[
    Path | None,
    Option("--story", help="A story in Markdown, in place of ours. Default: WHICHNEWER_STORY."),
]


def story(
    out: Annotated[Path, Option("--out", "-o", help="The .html or .md file to write.")],
    run: RunFolder = None,
    story: StoryFile = None,
    blend: BlendFile = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Write the story: as one HTML file that needs nothing else, or as Markdown to edit."""
    from ..views.story.export import export_story

    for remark in export_story(out, run, story, blend, force):
        print(remark, file=sys.stderr)
    print(f"Wrote {out}.")
    if out.suffix.lower() == ".md":
        print("Edit it, and give it to `story`, `app` or `publish` with --story.")
