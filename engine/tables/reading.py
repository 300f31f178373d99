"""The one reader of tables, as people save them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report, silent
from . import formats
from .content import Dialect, encoding_notes, reading, suffix
from .rows import MOST_CHARACTERS, Request, Row, name_key

TEXT_COLUMNS = ("sentences", "abstract", "text", "excerpt", "abstract note")
_NO_TABLE = " If it is a document and no table, paste it into the app's text box."
_CHUNK = 2000
_SURELY_PAST = 1.25  # times a limit, for a size that is foretold from the file's start


class Table:
    """A file's cells as text. Empty rows are left out, unless there is only one column.

    The header is the row that holds one of the `known` column names; if none is known, the
    first of the fullest rows. The file is checked to its
    end here, so that no fault turns up after long work on its first rows. `report` is told that
    check's progress, in per cent.
    """

    def __init__(
        self,
        path: Path,
        known: Sequence[str],
        most_rows: int | None = None,
        *,
        most_characters: int | None = None,
        sheet: str | None = None,
        report: Report = silent,
    ) -> None:
        if not path.is_file():
            raise WhichNewerError(f"There is no file {path}.")
        keys, self._most = {name_key(name) for name in known}, (most_rows, most_characters)
        self.path, self.length, self._report = path, 0, report
        self._request = Request(path, keys, sheet, self._watch)
        self._span = 0  # the rows up to the last that counts, with the empty ones
        with self._rows() as (header, rows):
            if header and keys and not keys & set(map(name_key, header)):
                is_prose = suffix(path) in (".txt", ".md")
                raise ValueError(_no_column(known, header) + _NO_TABLE * is_prose)
            unused = {place for place, name in enumerate(header) if not name}
            is_sheet = suffix(path).startswith(".xls")  # its empty end is no part of the table
            for count, (number, cells) in enumerate(rows, 1):
                if is_filled := _is_filled(cells):
                    self.length += 1
                    self._check(number, cells, len(header))
                    unused -= {place for place in unused if any(cells[place : place + 1])}
                if is_filled or (cells and not is_sheet):
                    self._span = count
        if not self.length:
            raise WhichNewerError(f"{path} has no rows.")
        self._request.watch = silent
        report(100, 100)
        self._places = [place for place in range(len(header)) if place not in unused]
        self.columns = pd.Index([header[place] for place in self._places])
        if len(self.columns) == 1:
            self.length = self._span
            self._check("", [""], 1)

    @property
    def notes(self) -> list[str]:
        """What a user should know of how the file was read."""
        return [*encoding_notes({self.path: self._request.codec}), *self._request.notes]

    @property
    def dialect(self) -> Dialect:
        return Dialect(self._request.separator, self._request.codec or "utf-8")

    def chunks(self, report: Report = silent) -> Iterator[pd.DataFrame]:
        """Indexed by the file's own row numbers."""
        with closing(self._chunks(str, "str")) as chunks:
            for number, chunk in enumerate(chunks):
                report(number * _CHUNK, self.length)
                yield chunk

    def typed_chunks(self, to_write: str = ".parquet") -> Iterator[pd.DataFrame]:
        """As `chunks`, but from Parquet to Parquet or xlsx to xlsx, numbers and dates stay such."""
        if suffix(self.path) != to_write or to_write not in (".parquet", ".xlsx"):
            yield from self.chunks()
            return
        if to_write == ".xlsx":
            yield from self._chunks(lambda cell: getattr(cell, "value", cell), object)
            return
        with closing(formats.parquet_frames(self.path)) as frames:
            held = next(frames)
            for chunk in self.chunks():
                while held.index[-1] < chunk.index[-1]:
                    held = pd.concat([held.loc[chunk.index[0] :], next(frames)])
                yield held.loc[chunk.index].iloc[:, self._places].set_axis(self.columns, axis=1)

    def _chunks(
        self, convert: Callable[[str], object], dtype: Any
    ) -> Generator[pd.DataFrame, None, None]:
        with self._rows() as (_, rows):
            rows = islice(rows, self._span)
            if len(self.columns) > 1:
                rows = (row for row in rows if _is_filled(row[1]))
            while chunk := dict(islice(rows, _CHUNK)):
                cells = [
                    [convert(row[place]) if place < len(row) else "" for place in self._places]
                    for row in chunk.values()
                ]
                yield pd.DataFrame(cells, pd.Index(chunk), self.columns, dtype=dtype)

    @contextmanager
    def _rows(self) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """The file is closed on leaving, even by an error: Windows cannot remove an open one."""
        with reading(self.path), closing(formats.rows(self._request)) as rows:
            yield [name.strip() for name in next(rows, (0, []))[1]], rows

    def _watch(self, share: float, rows: int, characters: int) -> None:
        """Refuse a file as soon as its start shows that it will pass a limit."""
        self._report(min(99, int(100 * share)), 100)
        is_telling = share > 0 and (rows >= 100_000 or characters >= 10**8)
        is_sheet = suffix(self.path).startswith(".xls")  # it may hold a million empty rows
        sizes = {"rows": 0 if is_sheet else rows, "characters": characters}
        for (unit, size), most in zip(sizes.items(), self._most, strict=True):
            if most and is_telling and size / share > _SURELY_PAST * most:
                about = int(float(f"{size / share:.2g}"))
                raise TooLarge(f"{self.path} has about {about:,} {unit}; the limit is {most:,}.")
        if self._most[1] and characters > self._most[1]:
            raise TooLarge(f"{self.path} has more than {self._most[1]:,} characters.")

    def _check(self, number: int | str, cells: list[str], width: int) -> None:
        if (most_rows := self._most[0]) and self.length > most_rows:
            raise TooLarge(f"{self.path} has more than {most_rows:,} rows.")
        if any(cell.strip() for cell in cells[width:]):
            raise ValueError(
                f"row {number} has more cells than the header. Name every column, and put text "
                "that holds the separator in double quotes."
            )
        if max(map(len, cells)) > MOST_CHARACTERS:
            raise ValueError(f"row {number} has a text of over {MOST_CHARACTERS:,} characters.")


