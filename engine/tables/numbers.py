"""Read numbers as people spell them."""

import math
import re
from collections.abc import Iterable, Mapping

from ..errors import WhichNewerError

_NUMBER = re.compile(r"([-+]?)[$€£]?([-+]?)([\d.,]*\d[.,]?)(e[-+]?\d+)?[%$€£]?", re.IGNORECASE)
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
_SPACING = str.maketrans(_FULL_WIDTH | {"−": "-", "–": "-"} | dict.fromkeys(" \u00a0\u202f'’"))
_UNDER_A_MILLION = re.compile(r"[-+$€£]*(?:0|[1-9]\d{0,2}(?:\.\d{3})?)[$€£]?")
_READINGS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+|\d*)(?:\.\d*)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?"),
}


def parse_numbers(cells: Mapping[int, str]) -> list[float | None]:
    """Read a column, given by row number. A cell that is no number gives None.

    The decimal mark is a point unless the column shows it to be a comma.
    """
    readings = {row: {mark: _parse(cell, mark) for mark in ".,"} for row, cell in cells.items()}
    only = {
        mark: [row for row, both in readings.items() if both[mark] is not None is both[other]]
        for mark, other in (".,", ",.")
    }
    doubtful = [
        row
        for row, both in readings.items()
        if None not in both.values() and both["."] != both[","]
    ]
    undecided = not only["."] and not only[","]
    for row in doubtful:
        if (only["."] and only[","]) or (undecided and "," in cells[row]):
            raise WhichNewerError(
                f"Row {row}: in '{cells[row]}', the mark could be for decimals or for thousands. "
                "Write the numbers like 1234.5."
            )
    mark, other = ",." if only[","] else ".,"
    return [both[other] if both[mark] is None else both[mark] for both in readings.values()]


def dotted_thousand(cells: Iterable[str]) -> str | None:
    """Find a cell such as 38.747, unless another cell shows the column's point to be decimal."""
    example = None
    for cell in (cell for cell in cells if any(map(str.isdigit, cell))):
        if not _UNDER_A_MILLION.fullmatch(cell.strip().translate(_SPACING)):
            return None
        example = example or (cell if "." in cell else None)
    return example


def _parse(cell: str, mark: str) -> float | None:
    found = _NUMBER.fullmatch(cell.strip().translate(_SPACING))
    if not found or not _READINGS[mark].fullmatch(found[3]):
        return None
    digits = found[3].replace("," if mark == "." else ".", "").replace(",", ".")
    if found[4] and len(digits) < len(found[3]):  # no thousands stand before an exponent
        return None
    value = float((found[1] or found[2]) + digits + (found[4] or ""))
    return value if math.isfinite(value) else None
