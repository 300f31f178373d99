"""This is the one reader of tables, as people save them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report, silent
from . import formats
from .content import Dialect, check_unpacked, encoding_notes, reading, suffix
from .numbers import dotted_thousand
from .rows import MOST_CHARACTERS, Request, Row, as_text, as_texts, name_key

TEXT_COLUMNS = ("sentences", "abstract", "text", "excerpt", "abstract note")
_NO_TABLE = " If it is a document and no table, paste it into the app's text box."
_READ_AS = " The file was read as {}; --encoding names another."
_CHUNK_ROWS, _CHUNK_SIZE = 2000, 5_000_000
_MOST_COLUMNS = 2**14
_EMPTY_ROW = 80  # characters that take as long to read
_SURELY_PAST = 1.25  # times a limit, for a size that is foretold from the file's start


class Table:
    """A table is a file's cells as text. Empty rows are left out, unless it has one column.

    The header is the row that holds one of the `known` column names; if none is known, the first
    of the fullest rows. The file is checked to its end here, so that no fault turns up after long
    work on its first rows. `report` is told that check's progress, in per cent.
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
        self.path, self._most = path, {"rows": most_rows, "characters": most_characters}
        self._request = request = Request(path, {name_key(name) for name in known}, sheet)
        self._ends: list[int] = []  # of each chunk, counted in rows with the empty ones
        self.length = 0
        self._survey(known, report)
        self.dialect = Dialect(request.separator, request.codec or "utf-8")
        self.notes = [*encoding_notes({path: request.codec}), *request.notes]
        """The notes tell a user what they should know of how the file was read."""

    def chunks(self, report: Report = silent) -> Iterator[pd.DataFrame]:
        """Yield the table in parts, which are indexed by the file's own row numbers."""
        for rows in self._parts(report):
            cells = [as_texts(row) for row in rows.values()]
            yield pd.DataFrame(cells, pd.Index(rows), self.columns, "str")

    def typed_chunks(self, to_write: str = ".parquet") -> Iterator[pd.DataFrame]:
        """Yield the table in parts. Parquet and xlsx keep their types if written as such."""
        if suffix(self.path) != to_write or to_write not in (".parquet", ".xlsx"):
            yield from self.chunks()
            return
        for rows in self._parts(silent):
            columns = [
                pd.Series(cells, pd.Index(rows), self._request.types.get(place, object))
                for place, *cells in zip(self._places, *rows.values(), strict=True)
            ]
            yield pd.concat(columns, axis=1).set_axis(self.columns, axis=1)

    def check_numbers(self, column: "pd.Series[str]") -> None:
        """Refuse a number in doubt. A spreadsheet with semicolons may write 38747 as 38.747."""
        if self.dialect.separator == ";" and (cell := dotted_thousand(column)):
            raise WhichNewerError(
                f"In {self.path}, the point in '{cell}' (column '{column.name}') could be for "
                "decimals or for thousands. Save the table as .xlsx, or with commas between its "
                "columns and no marks for thousands."
            )

    def _survey(self, known: Sequence[str], report: Report) -> None:
        """Check every row, and find the table's columns, its length and where its chunks end."""
        last_row = characters = chunk_size = 0
        with self._rows() as (header, rows):
            self._check_header(header, known)
            unused = {place for place, name in enumerate(header) if not name.strip()}
            for count, (number, values) in enumerate(rows, 1):
                if cells := as_texts(values):
                    last_row = count
                if _is_filled(cells):
                    self.length += 1
                    _check_row(number, cells, len(header))
                    unused -= {place for place in unused if place < len(cells) and cells[place]}
                chunk_size += sum(map(len, cells)) + len(cells)
                if chunk_size > _CHUNK_SIZE or count % _CHUNK_ROWS == 0:
                    characters += chunk_size
                    chunk_size = 0
                    self._ends.append(count)
                    check_unpacked(self.path, characters + _EMPTY_ROW * (count - self.length))
                    share = min(1, self._request.share())
                    self._check_size(characters, share)
                    report(min(99, int(100 * share)), 100)
            self._check_header(header, known)  # that of JSON is only now whole
        if not self.length:
            raise WhichNewerError(f"{self.path} has no rows.")
        self._ends = [*(end for end in self._ends if end < last_row), last_row]
        self._places = [place for place in range(len(header)) if place not in unused]
        self.columns = pd.Index([header[place].strip() for place in self._places])
        if len(self.columns) == 1:  # then an empty row is an empty cell
            self.length = last_row
        self._check_size(characters + chunk_size, 1)
        report(100, 100)

    def _parts(self, report: Report) -> Iterator[dict[int | str, list[Any]]]:
        with self._rows() as (_, rows):
            for start, end in pairwise([0, *self._ends]):
                report(start, self._ends[-1])
                if part := {
                    number: [cells[place] if place < len(cells) else "" for place in self._places]
                    for number, cells in islice(rows, end - start)
                    if len(self.columns) == 1 or _is_filled(cells)
                }:
                    yield part

    @contextmanager
    def _rows(self) -> Iterator[tuple[list[str], Iterator[Row]]]:
        """Open the header and rows, and always close the file: Windows cannot remove it open."""
        with reading(self.path), closing(formats.rows(self._request)) as rows:
            yield next(rows, (0, []))[1], rows

    def _check_header(self, header: list[str], known: Sequence[str]) -> None:
        if len(header) > _MOST_COLUMNS:
            raise ValueError(f"it has over {_MOST_COLUMNS:,} columns.")
        if header and known and not any(map(self._request.is_known, header)):
            is_prose = suffix(self.path) in (".txt", ".md")
            is_legacy = not (codec := self._request.codec or "utf").startswith("utf")
            hint = (_NO_TABLE if is_prose else "") + (_READ_AS.format(codec) if is_legacy else "")
            raise ValueError(_no_column(known, map(str.strip, header)) + hint)

    def _check_size(self, characters: int, share: float) -> None:
        """Refuse a file as soon as the `share` that is read shows that it will pass a limit."""
        is_telling = share > 0 and (self.length >= 100_000 or characters >= 10**8)
        for (unit, most), size in zip(self._most.items(), (self.length, characters), strict=True):
            if most and is_telling and size / share > _SURELY_PAST * most:
                about = int(float(f"{size / share:.2g}"))
                raise TooLarge(f"{self.path} has about {about:,} {unit}; the limit is {most:,}.")
            if most and size > most:
                raise TooLarge(f"{self.path} has more than {most:,} {unit}.")


