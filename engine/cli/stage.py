"""The commands that show a run: the app and the talk."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from .options import RunFolder


def app(
    run: RunFolder = None,
    port: Annotated[int | None, Option(min=1, max=65535, help="Default: 8501, if free.")] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "localhost",
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
) -> None:
    """Open the app."""
    from .launch import launch

    if run is not None:
        from ..run import load_run

        load_run(run)
    launch(run, host, port, browser)


def export(
    out: Annotated[Path, Option("--out", "-o", help="The HTML file to write.")],
    run: RunFolder = None,
) -> None:
    """Write the talk as one HTML file that needs nothing else. It prints a slide a page."""
    from ..run import load_run
    from ..tables.writing import check_output
    from .launch import export_talk

    check_output(out)
    raise typer.Exit(export_talk(load_run(run).folder, out))
