"""The commands `date` and `compare` apply a run to a file."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .. import config
from .options import TABLE, BlendFile, Encoding, Force, Output, RunFolder, Table, TextColumn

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
    force: Force = False,
) -> None:
    """Date documents, or a table's rows: each gets a guess, its 80% interval and any caution."""
    from ..corpus.documents.folder import holds_documents
    from ..dating.folders import date_folder
    from ..dating.tables import date_file
    from ..run import load_run
    from .terminal import progress_bars

    _spare_the_blend(out, blend)
    with progress_bars() as progress:
        loaded = load_run(run, blend=blend)
        if file.is_dir() or (not text and holds_documents(file)):
            notes = date_folder(loaded, file, out, undated, progress, force)
        else:
            notes = date_file(loaded, file, out, text, progress, sheet, force)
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
    force: Force = False,
) -> None:
    """From ID,first_sentence,second_sentence write ID,label: 1 when the second is newer."""
    from ..dating.tables import compare_file
    from ..run import load_run
    from .terminal import progress_bars

    _spare_the_blend(out, blend)
    with progress_bars() as progress:
        loaded = load_run(run, blend=blend)
        notes = compare_file(loaded, file, out, probability, progress, sheet, force)
    _report_written(out, notes)


def _spare_the_blend(out: Path, blend: Path | None) -> None:
    """Refuse to write over the blend's file, which a loaded run does not remember."""
    from ..tables.inputs import check_is_no_input

    check_is_no_input(out, [blend or config.blend_file()])


def _report_written(out: Path, notes: list[str]) -> None:
    for note in notes:
        typer.echo(note, err=True)
    typer.echo(f"Wrote {out}.")
