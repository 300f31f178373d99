"""Excel workbooks: all sheets that share a header, as one table."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any

from .content import open_bytes
from .rows import Request, Row, Rows, as_text, find_header

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


class Typed(str):
    """The text of a number or a date, which a workbook can be given back as it was."""

    value: Any


def workbook_rows(request: Request) -> Iterator[Row]:
    from openpyxl import load_workbook

    with open_bytes(request.path) as (content, position):
        with warnings.catch_warnings(action="ignore"):  # about styles and charts that it skips
            book = load_workbook(content, read_only=True, data_only=True)
        with closing(book):
            sheets = _sheets(book.worksheets, request)
            yield 0, (header := next(iter(sheets.values()))[1])
            for number, (sheet, (place, names)) in enumerate(sheets.items()):
                order = _order(header, names) if number else None
                for row, cells in request.watched(_body(sheet, place), request.share(position)):
                    if order is not None:
                        padded = cells + [""] * len(names)
                        cells = [padded[n] if n >= 0 else "" for n in order] + cells[len(names) :]
                    yield f"{sheet.title}!{row}" if number else row, cells


def _sheets(sheets: list[Any], request: Request) -> dict[Any, tuple[int, list[str]]]:
    """The sheets to read, each with its header's place and cells. The others go into a note."""
    if request.sheet is not None:
        titles = ", ".join(sheet.title for sheet in sheets)
        sheets = [sheet for sheet in sheets if sheet.title.casefold() == request.sheet.casefold()]
        if not sheets:
            raise ValueError(f"it has no sheet '{request.sheet}'. Choose from: {titles}.")
    headers = {}
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs write them wrongly
        if found := find_header({sheet: _rows(sheet)}, request):
            headers[sheet] = found[1:]
    if not headers:
        raise ValueError("it is empty.")

    def merit(sheet: Any) -> tuple[bool, bool, int]:
        names = headers[sheet][1]
        return any(map(request.is_known, names)), sheet.sheet_state == "visible", len(_keys(names))

    best = max(headers, key=merit)
    read = {
        sheet: header
        for sheet, header in headers.items()
        if _keys(header[1]) == _keys(headers[best][1]) and sheet.sheet_state == best.sheet_state
    }
    if len(headers) > 1:
        others = [sheet for sheet in headers if sheet not in read]
        note = f"Read {_named([*read])} of {request.path}{' as one table' * (len(read) > 1)}."
        if others:
            is_hidden = any(sheet.sheet_state != "visible" for sheet in others)
            note += f" Left out {_named(others)}: {'hidden, or ' * is_hidden}with other columns."
        request.notes[f"{note} --sheet picks one."] = None
    return read


def _named(sheets: list[Any]) -> str:
    return f"the sheet{'s' * (len(sheets) > 1)} " + ", ".join(f"'{s.title}'" for s in sheets)


def _keys(names: list[str]) -> list[str]:
    return sorted(name.strip().casefold() for name in names if name.strip())


def _order(header: list[str], names: list[str]) -> list[int]:
    """Where each of the header's columns stands among another sheet's names, or -1."""
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[name.strip().casefold()].append(place)
    return [(places[name.strip().casefold()] or [-1]).pop(0) for name in header]


def _rows(sheet: Any) -> Rows:
    yield from enumerate(([_cell(cell) for cell in cells] for cells in sheet.rows), 1)


def _body(sheet: Any, header_place: int) -> Iterator[Row]:
    """The rows under the header. A cell that is merged over several rows stands in each."""
    merged, held = _merged(sheet), dict[int, tuple[int, str]]()
    with closing(_rows(sheet)) as rows:
        for row, cells in islice(rows, header_place + 1, None):
            held = {column: cell for column, cell in held.items() if cell[0] >= int(row)}
            for column, last in merged.get(int(row), ()):
                held[column] = last, cells[column] if column < len(cells) else ""
            for column, (_, cell) in held.items() if any(cells) else ():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = cell
            yield row, cells


def _merged(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By a merged cell's first row, its column (from 0) and last row.

    openpyxl tells them only of a sheet that it holds in memory whole.
    """
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    with sheet._get_source() as source:
        for block in iter(partial(source.read, 2**20), b""):
            ranges.update(_MERGED.findall(tail + block))
            tail = block[-64:]
    merged: dict[Any, list[Any]] = defaultdict(list)
    for left, top, _, bottom in (range_boundaries(cells.decode()) for cells in ranges):
        merged[top].append(((left or 1) - 1, bottom))
    return merged


def _cell(cell: Any) -> str:
    """A number formatted as 000 or 0000.0000 is an id, and gets its zeros back."""
    if cell.value is None or isinstance(cell.value, str):
        from openpyxl.utils.escape import unescape

        return as_text(unescape(cell.value or ""))  # _x000D_ is a carriage return
    is_number = isinstance(cell.value, int | float) and not isinstance(cell.value, bool)
    if is_number and (zeros := re.fullmatch(r"00+(?:\.(0+))?", cell.number_format)):
        return f"{cell.value:0{len(zeros[0])}.{len(zeros[1] or '')}f}"
    text = Typed(as_text(cell.value))
    text.value = cell.value
    return text