class TooLarge(WhichNewerError):
    """The table is sound, but longer than its reader takes."""


def read_table(path: Path, known: Sequence[str], most_rows: int | None = None) -> pd.DataFrame:
    return pd.concat(Table(path, known, most_rows).chunks())


def header_names(path: Path, known: Sequence[str]) -> set[str]:
    """Give the `name_key` of each column, without checking the rows below the header."""
    request = Request(path, {name_key(name) for name in known}, None)
    with reading(path), closing(formats.rows(request)) as rows:
        return {name_key(name) for name in next(rows, (0, []))[1]}


def table_files(path: Path) -> list[Path]:
    """List the file itself, or a folder's tables in the order of their names."""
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
    """Find the column with the first of `names` that the table has, in any letter case."""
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
    """Name rows for a message, as in "row 7" or "rows 2, 3, 5, 8, 13 and 40 more"."""
    numbers = [str(row) for row in rows]
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"{'rows' if len(numbers) > 1 else 'row'} {', '.join(numbers[:5])}{more}"


def _is_filled(cells: list[Any]) -> bool:
    return any(cell.strip() if isinstance(cell, str) else as_text(cell) for cell in cells)


def _check_row(number: int | str, cells: list[str], width: int) -> None:
    if any(map(str.strip, cells[width:])):
        raise ValueError(
            f"row {number} has more cells than the header. Name every column, and put text "
            "that holds the separator in double quotes."
        )
    if max(map(len, cells)) > MOST_CHARACTERS:
        raise ValueError(f"row {number} has a text of over {MOST_CHARACTERS:,} characters.")


def _no_column(names: Sequence[str], found: Iterable[str]) -> str:
    wanted = " or ".join(f"'{name}'" for name in names)
    hint = " Name the text's column (in a command, with --text)." if names == TEXT_COLUMNS else ""
    return f"No column is named {wanted}. The header has: {', '.join(found)[:200]}.{hint}"
