"""These commands show a run: they open the app, and export or check a talk."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from .options import BlendFile, Encoding, Force, RunFolder
from .shell import quoted
from .story import StoryFile

TalkFile = Annotated[
    Path | None,
    Option(help="A talk in Markdown, in place of ours. Default: WHICHNEWER_TALK."),
]


def app(
    run: RunFolder = None,
    talk: TalkFile = None,
    story: StoryFile = None,
    blend: BlendFile = None,
    port: Annotated[int | None, Option(min=1, max=65535, help="Default: 8501, if free.")] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "localhost",
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
    encoding: Encoding = None,
) -> None:
    """Open the app."""
    from .launch import launch

    if run or blend:
        from ..run import load_run

        load_run(run, blend=blend)
    if talk:
        from ..views.talk.dialect import read_talk

        for remark in read_talk(talk).remarks:
            print(remark, file=sys.stderr)
        os.environ["WHICHNEWER_TALK"] = str(talk.absolute())
    if story:
        from ..views.story.dialect import read_story

        for remark in read_story(story).remarks:
            print(remark, file=sys.stderr)
        os.environ["WHICHNEWER_STORY"] = str(story.absolute())
    if blend:
        os.environ["WHICHNEWER_BLEND"] = str(blend.absolute())
    if encoding:
        os.environ["WHICHNEWER_ENCODING"] = encoding
    launch(run, host, port, browser)


def export(
    out: Annotated[Path, Option("--out", "-o", help="The .html, .pdf or .md file to write.")],
    run: RunFolder = None,
    talk: TalkFile = None,
    blend: BlendFile = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write the talk: as HTML that needs nothing else, as a PDF, or as Markdown to edit."""
    from ..views.talk.export import export_talk

    for remark in export_talk(out, run, talk, blend, force):
        print(remark, file=sys.stderr)
    print(f"Wrote {out}.")
    if out.suffix.lower() == ".md":
        given = {"--talk": out, "--run": run, "--blend": blend}
        options = [str(part) for option in given.items() if option[1] for part in option]
        print(f"Edit it, and see it with: whichnewer app {quoted(*options)}")


def check(
    talk: Annotated[Path, Argument(help="A talk in Markdown.")],
    run: RunFolder = None,
    blend: BlendFile = None,
    encoding: Encoding = None,
) -> None:
    """Say what would go wrong on stage. Exits with 1 on a fault."""
    from ..views.talk.checking import check_talk

    print(report := check_talk(talk, run, blend))
    if report.faults:
        raise Exit(1)
