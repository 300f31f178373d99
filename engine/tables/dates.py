"""Read dates as people spell them, and turn them into the fractional years that the daters
learn."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from dateutil import parser

from ..errors import WhichNewerError


class Day(NamedTuple):
    """A day may be of any era. Years are astronomical: 1 BC is 0, and 44 BC is -43."""

    year: int
    month: int = 7
    day: int = 1
    known_to: str = "year"
    """A date is known to the "day", "month", "year" or "decade".

    Its day is the middle of that span.
    """

    def isoformat(self) -> str:
        sign = "-" if self.year < 0 else ""
        return f"{sign}{abs(self.year):04d}-{self.month:02d}-{self.day:02d}"


_LAST_YEAR = date.today().year + 100  # beyond it are placeholders, such as 9999
_STAND_IN = 2004  # a leap year, for the libraries, in place of one that they cannot read
_LONGEST = 60
_LANGUAGES = "fr de es pt it nl sv da nb fi pl cs hu ro tr el ru uk zh ja ko id".split()

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_YEAR = re.compile(r"(-?)(\d{1,4})(?:[.,]0+)?")
_ISO = re.compile(r"([-+]?\d{3,4})-(\d\d)-(\d\d)(?:[T ]\d\d:.*)?")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?\d{3,4}\b")
_NO_CENTURY = re.compile(
    r"'?\d\d|(?:\d\d?[-/. ])?(?:\d\d?|[a-z]{3,9})[-/. ]\d\d(?: \d\d?:.*)?", re.I
)
_HEDGE = re.compile(
    r"^\W*(?:circa|ca?|about|around|approx|um|vers)\.? ?(?=\d)|[\[\]()?~©]|\.$", re.I
)
_ERA = re.compile(
    r"(?<![a-z])(?:(?P<before>b\.? ?c\.?(?:e\.?)?|v\. ?chr\.?|av\. ?j\.?-?c\.?)|a\.?d\.?|c\.?e\.?)"
    r"(?![a-z])",
    re.I,
)
_DECADE = re.compile(r"(?:the )?(\d{2,3})(?:0'?s|0er|[-ux])", re.I)
_SPAN = re.compile(r"(?:between )?(\d{1,4}) ?(?:--?|/|to|and|or) ?(\d{1,4})")
_PARTS_OF_A_YEAR = {
    **{"winter": "Jan", "spring": "Apr", "summer": "Jul", "fall": "Oct", "autumn": "Oct"},
    **{"q1": "Feb", "q2": "May", "q3": "Aug", "q4": "Nov"},
}
_PART_OF_A_YEAR = re.compile(rf"-?(?<![a-z])({'|'.join(_PARTS_OF_A_YEAR)})\b", re.I)
_RANGE_END = re.compile(  # Jan-Feb, Jan 5-12, Dec-2005 Jan
    r"(?<=[a-z]{3}) ?[-/] ?(?:\d{4} )?[a-z]{3,9}|(?<=[a-z] \d)-\d\d?\b|(?<=[a-z] \d\d)-\d\d?\b",
    re.I,
)
_COMPACT = {6: "%Y%m", 8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


def fractional_year(day: date | Day) -> float:
    """Give the day as a year with a fraction. Each month counts a twelfth, whatever its length."""
    return day.year + (day.month - 1 + (day.day - 1) / 31) / 12


def parse_dates(cells: Mapping[int, str]) -> list[Day | None]:
    """Read a column, given by row number. A cell that is no date gives None."""
    distinct = {cell: _tidy(cell) for cell in cells.values()}
    filled = [cell for cell in distinct.values() if cell]
    day_first, counted = _day_first(cells), counting(filled)
    is_ancient = any(names_an_era(cell) or re.fullmatch(r"-\d+|\d{3}", cell) for cell in filled)

    def parse(cell: str) -> Day | None:
        try:
            if counted and _NUMBER.fullmatch(cell):
                day = counted(cell)
            else:
                day = _parse(cell, day_first, is_ancient)
        except (ValueError, OverflowError):
            return None
        return day if day.year <= _LAST_YEAR else None

    days = {cell: parse(tidied) for cell, tidied in distinct.items()}
    return [days[cell] for cell in cells.values()]


def why_unread(cell: str) -> str:
    """Say why a cell was not read, in words that complete "a date …"."""
    if _NO_CENTURY.fullmatch(_tidy(cell)):
        return "whose century is missing"
    return "that is not written like 2015-03-31 or 2015"


def names_an_era(cell: str) -> bool:
    """Tell whether a cell names an era, as "44 BC" and "AD 79" do."""
    return bool(len(cell) < _LONGEST and _ERA.search(cell) and re.search(r"\d", cell))


def is_compact_day(cell: str) -> bool:
    """Tell whether a cell is a day with no separators, such as 19850101."""
    return len(cell) == 8 and _is_compact(cell)


def _tidy(cell: str) -> str:
    """Remove the marks of a cataloguer's doubt, as in [c. 1850?]."""
    cell = unicodedata.normalize("NFKC", cell)
    cell = re.sub("[‐-―−]", "-", " ".join(cell.replace("’", "'").split()))
    return _HEDGE.sub("", cell).strip()


