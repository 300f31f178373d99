"""Read a column of labels, which are dates or numbers."""

import re
from datetime import date

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from .dates import counting, fractional_year, is_compact_day, names_an_era, parse_dates
from .numbers import parse_numbers

KINDS = ("date", "number")
_YEAR, _DAY = "years?|yr|py|jahr|año|année", "date|datetime|timestamp|datum|fecha"
_EVENT = "submitted|published|issued|created|posted|released|written|built|born|founded"
_MENTION = re.compile(rf"\b(?:{_YEAR}|{_DAY}|{_EVENT})\b")
_RATE = re.compile(rf"\b(?:per|a|each|every|to|pro|par|por) (?:{_YEAR}|{_DAY})\b")
_PLAIN = re.compile(
    rf"(?:.* )?(?:{_YEAR}|{_DAY})(?: (?:of .*|\w+ed|{_EVENT}|time|utc))?"
    rf"|(?:{_EVENT})(?: (?:at|on|in|time|utc))?"
)
"""The pattern matches a date's name, such as `release year`, but not `year end bonus`."""
_SAYS_NOTHING = re.compile("target|truth|true|label|actual|y|y true|when|time")
_FIRST_YEAR = 1400


class KindInDoubt(WhichNewerError):
    """The labels make sense as dates, and as numbers too."""


def holds_dates(name: str, cells: "pd.Series[str]", kind: str | None) -> bool:
    """Tell whether labels are dates. Numbers are, if the column's name and values agree on it."""
    if kind is not None:
        if kind not in KINDS:
            raise WhichNewerError(f"There is no kind '{kind}'. Choose from: {', '.join(KINDS)}.")
        return kind == "date"
    filled = cells[cells != ""].head(2000)
    if any(map(names_an_era, filled)) or all(map(is_compact_day, filled)):
        return True
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", name).strip().lower()
    is_counted_in_years = re.search(rf"\b(?:{_YEAR})\b", words) and counting(filled.tolist())
    if _PLAIN.fullmatch(words) and not _RATE.search(words) and not is_counted_in_years:
        return True
    numbers = [n for n in parse_numbers(_by_row(filled)) if n is not None]
    if len(numbers) < len(filled) / 2:
        return True
    are_years = all(n.is_integer() and _FIRST_YEAR <= n <= date.today().year for n in numbers)
    if are_years and (_MENTION.search(_RATE.sub("", words)) or _SAYS_NOTHING.fullmatch(words)):
        return True
    days = parse_dates(_by_row(filled)) if _MENTION.search(words) else []
    if are_years or sum(map(bool, days)) > len(filled) / 2:
        raise KindInDoubt(
            f"The column '{name}' could hold dates or numbers, such as {filled.iloc[0]}. Say "
            "which, with --kind date or --kind number."
        )
    return False


def read_labels(cells: "pd.Series[str]", as_dates: bool) -> pd.DataFrame:
    """Read labels into `target`, `date`, `known_to` and `year_only`. An unread `target` is NaN.

    `date` and `known_to` are those of a `Day`, and empty for a number.
    """
    if not as_dates:
        numbers = read_numbers(cells)
        return pd.DataFrame({"target": numbers, "date": "", "known_to": "", "year_only": False})
    days = parse_dates(_by_row(cells))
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
