"""Each file format as numbered rows of text, the header first.

No file is in memory whole, but for one that is a single JSON value.
"""

import csv
import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pandas as pd

from .content import encoding, open_bytes, open_text, suffix
from .content import read_text as read_text
from .rows import MOST_CHARACTERS, Request, Row, Rows, as_text, find_header
from .workbooks import workbook_rows

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")
_SEPARATORS = ",;\t|"
_LONGEST_LINE = 16 * MOST_CHARACTERS
_SAVE = "Save it as .xlsx or as CSV."
_EXPORT = "Export it from the reference manager as CSV."
_OTHER_FORMATS = {  # by suffix: what it is and what to do, and how it begins under another name
    ".ris": (f"in the RIS format. {_EXPORT}", "TY  - "),
    ".bib": (f"in the BibTeX format. {_EXPORT}", r"@[A-Za-z]+\{"),
    ".nbib": (f"in PubMed's format. {_EXPORT}", "PMID- "),
    ".enw": (f"in EndNote's format. {_EXPORT}", "%0 "),
    ".ciw": (f"in Web of Science's tagged format. {_EXPORT}", "FN (Clarivate|Thomson)"),
    ".xml": ("in the XML format. Export it as CSV.", r"<\?xml"),
    ".html": ("a web page. Download the table itself, as CSV.", "(?i)<!doctype html|<html"),
    ".pdf": ("a PDF file. Save its text as .txt.", "%PDF-"),
    **dict.fromkeys((".doc", ".docx", ".odt"), ("a word processor's file. Save it as .txt.", "")),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), (f"not an .xlsx file. {_SAVE}", "")),
}
# Numbers stay as they are written, so that an id keeps its last zero.
_json = partial(json.loads, parse_float=str, parse_int=str, parse_constant=lambda _: "")
csv.field_size_limit(_LONGEST_LINE)


def rows(request: Request) -> Rows:
    """Without a known header, the first row that holds anything is taken for it."""
    kind = suffix(request.path)
    if kind in _OTHER_FORMATS:
        raise ValueError(f"it is {_OTHER_FORMATS[kind][0]}")
    if not request.path.stat().st_size:
        raise ValueError("it is empty.")
    if kind in (".parquet", ".xlsx", ".xlsm"):
        yield from (_parquet if kind == ".parquet" else workbook_rows)(request)
    else:
        request.codec = request.codec or encoding(request.path)
        yield from (_json_rows if kind in (".json", ".jsonl", ".ndjson") else _delimited)(request)


def records(lines: Iterable[bytes | str]) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Each line of JSON with its number. A line that is no JSON object gives None."""
    for number, line in enumerate(lines, 1):
        if text := (line if isinstance(line, str) else line.decode("utf-8-sig")).strip():
            try:
                record = _json(text)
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
            frame.attrs["share"] = (start - 1 + len(frame)) / file.metadata.num_rows
            yield frame.set_axis(range(start, start := start + len(frame)))


def _parquet(request: Request) -> Iterator[Row]:
    import pyarrow as pa

    share = 0.0

    def read() -> Iterator[Row]:
        nonlocal share
        for frame in parquet_frames(request.path):
            share = frame.attrs["share"]
            if frame.index[0] == 1:
                yield 0, list(frame.columns)
            columns = (pa.array(column).to_pylist() for _, column in frame.items())
            for number, *cells in zip(frame.index, *columns, strict=True):
                yield number, [as_text(cell) for cell in cells]

    yield from request.watched(read(), lambda: share)


def _lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            raise ValueError(f"line {number} has over {_LONGEST_LINE:,} characters.")
        yield line


def _json_rows(request: Request) -> Iterator[Row]:
    def read(places: dict[str, None]) -> Iterator[Row]:
        """A record's new keys become further columns."""

        def cells(record: dict[str, Any]) -> list[str]:
            places.update(dict.fromkeys(record))
            return [as_text(record.get(name)) for name in places]

        with open_text(request.path, request.codec) as (text, position):
            found = ((number, cells(record)) for number, record in _objects(text, request))
            yield from request.watched(found, request.share(position))

    if request.names is None:
        names: dict[str, None] = {}
        for _ in read(names):
            pass
        request.names = [*names]
    if request.names:
        yield 0, request.names
    yield from read(dict.fromkeys(request.names))


