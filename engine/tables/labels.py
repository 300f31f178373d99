"""A column of labels: dates or numbers."""

import re
from datetime import date

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from .dates import fractional_year, is_compact_day, names_an_era, parse_dates
from .numbers import parse_numbers

KINDS = ("date", "number")
_DATE_NAME = re.compile(
    r"(?<![a-z])(?:year|date|datetime|timestamp|datum|jahr|fecha|año|année)(?![a-z])"
    r"|^(?:submitted|published|issued|created|posted|py$)"
)
_FIRST_YEAR = 1400


def holds_dates(name: str, cells: "pd.Series[str]", kind: str | None) -> bool:
    """Numbers count as dates only under a name such as `year`, or if all could be past years."""
    if kind is not None:
        if kind not in KINDS:
            raise WhichNewerError(f"There is no kind '{kind}'. Choose from: {', '.join(KINDS)}.")
        return kind == "date"
    if _DATE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()):
        return True
    filled = cells[cells != ""].head(2000)
    if any(map(names_an_era, filled)) or all(map(is_compact_day, filled)):
        return True
    numbers = [n for n in parse_numbers(_by_row(filled)) if n is not None]
    is_year = [n.is_integer() and _FIRST_YEAR <= n <= date.today().year for n in numbers]
    return len(numbers) < len(filled) / 2 or all(is_year)


def read_labels(cells: "pd.Series[str]", as_dates: bool) -> pd.DataFrame:
    """Columns: `target` (NaN where a cell cannot be read), `date`, `known_to` and `year_only`.

    `date` and `known_to` are those of a `Day`, and empty for a number.
    """
    if not as_dates:
        numbers = read_numbers(cells)
        return pd.DataFrame({"target": numbers, "date": "", "known_to": "", "year_only": False})
    days = parse_dates(_by_row(cells), strict=False)
    return pd.DataFrame(
        {
            "target": [fractional_year(day) if day else np.nan for day in days],
            "date": [day.isoformat() if day else "" for day in days],
            "known_to": [day.known_to if day else "" for day in days],
            "year_only": [bool(day and day.known_to in ("year", "decade")) for day in days],
        },
        cells.index,
    )


def read_numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    return pd.Series(parse_numbers(_by_row(cells)), cells.index, np.float64)


def _by_row(cells: "pd.Series[str]") -> dict[int, str]:
    return dict(zip(cells.index, cells, strict=True))