def _parse(cell: str, day_first: bool, is_ancient: bool) -> Day:
    """Read one date in any of its spellings. A ValueError says what the cell is instead."""
    if iso := _ISO.fullmatch(cell):
        year, month, day = map(int, iso.groups())
        if year <= 1 and month == day == 1 and cell[0] not in "+-":
            raise ValueError("a database's way to say that there is no date")
        if month and day:
            date(year if year > 1582 else _STAND_IN, month, day)
            return Day(year, month, day, "day")
        if not year:
            raise ValueError("no year")
        return _month(year, month) if month else Day(year)  # 1850-00-00
    if len(cell) > _LONGEST:
        raise ValueError("a text")
    eras = [era["before"] is not None for era in _ERA.finditer(cell)]
    is_before = any(eras)
    cell = " ".join(_ERA.sub("", cell).split()).strip(",")
    if bare := _YEAR.fullmatch(cell):
        if len(bare[2]) < 3 and not is_ancient:
            raise ValueError("no century")
        if bare[1] and bare[2][0] == "0":  # ISO 8601
            return Day(-int(bare[2]))
        return Day(_astronomical(int(bare[2]), is_before or bool(bare[1])))
    if _NUMBER.fullmatch(cell):
        return _compact(cell)
    if decade := _DECADE.fullmatch(cell):
        if decade[1].endswith("0") and int(decade[1]) < 200 and cell[-1] == "s":
            raise ValueError("a decade, or a century?")
        return Day(_astronomical(int(decade[1]) * 10 + 5, is_before), known_to="decade")
    if (span := _SPAN.fullmatch(cell)) and (eras or len(span[1]) > 2):
        first, last = span.groups()
        if is_before:
            return _middle(_astronomical(int(first), True), _astronomical(int(last), eras[-1]))
        if eras or len(last) > 2 or int(last) > 12:  # or else it is a month
            return _middle(int(first), int(first[: -len(last)] + last))
    return _spelt_out(cell, day_first, bool(eras), is_before)


