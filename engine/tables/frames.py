"""Read a DataFrame or an array as a table's file is read.

A function that takes `TableLike` calls `as_source` on it once, and `open_table` to read it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report, silent
from .content import Dialect
from .reading import Table, column_named, table_files
from .rows import as_text

TableLike = Path | str | pd.DataFrame | pd.Series | np.ndarray


@dataclass(frozen=True, eq=False)
class Frame:
    """A frame is a table in memory.

    It has a `name` as a path has, for messages and the rows' ids.
    """

    table: pd.DataFrame
    name: str

    def __str__(self) -> str:
        return f"the {self.name}"


class FrameTable(Table):
    """This gives a frame's cells as text. Rows count from 0, and a named index becomes a column."""

    def __init__(self, frame: Frame, known: Sequence[str]) -> None:
        table = frame.table
        named = [name for name in table.index.names if name is not None and name not in table]
        table = table.reset_index(named) if named else table
        self.columns = pd.Index([str(name).strip() for name in table.columns])
        self._table = table.set_axis(self.columns, axis=1).reset_index(drop=True)
        self.path, self.length = Path(frame.name), len(table)
        self.dialect, self.notes = Dialect(",", "utf-8"), []
        if table.empty:
            raise WhichNewerError(f"The {frame.name} has no rows.")
        if known:
            column_named(self, known)

    def chunks(self, report: Report = silent) -> Iterator[pd.DataFrame]:
        yield self._table.astype(object).map(_cell).astype("str")

    def typed_chunks(self, to_write: str = ".parquet") -> Iterator[pd.DataFrame]:
        yield from [self._table] if to_write in (".parquet", ".xlsx") else self.chunks()


def as_source(table: TableLike, name: str = "DataFrame") -> Path | Frame:
    """Turn what a caller gave into a path or a frame. An array's columns are named 0, 1 and on."""
    if isinstance(table, np.ndarray) and table.ndim > 2:
        raise WhichNewerError(f"A table has rows and columns, but this array is {table.shape}.")
    if isinstance(table, pd.DataFrame | pd.Series | np.ndarray):
        return Frame(pd.DataFrame(table), name)
    if isinstance(table, Path | str):
        return Path(table)
    raise WhichNewerError(f"Give a path, a DataFrame or an array, not a {type(table).__name__}.")


def open_table(source: Path | Frame, known: Sequence[str], **options: Any) -> Table:
    """Open a file or a frame. The `options` are those of `Table`, and apply only to a file."""
    if isinstance(source, Frame):
        return FrameTable(source, known)
    return Table(source, known, **options)


def tables_in(source: Path | Frame) -> Sequence[Path | Frame]:
    """List a folder's tables. A file or a frame is the only entry of its list."""
    return [source] if isinstance(source, Frame) else table_files(source)


def paths_among(*tables: object) -> list[Path]:
    """Pick out the inputs that lie on the disk, which an output must not overwrite."""
    return [Path(table) for table in tables if isinstance(table, Path | str)]


def _cell(value: Any) -> str:
    if isinstance(value, np.ndarray | list | tuple):
        return as_text(list(value))
    if isinstance(value, float) and value.is_integer():  # one gap turns a column of years to floats
        return str(int(value))
    return "" if pd.isna(value) else as_text(value)
