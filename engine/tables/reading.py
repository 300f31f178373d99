"""The one reader of tables, as people save them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from . import formats
from .content import reading

TEXT_COLUMNS = ("sentences", "abstract", "text", "excerpt")
MOST_CHARACTERS = 1_000_000
"""The longest text that is read: a book."""
_CHUNK = 2000


class Table:
    """A file's cells as text, without the empty rows.

    The header is the row that holds one of the `known` column names. The file is checked to its
    end here, so that no fault turns up after long work on its first rows.
    """

    def __init__(self, path: Path, known: Sequence[str], most_rows: int | None = None) -> None:
        if not path.is_file():
            raise WhichNewerError(f"There is no file {path}.")
        self.path, self._known, self.length = path, {_key(name) for name in known}, 0
        with self._rows() as rows:
            header = [name.strip() for name in next(rows, (0, []))[1]]
            if header and not self._known & set(map(_key, header)):
                raise ValueError(_no_column(known, header))
            unused = {place for place, name in enumerate(header) if not name}
            for number, cells in rows:
                self.length += 1
                self._check(number, cells, len(header), most_rows)
                unused -= {place for place in unused if any(cells[place : place + 1])}
        if not self.length:
            raise WhichNewerError(f"{path} has no rows.")
        self._places = [place for place in range(len(header)) if place not in unused]
        self.columns = pd.Index([header[place] for place in self._places])

    def chunks(self) -> Iterator[pd.DataFrame]:
        """Indexed by the file's own row numbers."""
        with self._rows() as rows:
            next(rows)
            while chunk := dict(islice(rows, _CHUNK)):
                cells = [
                    [row[place] if place < len(row) else "" for place in self._places]
                    for row in chunk.values()
                ]
                yield pd.DataFrame(cells, pd.Index(chunk), self.columns, dtype="str")

    def typed_chunks(self) -> Iterator[pd.DataFrame]:
        """As `chunks`, but a Parquet file's columns keep their types."""
        if formats.suffix(self.path) != ".parquet":
            yield from self.chunks()
            return
        with closing(formats.parquet_frames(self.path)) as frames:
            held = next(frames)
            for chunk in self.chunks():
                while held.index[-1] < chunk.index[-1]:
                    held = pd.concat([held.loc[chunk.index[0] :], next(frames)])
                yield held.loc[chunk.index].iloc[:, self._places].set_axis(self.columns, axis=1)

    @contextmanager
    def _rows(self) -> Iterator[Iterator[formats.Row]]:
        """The file is closed on leaving, even by an error: Windows cannot remove an open one."""
        rows = formats.rows(self.path, lambda cell: _key(cell) in self._known)
        with reading(self.path), closing(rows):
            yield (row for row in rows if any(cell.strip() for cell in row[1]))

    def _check(self, number: int, cells: list[str], width: int, most_rows: int | None) -> None:
        if most_rows and self.length > most_rows:
            raise TooManyRows(f"{self.path} has more than {most_rows:,} rows.")
        if any(cell.strip() for cell in cells[width:]):
            raise ValueError(
                f"row {number} has more cells than the header. Name every column, and put text "
                "that holds the separator in double quotes."
            )
        if max(map(len, cells)) > MOST_CHARACTERS:
            raise ValueError(f"row {number} has a text of over {MOST_CHARACTERS:,} characters.")


class TooManyRows(WhichNewerError):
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
        matches = [column for column in table.columns if _key(column) == _key(name)]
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


def _key(name: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(name).strip().casefold())


def _no_column(names: Sequence[str], found: Iterable[str]) -> str:
    wanted = " or ".join(f"'{name}'" for name in names)
    hint = " Name the text's column (in a command, with --text)." if names == TEXT_COLUMNS else ""
    return f"No column is named {wanted}. The header has: {', '.join(found)[:200]}.{hint}"