def _objects(text: IO[str], request: Request) -> Iterator[tuple[int, dict[str, Any]]]:
    """One a line, or those of a file that is a single JSON value."""
    first = [record for _, record in islice(records(iter(text.readline, "")), 2)]
    text.seek(0)
    if first and (first[0] is None or (len(first) == 1 and suffix(request.path) == ".json")):
        yield from enumerate(_listed(text.read(), request), 1)
        return
    for number, record in records(_lines(text)):
        if record is None:
            raise ValueError(f"line {number} is no JSON object. Write one object a line.")
        if {"versions", "update_date"} <= record.keys():
            raise ValueError(
                "it is Kaggle's arXiv snapshot. Draw a corpus from it first, with "
                "`whichnewer fetch --snapshot`."
            )
        yield number, record


def _listed(text: str, request: Request) -> list[dict[str, Any]]:
    """The records of an array, of an object around one, or of an object of columns."""
    try:
        value = _json(text)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1][max(0, error.colno - 20) :][:40].strip()
        raise ValueError(
            f"line {error.lineno} is not valid JSON, near '{line}' ({error.msg}). JSON allows no "
            "comment, code fence or comma after the last item."
        ) from error
    except RecursionError as error:
        raise ValueError("its JSON is nested too deeply.") from error
    if isinstance(value, dict):
        parts = [*value.values()]
        arrays = [p for p in parts if isinstance(p, list) and p and isinstance(p[0], dict)]
        if not any(map(request.is_known, value)) and (request.known or arrays):
            value = max(arrays, key=len) if arrays else parts
        elif {*map(type, parts)} in ({list}, {dict}):
            value = pd.DataFrame(value, dtype=object).to_dict("records")
        else:
            value = [value]
    if not isinstance(value, list) or not all(isinstance(record, dict) for record in value):
        raise ValueError('it is no list of JSON objects, such as [{"text": "…"}, {"text": "…"}].')
    return value


def _delimited(request: Request) -> Iterator[Row]:
    def glance(separator: str) -> Rows:
        with open_text(request.path, request.codec) as (text, _):
            yield from _split(text, separator, None)

    found = find_header({mark: glance(mark) for mark in _SEPARATORS}, request)
    if found is None:
        raise ValueError("it is empty.")
    separator, place, header = found
    for what, start in _OTHER_FORMATS.values():
        if start and re.match(start, header[0]) and not any(map(request.is_known, header)):
            raise ValueError(f"it is {what}")
    is_one_column = len(header) == 1
    request.separator = "," if is_one_column else separator
    with (
        open_text(request.path, request.codec) as (text, position),
        closing(_split(text, "\x1f" if is_one_column else separator, len(header))) as split,
    ):
        body = (row for row in islice(split, place, None) if row[1] != ["```"])  # from a chat
        yield from request.watched(body, request.share(position))


def _split(text: IO[str], separator: str, width: int | None) -> Rows:
    """Given the header's `width`, quotation marks have to make sense."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in _lines(text):
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=bool(width))
    number = 0
    while True:
        number += 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _undoubled(taken[0].rstrip("\r\n"), separator) if len(taken) == 1 else []
            if len(cells) != width:
                raise ValueError(
                    f"row {number} has a quotation mark out of place. Put such a text in "
                    'quotation marks, and write each one inside it twice ("").'
                ) from error
        yield number, cells


def _undoubled(line: str, separator: str) -> list[str]:
    """The cells of an export that quotes every cell or none, and doubles no inner quote."""
    if line[0] == line[-1] == '"' and f'"{separator}"' in line:
        return line[1:-1].replace('\\"', '"').split(f'"{separator}"')
    return line.split(separator) if separator in "\t\x1f" and line.count('"') > 1 else []
