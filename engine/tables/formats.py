"""Each file format as numbered rows of text, the header first. No file is in memory whole."""

import csv
import json
import re
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from .content import encoding, open_bytes, open_text, reading, suffix

Row = tuple[int, list[str]]
Rows = Generator[Row, None, None]
IsKnown = Callable[[str], bool]
"""Whether a cell is the name of a wanted column."""

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
csv.field_size_limit(2**30)


def read_text(path: Path) -> str:
    """A whole text file, however it was saved. Its lines end in a line feed."""
    with reading(path), open_text(path, encoding(path)) as (text, _):
        return re.sub(r"\r\n?", "\n", text.read())


def rows(path: Path, is_known: IsKnown) -> Rows:
    """Without a header that `is_known`, the first row that holds anything is taken for it."""
    kind = suffix(path)
    if kind in (".xls", ".ods", ".numbers"):
        raise ValueError("save it as .xlsx or as CSV.")
    if kind == ".parquet":
        yield from _parquet(path)
    elif kind in (".json", ".jsonl", ".ndjson"):
        yield from _json_lines(path)
    else:
        yield from (_workbook if kind == ".xlsx" else _delimited)(path, is_known)


def records(lines: Iterable[bytes]) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Each line of JSON with its number. A line that is no JSON object gives None."""
    for number, line in enumerate(lines, 1):
        if text := line.decode("utf-8-sig").strip():
            try:  # numbers stay as they are written, so an id keeps its last zero
                record = json.loads(
                    text, parse_float=str, parse_int=str, parse_constant=lambda _: ""
                )
            except (json.JSONDecodeError, RecursionError):
                record = None
            yield number, record if isinstance(record, dict) else None


def parquet_frames(path: Path) -> Generator[pd.DataFrame, None, None]:
    """With the file's own types, and rows numbered from 1."""
    import pyarrow.parquet as pq

    with open_bytes(path) as (content, _):
        file, start = pq.ParquetFile(content), 1
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level")]
        for batch in file.iter_batches(2048, columns=names):
            frame = batch.to_pandas(types_mapper=pd.ArrowDtype, ignore_metadata=True)
            yield frame.set_axis(range(start, start := start + len(frame)))


def _parquet(path: Path) -> Iterator[Row]:
    import pyarrow as pa

    for frame in parquet_frames(path):
        if frame.index[0] == 1:
            yield 0, list(frame.columns)
        columns = (pa.array(column).to_pylist() for _, column in frame.items())
        for number, *cells in zip(frame.index, *columns, strict=True):
            yield number, [_text(cell) for cell in cells]


def _json_lines(path: Path) -> Iterator[Row]:
    def objects() -> Iterator[tuple[int, dict[str, Any]]]:
        with open_bytes(path) as (content, _):
            for number, record in records(content):
                if record is None:
                    raise ValueError(f"line {number} is no JSON object. Write one object a line.")
                if {"versions", "update_date"} <= record.keys():
                    raise ValueError(
                        "it is Kaggle's arXiv snapshot. Draw a corpus from it first, with "
                        "`whichnewer fetch --snapshot`."
                    )
                yield number, record

    if names := list(dict.fromkeys(name for _, record in objects() for name in record)):
        yield 0, names
    for number, record in objects():
        yield number, [_text(record.get(name)) for name in names]


def _delimited(path: Path, is_known: IsKnown) -> Iterator[Row]:
    def read(separator: str, strict: bool = False) -> Rows:
        number = 0
        with open_text(path, codec) as (lines, _):
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
            try:
                for number, cells in enumerate(reader, 1):
                    yield number, cells
            except csv.Error as error:
                raise ValueError(f"row {number + 1} has a quotation mark out of place.") from error

    codec = encoding(path)
    separator, first, width = _header({s: read(s) for s in _SEPARATORS}, is_known)
    with closing(read(separator if width > 1 else "\x1f", True)) as found:  # or one column
        yield from islice(found, first - 1, None)


def _workbook(path: Path, is_known: IsKnown) -> Iterator[Row]:
    from openpyxl import load_workbook

    def read(sheet: Any) -> Rows:
        sheet.reset_dimensions()  # some programs write them wrongly
        yield from enumerate(([_cell(cell) for cell in cells] for cells in sheet.rows), 1)

    with open_bytes(path) as (content, _):
        with warnings.catch_warnings(action="ignore"):  # about styles and charts that it skips
            book = load_workbook(content, read_only=True, data_only=True)
        with closing(book):
            sheet, first, _ = _header({sheet: read(sheet) for sheet in book.worksheets}, is_known)
            yield from islice(read(sheet), first - 1, None)


def _header(readings: dict[Any, Rows], is_known: IsKnown) -> tuple[Any, int, int]:
    """The reading, row number and width of the widest row in which a known name stands."""
    starts = [
        (reading, number, cells)
        for reading, found in readings.items()
        for number, cells in islice(found, _HEADER_WITHIN)
        if any(cells)
    ]
    for found in readings.values():
        found.close()
    if not starts:
        raise ValueError("it is empty.")
    headers = [start for start in starts if any(map(is_known, start[2]))]
    reading, number, cells = max(
        headers or [start for start in starts if start[1] == starts[0][1]],
        key=lambda start: (sum(map(bool, start[2])), len(start[2]), -start[1]),
    )
    return reading, number, len(cells)


def _cell(cell: Any) -> str:
    """A number formatted as 000 or 0000.0000 is an id, and gets its zeros back."""
    is_number = isinstance(cell.value, int | float) and not isinstance(cell.value, bool)
    if is_number and (zeros := re.fullmatch(r"00+(?:\.(0+))?", cell.number_format)):
        return f"{cell.value:0{len(zeros[0])}.{len(zeros[1] or '')}f}"
    return _text(cell.value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "" if value is None or value != value else str(value)
