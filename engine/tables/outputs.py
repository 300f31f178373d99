"""The one place that decides whether a command may write to a path. Ask before the work starts."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..errors import WhichNewerError
from ..storage import digest

_PLAIN_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt")
TABLES = (".xlsx", ".parquet", *_PLAIN_TABLES, *(f"{plain}.gz" for plain in _PLAIN_TABLES))
_OF_FILES = (*TABLES, ".html", ".pdf", ".md", ".zip", ".npy")
Inputs = Iterable[Path | str | None]
"""The files and folders that the command reads. None is for an option that was not given.

A run stands for its corpus too.
"""


def check_file(out: Path, suffixes: Sequence[str], inputs: Inputs = ()) -> None:
    """A file may replace an earlier one. Its name ends in one of `suffixes`, or has no suffix."""
    if out.exists() and not out.is_file():
        what = "a folder" if out.is_dir() else "no ordinary file"
        raise WhichNewerError(f"{out} is {what}. Give -o a file name.")
    _check_place(out, inputs)
    for name in (out, out.resolve()):  # a link is written through
        if name.suffix and not name.name.lower().endswith(tuple(suffixes)):
            choices = ", ".join(suffix for suffix in suffixes if not suffix.endswith(".gz"))
            raise WhichNewerError(
                f"Cannot write {name.name}: its name says another format. End its name in "
                f"{' or '.join(choices.rsplit(', ', 1))}."
            )


def check_folder(out: Path, what: str, is_one: Callable[[Path], bool], inputs: Inputs = ()) -> None:
    """A folder may replace an empty one, or an earlier one of `what` it is, such as "a run"."""
    _check_place(out, inputs)
    if out.is_file() or (any(out.glob("*")) and not is_one(out)):
        raise WhichNewerError(f"{out} holds something other than {what}. Choose another --out.")
    if not out.exists() and out.name.lower().endswith(_OF_FILES):
        raise WhichNewerError(
            f"{out.name} is a file's name, and {what} is a folder. Choose another --out."
        )


def check_replaceable(out: Path, held: str | None, force: bool) -> None:
    """`held` says what `out` holds that the command did not make, if anything: "your edits"."""
    if held and not force:
        raise WhichNewerError(
            f"{out} holds {held}. Choose another --out, or replace it with --force."
        )


def is_run(folder: Path) -> bool:
    return all((folder / name).is_file() for name in ("manifest.json", "predictions.parquet"))


def origin(corpus: Path) -> str:
    """It stands for the corpus's path, which a run that is passed on should not tell."""
    return digest(str(corpus.resolve()))


def _check_place(out: Path, inputs: Inputs) -> None:
    for given in (Path(each) for each in inputs if each and out.exists()):
        if any(p.exists() and out.samefile(p) for p in (given, *given.resolve().parents)):
            raise WhichNewerError(
                f"Writing to {out} would overwrite the input {given}. Give -o another name."
            )
        if is_run(given) and origin(out).encode() in (given / "manifest.json").read_bytes():
            raise WhichNewerError(f"The run was made from {out}. Give -o another name.")
    if run := next(filter(is_run, out.resolve().parents), None):
        raise WhichNewerError(f"{out} is inside the run {run}. Give -o a name outside it.")