def _middle(first: int, last: int) -> Day:
    if not 0 <= last - first <= 100:
        raise ValueError("no span of years")
    return Day((first + last) // 2)


def _spelt_out(cell: str, day_first: bool, has_era: bool, is_before: bool) -> Day:
    """Read a date that has a month. The libraries are given a year that they can read."""
    cell = _PART_OF_A_YEAR.sub(lambda part: f" {_PARTS_OF_A_YEAR[part[1].lower()]}", cell)
    cell = _RANGE_END.sub("", cell.replace("- ", "-")).replace(",", ", ")
    years = [*re.finditer(r"(?<![\d:+])(?<!:\d\d\.)(?<!:\d\d -)(?<!:\d\d-)\d{3,4}(?!\d)", cell)]
    if has_era and not years:
        years = list(re.finditer(r"\d+$", cell))
    if len(years) != 1:
        raise ValueError("no year, or no century")
    year = _astronomical(int(years[0][0]), is_before)
    shown = year if year > 1582 else _STAND_IN
    cell = f"{cell[: years[0].start()]}{shown}{cell[years[0].end() :]}"
    day_first = day_first and _DAY_AND_MONTH.match(cell) is not None
    try:  # what a cell leaves out comes from the default, and so differs between two readings
        one, other = (
            parser.parse(cell, default=datetime(1, n, n), dayfirst=day_first, ignoretz=True)
            for n in (1, 3)
        )
        known_to = "year" if one.month != other.month else "month" if one != other else "day"
    except ValueError:
        if not any(map(str.isalpha, cell)):
            raise
        found = _other_languages().get_date_data(cell)
        one, known_to = found.date_obj, found.period
    if one is None or one.year != shown:
        raise ValueError("no date")
    if known_to == "day":
        return Day(year, one.month, one.day, known_to)
    return _month(year, one.month) if known_to == "month" else Day(year)


@cache
def _other_languages() -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["year"]}
    return DateDataParser(_LANGUAGES, settings=settings)


def _astronomical(year: int, is_before_christ: bool) -> int:
    if not year:
        raise ValueError("there is no year 0")
    return 1 - year if is_before_christ else year


def _month(year: int, month: int) -> Day:
    date(_STAND_IN, month, 1)
    return Day(year, month, 15, "month")


def _compact(cell: str) -> Day:
    digits = re.sub(r"[.,]0+$", "", cell)
    if not digits.isdigit() or len(digits) not in _COMPACT:
        raise ValueError("a number")
    found = datetime.strptime(digits, _COMPACT[len(digits)])
    if not 1000 <= found.year <= _LAST_YEAR:
        raise ValueError("a number")
    return _month(found.year, found.month) if len(digits) == 6 else _day(found)


def _is_compact(cell: str) -> bool:
    try:
        _compact(cell)
    except ValueError:
        return False
    return True


def counting(cells: list[str]) -> Callable[[str], Day] | None:
    """Give a reader for a column that counts from an epoch: a spreadsheet's days, or Unix time."""
    sample = cells[:: len(cells) // 500 + 1]
    numbers = [cell for cell in sample if _NUMBER.fullmatch(cell)]
    if len(numbers) <= len(sample) / 2 or sum(map(_is_compact, numbers)) > 0.9 * len(numbers):
        return None
    usual = sorted(abs(float(cell.replace(",", "."))) for cell in numbers)[len(numbers) // 2]

    def days(cell: str) -> Day:
        if (count := float(cell.replace(",", "."))) <= _LAST_YEAR:
            raise ValueError("a year, or a day before 1906?")
        return _day(datetime(1899, 12, 30) + timedelta(count))

    def unix_time(cell: str) -> Day:
        per_second = next(10**n for n in (0, 3, 6, 9) if usual < 10 ** (n + 10) or n == 9)
        if abs(seconds := float(cell.replace(",", ".")) / per_second) < 10_000:
            raise ValueError("a year, or a way to say that there is no date")
        return _day(datetime(1970, 1, 1) + timedelta(seconds=seconds))

    return days if 3000 <= usual < 80_000 else unix_time if usual >= 3e7 else None


def _day(moment: datetime) -> Day:
    return Day(moment.year, moment.month, moment.day, "day")


def _day_first(cells: Mapping[int, str]) -> bool:
    """Tell whether 01/02/2024 is in February. The column's other dates have to settle it."""
    numbers = {
        row: (int(match[1]), int(match[2]))
        for row, cell in cells.items()
        if (match := _DAY_AND_MONTH.match(_tidy(cell)))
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
