"""The commands that apply a run to a file."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .. import config
from .options import TABLE, BlendFile, Encoding, Output, RunFolder, Table, TextColumn

DOCUMENTS = "text, Markdown, PDF, docx, HTML or TEI"
Sheet = Annotated[
    str | None, Option(help="A workbook's sheet. Default: all that share the table's header.")
]


def date(
    file: Annotated[
        Path, Argument(help=f"A folder of documents, or one: {DOCUMENTS}. Or: {TABLE}.")
    ],
    out: Output,
    run: RunFolder = None,
    text: TextColumn = None,
    sheet: Sheet = None,
    blend: BlendFile = None,
    encoding: Encoding = None,
    undated: Annotated[
        bool, Option("--undated", help="Leave out the documents that the run has a date for.")
    ] = False,
) -> None:
    """Date documents, or a table's rows: each gets a guess, its 80% interval and any caution."""
    from ..corpus.documents.folder import holds_documents
    from ..dating.folders import date_folder
    from ..dating.tables import date_file
    from ..run import load_run
    from .terminal import progress_bars

    _check(out, run, blend)
    with progress_bars() as progress:
        loaded = load_run(run, blend=blend)
        if file.is_dir() or (not text and holds_documents(file)):
            notes = date_folder(loaded, file, out, undated, progress)
        else:
            notes = date_file(loaded, file, out, text, progress, sheet)
    _report_written(out, notes)


def compare(
    file: Table,
    out: Output,
    run: RunFolder = None,
    probability: Annotated[
        bool, Option("--probability", help="Add the probability that the second is newer.")
    ] = False,
    sheet: Sheet = None,
    blend: BlendFile = None,
    encoding: Encoding = None,
) -> None:
    """From ID,first_sentence,second_sentence write ID,label: 1 when the second is newer."""
    from ..dating.tables import compare_file
    from ..run import load_run
    from .terminal import progress_bars

    _check(out, run, blend)
    with progress_bars() as progress:
        notes = compare_file(load_run(run, blend=blend), file, out, probability, progress, sheet)
    _report_written(out, notes)


def _check(out: Path, run: Path | None, blend: Path | None) -> None:
    """The blend is an input too, and the run does not remember its file."""
    from ..run.folders import find_run
    from ..tables.outputs import TABLES, check_file

    check_file(out, TABLES, [find_run(run), blend or config.blend_file()])


def _report_written(out: Path, notes: list[str]) -> None:
    for note in notes:
        typer.echo(note, err=True)
    typer.echo(f"Wrote {out}.")
