"""The commands that apply a run to a file."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from .options import Output, RunFolder, Table, TextColumn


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


def _report_written(out: Path, empty_rows: Collection[int]) -> None:
    from ..tables.reading import name_rows

    if len(empty_rows):
        typer.echo(f"No text in {name_rows(empty_rows)}: left without a result.", err=True)
    typer.echo(f"Wrote {out}.")
