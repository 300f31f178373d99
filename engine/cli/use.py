"""The commands that use a run."""

import json
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from .options import Output, RunFolder, Table, TextColumn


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


def evaluate(
    run: RunFolder = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    split: Annotated[str, Option(help="test, or tune when choosing between runs.")] = "test",
) -> None:
    """Print a run's results."""
    from ..run import load_run, report
    from .terminal import print_results

    loaded = load_run(run)
    results = report.evaluate(loaded, split)
    if as_json:
        typer.echo(json.dumps(results, indent=2))
    else:
        print_results(results, loaded.scale)


def date(file: Table, out: Output, run: RunFolder = None, text: TextColumn = None) -> None:
    """Copy a table, adding each dater's guess, the blend's, and its 80% interval (low, high)."""
    from ..run import load_run
    from ..run.batch import date_file
    from .terminal import progress_bars

    with progress_bars() as progress:
        empty_rows = date_file(load_run(run), file, out, text, partial(progress, "rows"))
    _report_written(out, empty_rows)


def compare(
    file: Table,
    out: Output,
    run: RunFolder = None,
    probability: Annotated[
        bool, Option("--probability", help="Add the probability that the second is newer.")
    ] = False,
) -> None:
    """From ID,first_sentence,second_sentence write ID,label: 1 when the second is newer."""
    from ..run import load_run
    from ..run.batch import compare_file
    from .terminal import progress_bars

    with progress_bars() as progress:
        empty_rows = compare_file(load_run(run), file, out, probability, partial(progress, "rows"))
    _report_written(out, empty_rows)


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


def _report_written(out: Path, empty_rows: Collection[int]) -> None:
    from ..tables.reading import name_rows

    if len(empty_rows):
        typer.echo(f"No text in {name_rows(empty_rows)}: left without a result.", err=True)
    typer.echo(f"Wrote {out}.")
