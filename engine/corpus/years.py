"""Find and blank the years that a text names, which would give its date away."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .text import DATE_HINT, fingerprint

BLANK = "____"
_NUMERALS = str.maketrans("〇零○一二三四五六七八九", "000123456789")
_TENS = "(?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)"
_IN_WORDS = re.compile(
    r"\b\d{1,4} ?(?:B\.? ?C\.?(?: ?E\.?)?|A\.? ?D\.?|C\.? ?E\.?)(?!\w)|\bA\.? ?D\.? ?\d{1,4}\b"
    rf"|(?i:\b(?:\w+teen[- ](?:hundred|{_TENS}y)|{_TENS}ies)[\w-]*)"
    r"|(?i:\b[\w-]+(?:th|first|\dst|\dnd|\drd)(?=[- ]century))"
    r"|\d{3,4}(?= ?[年년])|(?<=公元)\d+|(?<=公元前)\d+"
)
_NUMBER = re.compile(r"(?<!\d)(?<!\d[.,])\d{1,4}(?![.,]?\d)")
_YEAR = re.compile(r"(?<![\d$£€#])(?:1\d|20)\d\d(?!\d)")
_HEAD, _LONGEST_DATELINE = 4, 50  # lines, and characters
MARGIN = 100  # years beyond the run's, within which a bare number may still be one
_ENOUGH = 20_000  # texts, to tell a share
TABLES = {
    "year_in_words": _IN_WORDS,
    "number": _NUMBER,
    "numerals": {chr(numeral): chr(digit) for numeral, digit in _NUMERALS.items()},
}
"""`web/dating/years.js` blanks the same years, by these tables."""
MANY = 0.1
"""If a larger share of the texts name their own year, models would learn to read it off."""


def blank_years(text: str, first: float, last: float) -> str:
    """Blank out the years that a text names.

    A bare number such as 800 or 1215 is taken for a year only if it is near the run's years, which
    go from `first` to `last`.
    """
    digits = _in_digits(text)
    places = [found.span() for each in (DATE_HINT, _IN_WORDS) for found in each.finditer(digits)]
    places += [
        found.span()
        for found in _NUMBER.finditer(digits)
        if any(first - MARGIN <= sign * int(found[0]) <= last + MARGIN for sign in (1, -1))
    ]
    parts: list[str] = []
    reached = 0
    for start, end in sorted(places):
        if start > reached or not parts:  # places that touch or overlap share one blank
            parts += [text[reached:start], BLANK]
        reached = max(reached, end)
    return "".join(parts) + text[reached:]


def dateline(document: str) -> str:
    """Find a short line at a document's head that names a year, as in "Boston, 4 May 1801"."""
    lines = [" ".join(line.split()) for line in document[:2000].splitlines() if line.strip()]
    short = (line for line in lines[:_HEAD] if len(line) <= _LONGEST_DATELINE)
    return next((line for line in short if _YEAR.search(line)), "")


def years_to_blank(rows: pd.DataFrame) -> list[float]:
    """Give the first and last label if many texts name their own year, and otherwise nothing.

    The `test` split has no say in this.
    """
    known = rows[rows["split"] != "test"]
    is_given_away = known["date"].iloc[0] and share_naming_their_year(known) > MANY
    return known["target"].agg(["min", "max"]).tolist() if is_given_away else []


def without_years(rows: pd.DataFrame, years: Sequence[float]) -> pd.DataFrame:
    """Blank the years in a corpus's texts, if `years_to_blank` gave any."""
    if not years:
        return rows
    texts = rows[["abstract", "opening"]].map(lambda text: blank_years(text, *years))
    return rows.assign(**texts, fingerprint=texts["opening"].map(fingerprint))


def share_naming_their_year(rows: pd.DataFrame) -> float:
    """Give the share of texts that name their own year. All passages of a document count as one."""
    rows = rows if "document" in rows else rows.iloc[:: 1 + len(rows) // _ENOUGH]
    years = np.floor(rows["target"]).astype(int).map(lambda year: year if year > 0 else 1 - year)
    found = (_NUMBER.findall(_in_digits(text)) for text in rows["opening"])
    names_it = pd.Series([str(year) in named for year, named in zip(years, found, strict=True)])
    return float(names_it.groupby(rows.get("document", rows["id"]).to_numpy()).any().mean())


def _in_digits(text: str) -> str:
    """Write the digits of any script as 0 to 9. The text keeps its length."""
    if text.isascii():
        return text
    return re.sub(r"\d", lambda d: str(unicodedata.digit(d[0])), text).translate(_NUMERALS)