class TooLarge(WhichNewerError):
    """The table is sound, but longer than its reader takes."""


def read_table(path: Path, known: Sequence[str], most_rows: int | None = None) -> pd.DataFrame:
    return pd.concat(Table(path, known, most_rows).chunks())


def table_files(path: Path) -> list[Path]:
    """The file itself, or a folder's tables in the order of their names."""
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.iterdir()
        if file.name.lower().removesuffix(".gz").endswith(formats.SUFFIXES)
        and not file.name.startswith((".", "~$"))  # drafts, and Excel's locks
    )
    if not files:
        raise WhichNewerError(f"{path} holds no {' or '.join(formats.SUFFIXES)} file.")
    return files


def find_column(table: pd.DataFrame | Table, names: Sequence[str]) -> str | None:
    """The column with the first of `names` that the table has, in any letter case."""
    for name in names:
        matches = [column for column in table.columns if name_key(column) == name_key(name)]
        if len(matches) > 1:
            raise WhichNewerError(f"{len(matches)} columns are named '{name}'. Rename all but one.")
        if matches:
            return matches[0]
    return None


def column_named(table: pd.DataFrame | Table, names: Sequence[str], advice: str = "") -> str:
    column = find_column(table, names)
    if column is None:
        raise WhichNewerError(_no_column(names, table.columns) + advice)
    return column


def text_names(chosen: str | None) -> Sequence[str]:
    return [chosen] if chosen else TEXT_COLUMNS


def name_rows(rows: Iterable[object]) -> str:
    """As in "row 7" or "rows 2, 3, 5, 8, 13 and 40 more"."""
    numbers = [str(row) for row in rows]
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(numbers[:5])}{more}"


def _is_filled(cells: list[str]) -> bool:
    return any(map(str.strip, cells))


def _no_column(names: Sequence[str], found: Iterable[str]) -> str:
    wanted = " or ".join(f"'{name}'" for name in names)
    hint = " Name the text's column (in a command, with --text)." if names == TEXT_COLUMNS else ""
    return f"No column is named {wanted}. The header has: {', '.join(found)[:200]}.{hint}"
