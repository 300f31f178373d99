"""Dates as people spell them, and as the fractional years that the daters learn."""

import re
from collections.abc import Mapping
from datetime import date, datetime

from dateutil import parser

from ..errors import WhichNewerError

_MIDDLE = datetime(1, 7, 15)  # fills in what a cell leaves out
_YEAR = re.compile(r"(\d{4})(?:[.,](\d+))?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ]\d{2,4}\b")


def fractional_year(day: date) -> float:
    """Every month counts a twelfth, so that anniversaries lie exactly whole years apart."""
    return day.year + (day.month - 1 + (day.day - 1) / 31) / 12


def is_bare_year(cell: str) -> bool:
    return _YEAR.fullmatch(cell) is not None


def parse_dates(cells: Mapping[int, str], strict: bool = True) -> list[date | None]:
    """Read a column, given by row number. A bare year or month stands for its middle.

    Unless `strict`, a cell that is no date gives None.
    """
    day_first, days = _day_first(cells), dict[str, date | None]()
    for row, cell in cells.items():
        try:
            days[cell] = days[cell] if cell in days else _parse(cell.strip(), day_first)
        except (ValueError, OverflowError) as error:
            if strict:
                raise WhichNewerError(
                    f"Row {row}: '{cell}' is not a date. Write it like 2015-03-31 or 2015."
                ) from error
            days[cell] = None
    return [days[cell] for cell in cells.values()]


def _parse(cell: str, day_first: bool) -> date:
    if year := _YEAR.fullmatch(cell):
        if int(year[2] or 0):
            raise ValueError("a fraction of a year, or a month?")
        return date(int(year[1]), 7, 1)
    try:
        return datetime.fromisoformat(cell).date()
    except ValueError:
        day_first = day_first and _DAY_AND_MONTH.match(cell) is not None
        day = parser.parse(cell, default=_MIDDLE, dayfirst=day_first, ignoretz=True).date()
    if f"{day.year:04d}" not in cell:
        raise ValueError("no year, or no century")
    return day


def _day_first(cells: Mapping[int, str]) -> bool:
    """Whether 01/02/2024 is in February. The column's other dates have to settle it."""
    numbers = {
        row: (int(match[1]), int(match[2]))
        for row, cell in cells.items()
        if (match := _DAY_AND_MONTH.match(cell.strip()))
    }
    day_first = any(first > 12 for first, _ in numbers.values())
    month_first = any(second > 12 for _, second in numbers.values())
    open_rows = [row for row, pair in numbers.items() if max(pair) <= 12 and pair[0] != pair[1]]
    if open_rows and day_first == month_first:
        raise WhichNewerError(
            f"Row {open_rows[0]}: '{cells[open_rows[0]]}' could be day first or month first. "
            "Write the dates like 2015-03-31."
        )
    return day_first
