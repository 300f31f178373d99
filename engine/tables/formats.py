"""Read each file format as numbered rows, the header first, and a part at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from typing import IO, Any

import pandas as pd

from .content import check_unpacked, encoding, open_bytes, suffix
from .rows import MOST_CHARACTERS, Request, Row, Rows, as_text, find_header
from .workbooks import workbook_rows

SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")
_SEPARATORS = ",;\t|"
_LONGEST_LINE = 8 * MOST_CHARACTERS
_LONGEST_VALUE = 25 * MOST_CHARACTERS
_SAVE = "Save it as .xlsx or as CSV."
_EXPORT = "Export it from the reference manager as CSV."
_DOCUMENT = "a document, not a table. To train on documents, give their folder."
_OTHER_FORMATS = {  # by suffix: what it is and what to do, and how it begins under another name
    ".ris": (f"in the RIS format. {_EXPORT}", "TY  - "),
    ".bib": (f"in the BibTeX format. {_EXPORT}", r"@[A-Za-z]+\{"),
    ".nbib": (f"in PubMed's format. {_EXPORT}", "PMID- "),
    ".enw": (f"in EndNote's format. {_EXPORT}", "%0 "),
    ".ciw": (f"in Web of Science's tagged format. {_EXPORT}", "FN (Clarivate|Thomson)"),
    ".xml": ("in the XML format. Export it as CSV.", r"<\?xml"),
    ".html": ("a web page. Download the table itself, as CSV.", "(?i)<!doctype html|<html"),
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt"), (_DOCUMENT, "%PDF-")),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), (f"not an .xlsx file. {_SAVE}", "")),
}
# Numbers stay as they are written, so that an id keeps its last zero.
_json = partial(json.loads, parse_float=str, parse_int=str, parse_constant=lambda _: "")
csv.field_size_limit(_LONGEST_LINE)


def rows(request: Request) -> Rows:
    """Yield the header and then the rows. If no name is known, the first row is the header."""
    kind = suffix(request.path)
    if kind in _OTHER_FORMATS:
        raise ValueError(f"it is {_OTHER_FORMATS[kind][0]}")
    if not (size := request.path.stat().st_size):
        raise ValueError("it is empty.")
    with open_bytes(request.path) as (content, position):
        request.share = lambda: position() / size
        if kind in (".parquet", ".xlsx", ".xlsm"):
            yield from (_parquet if kind == ".parquet" else workbook_rows)(content, request)
            return
        request.codec = request.codec or encoding(request.path)
        text = io.TextIOWrapper(content, request.codec, newline="")
        read = _json_rows if kind in (".json", ".jsonl", ".ndjson") else _delimited
        yield from read(text, request)


def lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            raise ValueError(f"line {number} has over {_LONGEST_LINE:,} characters.")
        yield line


def records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Yield each line of JSON with its number. A line that is no JSON object gives None."""
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            try:
                record = _json(text)
            except (json.JSONDecodeError, RecursionError):
                record = None
            yield number, record if isinstance(record, dict) else None


def _parquet(content: IO[bytes], request: Request) -> Iterator[Row]:
    import pyarrow.parquet as pq

    file, number = pq.ParquetFile(content, buffer_size=2**20, pre_buffer=False), 0
    groups = [file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups)]
    check_unpacked(request.path, sum(groups))
    fields = [field for field in file.schema_arrow if not field.name.startswith("__index_level")]
    request.types = {place: pd.ArrowDtype(field.type) for place, field in enumerate(fields)}
    request.share = lambda: number / file.metadata.num_rows
    yield 0, (names := [field.name for field in fields])
    # A value that repeats is stored once, so a tightly packed file may have huge rows.
    is_tight = sum(groups) > 20 * request.path.stat().st_size
    for batch in file.iter_batches(1 if is_tight else 128, columns=names, use_threads=False):
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            yield (number := number + 1), list(cells)


def _json_rows(text: IO[str], request: Request) -> Iterator[Row]:
    """Yield records as rows. A record's new keys are added to the header as they come."""
    header: list[str] = []
    yield 0, header
    for number, record in _objects(text, request):
        header[:] = dict.fromkeys([*header, *record])
        yield number, [as_text(record.get(name)) for name in header]


def _objects(text: IO[str], request: Request) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the JSON objects: one from each line, or those of a file that is a single value."""
    start = iter(partial(text.readline, _LONGEST_LINE), "")
    first = [record for _, record in islice(records(start), 2)]
    text.seek(0)
    if first and (first[0] is None or (len(first) == 1 and suffix(request.path) == ".json")):
        most = max(_LONGEST_VALUE, request.path.stat().st_size)
        if len(whole := text.read(most + 1)) > most:
            raise ValueError(f"it unpacks to one JSON value of over {most:,} characters.")
        yield from enumerate(_listed(whole, request), 1)
        return
    for number, record in records(lines(text)):
        if record is None:
            raise ValueError(f"line {number} is no JSON object. Write one object a line.")
        if {"versions", "update_date"} <= record.keys():
            raise ValueError(
                "it is Kaggle's arXiv snapshot. Draw a corpus from it first, with "
                "`whichnewer fetch --snapshot`."
            )
        yield number, record


def _listed(text: str, request: Request) -> list[dict[str, Any]]:
    """List the records of an array, of an object around one, or of an object of columns."""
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


def _delimited(text: IO[str], request: Request) -> Iterator[Row]:
    """Yield the rows of a CSV file. Its separator is the one that gives the best header."""
    start = text.read(MOST_CHARACTERS)
    text.seek(0)
    readings = {mark: _split(io.StringIO(start, newline=""), mark, None) for mark in _SEPARATORS}
    found = find_header(readings, request)
    if found is None:
        raise ValueError("it is empty.")
    separator, place, header = found
    for what, sign in _OTHER_FORMATS.values():
        if sign and re.match(sign, header[0]) and not any(map(request.is_known, header)):
            raise ValueError(f"it is {what}")
    is_one_column = len(header) == 1
    request.separator = "," if is_one_column else separator
    split = _split(text, "\x1f" if is_one_column else separator, len(header))
    yield from (row for row in islice(split, place, None) if row[1] != ["```"])  # from a chat


def _split(text: IO[str], separator: str, width: int | None) -> Iterator[Row]:
    """Split lines into cells. If the header's `width` is given, the quotes have to make sense."""
    row: list[str] = []
    reader = csv.reader(
        _kept(lines(text), row), delimiter=separator, skipinitialspace=True, strict=bool(width)
    )
    for number in count(1):
        try:
            cells = next(reader, None)
        except csv.Error as error:
            cells = _undoubled(row[0].rstrip("\r\n"), separator)
            if len(cells) != width or len(row) > 1:
                raise ValueError(
                    f"row {number} has a quotation mark out of place. Put such a text in "
                    'quotation marks, and write each one inside it twice ("").'
                ) from error
        if cells is None:
            return
        row.clear()
        yield number, cells


def _kept(source: Iterable[str], row: list[str]) -> Iterator[str]:
    """Pass lines on, and keep each in `row`. A quoted cell may go on, but not for ever."""
    size = 0
    for line in source:
        size = size + len(line) if row else len(line)
        if size > _LONGEST_LINE:
            return
        row.append(line)
        yield line


def _undoubled(line: str, separator: str) -> list[str]:
    """Split a row of an export that quotes every cell or none, and doubles no inner quote."""
    if line[0] == line[-1] == '"' and f'"{separator}"' in line:
        return line[1:-1].replace('\\"', '"').split(f'"{separator}"')
    return line.split(separator) if separator in "\t\x1f" and line.count('"') > 1 else []
