"""Decide what counts as a command's input, which no output may replace.

That is each file that the command reads, and each file that its run or blend was made from.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import WhichNewerError
from ..storage import digest
from .reading import TEXT_COLUMNS, Table, find_column

_PLAIN_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt")
TABLES = (".xlsx", ".parquet", *_PLAIN_TABLES, *(f"{plain}.gz" for plain in _PLAIN_TABLES))
DATE_COLUMNS = ("date", "submitted_date", "year", "publication year")
FILE_COLUMNS = ("file", "filename", "file name")
_BYTES_THAT_TELL = 2**20  # with its name and size, enough to tell a file from any other


@dataclass(frozen=True)
class MadeFrom:
    """A run or a blend was made from these files."""

    what: str
    """The thing that was made is a "run" or a "blend"."""
    marks: list[str]
    """The marks are what `marks_of` gave for those files."""


Inputs = Iterable[Path | str | MadeFrom | None]
"""Inputs are the files, folders and runs that a command reads.

None stands for an option that was not given.
"""


def is_run(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("manifest.json", "predictions.parquet"))


def origin(path: Path) -> str:
    """Hash a path, which a run that is passed on should not tell."""
    return digest(str(path.resolve()))


def marks_of(paths: Iterable[Path | str | None]) -> list[str]:
    """Make the marks by which these files and folders are known again.

    One mark is for the path, and outlasts an edit. One is for the name and content of a file, and
    outlasts a move.
    """
    marks = []
    for path in (Path(each) for each in paths if each):
        marks.append(origin(path))
        if path.is_file():
            with path.open("rb") as file:
                start = hashlib.sha256(file.read(_BYTES_THAT_TELL)).hexdigest()
            marks.append(digest(path.resolve().name, path.stat().st_size, start))
    return marks


def made_from(run: Path) -> list[str]:
    """Read the marks of the files that a run was made from."""
    with suppress(OSError, ValueError, KeyError):  # opening the run will say what is wrong with it
        manifest = json.loads((run / "manifest.json").read_bytes())
        marks = [manifest["corpus"].get("origin"), *manifest.get("inputs", [])]
        return [mark for mark in dict.fromkeys(marks) if mark]
    return []


def check_is_no_input(out: Path, inputs: Inputs) -> None:
    """Refuse a path that is an input, holds one, or lies inside a run."""
    for step in (out, *out.parents):  # or `out` would seem new now, and be an old file later
        if step.name == ".." and not step.parent.is_dir():
            raise WhichNewerError(f"Cannot write {out}: there is no folder {step.parent}.")
    paths, histories = _sorted(inputs if out.exists() else ())
    for given in paths:
        if any(p.exists() and out.samefile(p) for p in (given, *given.resolve().parents)):
            raise WhichNewerError(
                f"Writing to {out} would overwrite the input {given}. Give -o another name."
            )
    for history in histories:
        if set(marks_of([out])) & set(history.marks):
            raise WhichNewerError(f"The {history.what} was made from {out}. Give -o another name.")
    if run := next(filter(is_run, out.resolve().parents), None):
        raise WhichNewerError(f"{out} is inside the run {run}. Give -o a name outside it.")


def check_is_not_read_from_a_folder(out: Path, inputs: Inputs) -> None:
    """Refuse a document, a catalogue or a table of texts that lies in an input folder."""
    paths, histories = _sorted(inputs)
    marks = {*map(origin, paths), *(mark for history in histories for mark in history.marks)}
    folder = next((each for each in out.resolve().parents if origin(each) in marks), None)
    if folder and _holds_data(out):
        raise WhichNewerError(
            f"Writing to {out} would overwrite an input: it is read with the folder "
            f"{folder.name}. Give -o another name."
        )


def _sorted(inputs: Inputs) -> tuple[list[Path], list[MadeFrom]]:
    """Part the inputs into paths, and the histories of runs and blends."""
    given = [each for each in inputs if each]
    paths = [Path(each) for each in given if not isinstance(each, MadeFrom)]
    histories = [MadeFrom("run", made_from(path)) for path in paths if is_run(path)]
    return paths, histories + [each for each in given if isinstance(each, MadeFrom)]


def _holds_data(file: Path) -> bool:
    """Tell a document, a catalogue or a table of texts from a table that nothing would read."""
    if file.suffix.lower() == ".txt" or not file.name.lower().endswith(TABLES):
        return True
    try:
        table = Table(file, [*FILE_COLUMNS, *DATE_COLUMNS, *TEXT_COLUMNS])
    except WhichNewerError:
        return False
    is_catalogue = find_column(table, FILE_COLUMNS) and not find_column(table, ["blend"])
    return bool(is_catalogue or find_column(table, [*DATE_COLUMNS, *TEXT_COLUMNS]))
