"""The command that writes the static site."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import BlendFile, Encoding, Force, RunFolder
from .shell import quoted
from .stage import TalkFile
from .story import StoryFile


def publish(
    out: Annotated[Path, Option("--out", "-o", help="The folder to write.")],
    run: RunFolder = None,
    talk: TalkFile = None,
    story: StoryFile = None,
    blend: BlendFile = None,
    url: Annotated[
        str | None, Option(help="The address that the site will have, for link previews.")
    ] = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write the games, the story and the talk as a site that needs no server of ours."""
    from ..views.site import publishing
    from .terminal import progress_bars

    with progress_bars() as report:
        remarks = publishing.publish(out, run, talk, story, blend, url, force, report)
    for remark in remarks:
        print(remark, file=sys.stderr)
    print(f"Wrote {out}. Put it on any static host, or try it with:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {quoted(out)}")
