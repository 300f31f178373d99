"""Read all sheets of an Excel workbook that share a header, as one table."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from .content import check_unpacked
from .rows import MOST_CHARACTERS, Request, Row, as_text, as_texts, find_header

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_MOST_BYTES = 250_000_000
"""A workbook may unpack to this many bytes, since its texts are held in memory."""
_LONGEST_CELL = 8 * MOST_CHARACTERS  # bytes


def workbook_rows(content: IO[bytes], request: Request) -> Iterator[Row]:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(content, read_only=True, data_only=True)
    _check_size(reader.archive, request)
    with warnings.catch_warnings(action="ignore"):  # about styles and charts that it skips
        reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    sheets = _sheets(reader.wb.worksheets, request)
    yield 0, (header := next(iter(sheets.values()))[1])
    for number, (sheet, (place, names)) in enumerate(sheets.items()):
        order, merged = _order(header, names), _merged(reader.archive.open(parts[sheet.title]))
        for row, cells in islice(_rows(sheet, merged, place + 1), place + 1, None):
            if number and cells:
                padded = cells + [""] * len(names)
                cells = [padded[n] if n >= 0 else "" for n in order] + cells[len(names) :]
            yield f"{sheet.title}!{row}" if number else row, cells


def _check_size(archive: ZipFile, request: Request) -> None:
    """Check the size before the parser starts, which would hold a huge cell several times over."""
    if (size := sum(part.file_size for part in archive.infolist())) > _MOST_BYTES:
        raise ValueError(f"it unpacks to over {_MOST_BYTES // 10**6} MB. Save it as CSV.")
    check_unpacked(request.path, size)
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        blocks = iter(partial(archive.open(name).read, _LONGEST_CELL), b"")
        if any(len(block) == _LONGEST_CELL and b"<" not in block for block in blocks):
            raise ValueError(f"it has a text of over {MOST_CHARACTERS:,} characters.")


def _sheets(sheets: list[Any], request: Request) -> dict[Any, tuple[int, list[str]]]:
    """Choose the sheets to read, with their headers' places and cells. A note names the rest."""
    if request.sheet is not None:
        titles = ", ".join(sheet.title for sheet in sheets)
        sheets = [sheet for sheet in sheets if sheet.title.casefold() == request.sheet.casefold()]
        if not sheets:
            raise ValueError(f"it has no sheet '{request.sheet}'. Choose from: {titles}.")
    headers = {}
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs write them wrongly
        if found := find_header({sheet: _rows(sheet, {}, 0)}, request):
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
        joined = " as one table" if len(read) > 1 else ""
        note = f"Read {_named([*read])} of {request.path}{joined}."
        if others:
            is_hidden = any(sheet.sheet_state != "visible" for sheet in others)
            why = "hidden, or with other columns" if is_hidden else "with other columns"
            note += f" Left out {_named(others)}: {why}."
        request.notes[f"{note} --sheet picks one."] = None
    return read


def _named(sheets: list[Any]) -> str:
    return f"the sheet{'s' if len(sheets) > 1 else ''} " + ", ".join(f"'{s.title}'" for s in sheets)


def _keys(names: list[str]) -> list[str]:
    return sorted(name.strip().casefold() for name in names if name.strip())


def _order(header: list[str], names: list[str]) -> list[int]:
    """Find where each of the header's columns stands among another sheet's names, or give -1."""
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[name.strip().casefold()].append(place)
    return [(places[name.strip().casefold()] or [-1]).pop(0) for name in header]


def _rows(sheet: Any, merged: dict[int, list[tuple[int, int]]], header: int) -> Iterator[Row]:
    """Yield a sheet's rows. Under the `header`, a merged cell stands in each of its rows."""
    held: dict[int, tuple[int, Any]] = {}
    for row, found in enumerate(sheet.rows, 1):
        cells = [_value(cell) for cell in found]
        held = {column: cell for column, cell in held.items() if cell[0] >= row}
        for column, last in merged.get(row, ()) if row > header else ():
            held[column] = last, cells[column] if column < len(cells) else ""
        is_filled = any(map(str.strip, as_texts(cells)))
        for column, (_, cell) in held.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cell
        yield row, cells if is_filled else []


def _merged(xml: IO[bytes]) -> dict[int, list[tuple[int, int]]]:
    """List the merged cells by their first row, each with its column (from 0) and its last row.

    openpyxl tells them only of a sheet that it holds in memory whole.
    """
    from openpyxl.utils import range_boundaries

    ranges, tail = set(), b""
    for block in iter(partial(xml.read, 2**20), b""):
        ranges.update(_MERGED.findall(tail + block))
        tail = block[-64:]
    merged: dict[Any, list[Any]] = defaultdict(list)
    for left, top, _, bottom in (range_boundaries(cells.decode()) for cells in ranges):
        merged[top].append(((left or 1) - 1, bottom))
    return merged


def _value(cell: Any) -> Any:
    """Read a cell. A number that is formatted as 000 or 0000.0000 is an id, and keeps its zeros."""
    if cell.value is None or isinstance(cell.value, str):
        from openpyxl.utils.escape import unescape

        return as_text(unescape(cell.value or ""))  # _x000D_ is a carriage return
    if cell.data_type == "n" and (zeros := re.fullmatch(r"00+(?:\.(0+))?", cell.number_format)):
        return f"{cell.value:0{len(zeros[0])}.{len(zeros[1] or '')}f}"
    return cell.value
