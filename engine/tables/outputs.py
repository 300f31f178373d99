"""Only this module decides whether a command may write to a path. Ask before the work starts.

A command may replace its own earlier output, if nobody has changed it. Any other file needs
`force`. An input is never replaced: `inputs.py` says what counts as one.
"""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import pandas as pd

from .. import config
from ..errors import WhichNewerError
from ..storage import digest, replacing_stream
from .content import Dialect
from .inputs import TABLES as TABLES
from .inputs import Inputs, check_is_no_input, check_is_not_read_from_a_folder
from .writing import write_table

_OF_FILES = (*TABLES, ".html", ".pdf", ".md", ".zip", ".npy")


@dataclass(frozen=True)
class Output:
    """An output is a file that a command has leave to write. `check_file` gives one."""

    path: Path
    command: str

    def write_bytes(self, content: bytes) -> None:
        """Write the whole file, or leave the earlier one as it is."""
        with self.stream() as stream:
            stream.write(content)

    @contextmanager
    def stream(self) -> Iterator[IO[bytes]]:
        """Yield a stream that becomes the file if the block ends well."""
        with replacing_stream(self.path) as stream:
            yield stream
        self._remember()

    def write_table(
        self,
        chunks: Iterable[pd.DataFrame],
        like: Dialect | None = None,
        exact: Collection[str] = (),
    ) -> None:
        """Write the chunks as one table. `writing.write_table` explains the arguments."""
        write_table(chunks, self.path, like, exact)
        self._remember()

    def is_own(self) -> bool:
        """Tell whether this command wrote the file, and nobody has changed it since."""
        return self._receipt().exists()

    def _remember(self) -> None:
        with suppress(OSError):  # without its receipt, the file only needs --force next time
            receipt = self._receipt()
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()

    def _receipt(self) -> Path:
        """Name the empty file in the cache that says that the command wrote this very content.

        A table has no room for a mark of ours, and a submission must not carry one.
        """
        with self.path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        return config.home() / "written" / digest(self.command, self.path.resolve().name, content)


def check_file(
    out: Path | str,
    command: str,
    suffixes: Sequence[str],
    inputs: Inputs = (),
    force: bool = False,
) -> Output:
    """Get leave for `command` to write a file, whose name ends in one of `suffixes` or in none."""
    out, inputs = Path(out), list(inputs)
    output = Output(out, command)
    if out.exists() and not out.is_file():
        what = "a folder" if out.is_dir() else "no ordinary file"
        raise WhichNewerError(f"{out} is {what}. Give -o a file name.")
    check_is_no_input(out, inputs)
    _check_suffix(out, suffixes)
    _check_can_be_written(out)
    if out.exists() and out.stat().st_size and not output.is_own():
        check_is_not_read_from_a_folder(out, inputs)
        check_replaceable(out, f"something that `{command}` did not write, or your edits", force)
    return output


def check_folder(out: Path, what: str, is_one: Callable[[Path], bool], inputs: Inputs = ()) -> None:
    """Refuse a folder that holds anything but an earlier one of `what` it is, such as "a run"."""
    check_is_no_input(out, inputs)
    if out.is_file() or (any(out.glob("*")) and not is_one(out)):
        raise WhichNewerError(f"{out} holds something other than {what}. Choose another --out.")
    if not out.exists() and out.name.lower().endswith(_OF_FILES):
        raise WhichNewerError(
            f"{out.name} is a file's name, and {what} is a folder. Choose another --out."
        )


def check_replaceable(out: Path, held: str | None, force: bool) -> None:
    """Ask for `force` if `out` holds something of value. `held` names it, as in "your edits"."""
    if held and not force:
        raise WhichNewerError(
            f"{out} holds {held}. Choose another --out, or replace it with --force."
        )


def _check_suffix(out: Path, suffixes: Sequence[str]) -> None:
    for name in (out, out.resolve()):  # a link is written through
        if name.suffix and not name.name.lower().endswith(tuple(suffixes)):
            choices = ", ".join(suffix for suffix in suffixes if not suffix.endswith(".gz"))
            raise WhichNewerError(
                f"Cannot write {name.name}: its name says another format. End its name in "
                f"{' or '.join(choices.rsplit(', ', 1))}."
            )


def _check_can_be_written(out: Path) -> None:
    """Fail now, and not after the work. On Windows, Excel locks the files that it has open."""
    folder = next(each for each in out.resolve().parents if each.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise WhichNewerError(f"Cannot write {out}: {folder} is no folder that you may write to.")
    try:
        with suppress(FileNotFoundError):
            out.open("r+b").close()
    except PermissionError as error:
        raise WhichNewerError(
            f"Cannot write {out}: it is read-only, or open in another program such as Excel. "
            "Close it there, or give -o another name."
        ) from error
