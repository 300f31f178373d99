"""The command `publish` writes the static site."""

import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import BlendFile, Encoding, Force, RunFolder
from .shell import quoted
from .stage import TalkFile
from .story import StoryFile


def publish(
    out: Annotated[
        Path, Option("--out", "-o", help="A folder, a .zip, or a .html for the games as one file.")
    ],
    run: RunFolder = None,
    title: Annotated[str, Option(help="The site's name, for its bar and its link.")] = "",
    description: Annotated[str, Option(help="A sentence about it, for its foot and link.")] = "",
    model: Annotated[
        bool,
        Option("--model", help="Also publish your own run's model, so that visitors can try it."),
    ] = False,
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
    from .terminal import progress_bars, warn

    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that drafts are cleared
    with progress_bars() as progress:
        publishing.publish(
            out,
            run,
            talk,
            story,
            blend,
            url,
            force,
            progress,
            title=title,
            description=description,
            model=model,
            warn=warn,
        )
    if out.suffix.lower() == ".zip":
        print(f"Wrote {out}. Upload it to a static host, such as itch.io or Cloudflare Pages.")
    elif out.is_file():
        print(f"Wrote {out}. Open it in a browser, mail it, or put it on a course platform.")
    else:
        folder = out if out.name else out.resolve()  # "." would run into the full stop
        print(f"Wrote {folder}. Put it on any static host, or try it with:")
        print(f"  python -m http.server --bind 127.0.0.1 --directory {quoted(out)}")
