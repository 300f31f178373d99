"""A collection is what was read of the uploads: documents, dates, and the files passed over."""

import math
import os
import re
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..corpus.documents.dated import (
    DATE_COLUMNS,
    FROM_HEADER,
    FROM_NAME,
    LABEL,
    ORIGIN,
    TEXT,
    is_of_documents,
    survey,
    without_copies,
)
from ..corpus.documents.folder import Folder, holds_documents
from ..corpus.documents.name_dates import says_undated
from ..corpus.passages import whole_prose
from ..errors import WhichNewerError
from ..storage import Report
from ..tables.dates import fractional_year, parse_dates
from ..tables.reading import TEXT_COLUMNS, Table, TooLarge, find_column
from .limits import Limits

_ORIGINS = {FROM_HEADER: "its header", FROM_NAME: "its name"}
_NAME_COLUMNS = ("title", "name", "file", "id")
_YEAR = re.compile(r"\D*(?:\d\d?\D+){0,2}(?:1\d|20)\d\d(?!\d)")
_LONGEST_DATE, _LONGEST_NAME = 30, 80  # characters
_START = 3000  # characters of a document, in which its first words are looked for
_FIRST_WORDS, _FIRST_CHARACTERS = 25, 200


@dataclass(frozen=True)
class Collection:
    documents: pd.DataFrame
    """Each document has a row under its name, with TEXT, LABEL, ORIGIN and a table's columns."""
    first_words: "pd.Series[str]"
    passed_over: dict[str, str]
    partly_read: dict[str, str]
    notes: list[str]
    tables: list[str]
    """The documents are the rows of the tables with these names, in this order."""

    def dates(self, typed: Mapping[str, str]) -> "pd.Series[str]":
        """Give each document's date as it is written: as typed, or else as found."""
        found = self.documents[LABEL]
        return pd.Series([typed.get(str(n), date) for n, date in found.items()], found.index, str)

    def in_order(self) -> list[str]:
        """Name the undated documents, and then the others from the oldest, so a slip stands out."""
        names, found = [str(name) for name in self.documents.index], self.documents[LABEL]
        try:
            days = parse_dates(dict(enumerate(found)))
        except WhichNewerError:  # the dates contradict each other, which `unreadable_dates` tells
            return names
        years = [fractional_year(day) if day else -math.inf for day in days]
        return sorted(names, key=dict(zip(names, years, strict=True)).__getitem__)


def collect(
    path: Path, limits: Limits, report: Report, earlier_tables: Sequence[str] = ()
) -> Collection:
    """Read the documents in a folder, or else the rows of its tables.

    The `earlier_tables` are read first. So their rows keep their names when a table is added, and
    with them whatever was typed, unticked or struck out.
    """
    folder, notes = Folder(path, limits.characters), list[str]()
    deadline = time.monotonic() + limits.seconds

    def in_time(done: int, total: int) -> None:
        if time.monotonic() > deadline:
            raise limits.exceeded(f"Reading these files takes over {limits.seconds} seconds")
        report(done, total)

    try:
        if tables := _tables(folder, earlier_tables):
            documents = _rows_as_documents(folder, tables, limits, notes)
        elif len(folder.names) > limits.documents:
            raise limits.exceeded(f"These are {len(folder.names):,} documents")
        else:
            documents = survey(folder, None, None, notes.append, in_time)
            documents[ORIGIN] = documents[ORIGIN].replace(_ORIGINS)
    except TooLarge as error:
        raise limits.exceeded("These files hold too much text") from error
    except WhichNewerError as error:
        raise WhichNewerError(_for_a_page(str(error), path)) from error
    if len(documents) > limits.documents:
        raise limits.exceeded(f"These are {len(documents):,} texts")
    originals = without_copies(documents.loc[_originals_first(documents[LABEL])], folder)
    documents = documents[documents.index.isin(originals.index)]
    notes = [_for_a_page(note, path) for note in (*notes, *folder.encoding_notes)]
    first_words = pd.Series(map(_first_words, documents[TEXT]), documents.index, str)
    names = [table.name for table in tables]
    return Collection(documents, first_words, folder.passed_over, folder.partly_read, notes, names)


def unreadable_dates(dates: "pd.Series[str]") -> list[str]:
    """Name the documents whose date is written but cannot be read."""
    written = dates[_is_written(dates)]
    try:
        days = parse_dates(dict(enumerate(written)))
    except WhichNewerError as error:  # it names a row by its number
        named = re.sub(r"^Row (\d+)", lambda row: str(written.index[int(row[1])]), str(error))
        raise WhichNewerError(named) from error
    return [name for name, day in zip(written.index, days, strict=True) if day is None]


def is_dated(dates: "pd.Series[str]") -> "pd.Series[bool]":
    return _is_written(dates) & ~dates.index.isin(unreadable_dates(dates))


def _is_written(dates: "pd.Series[str]") -> "pd.Series[bool]":
    return (dates != "") & ~dates.map(says_undated).astype(bool)


def _originals_first(dates: "pd.Series[str]") -> list[str]:
    """Order the names so that a dated document comes before its copies, and "a" before "a (2)"."""
    return sorted(dates.index, key=lambda name: (dates[name] == "", len(name)))


def _tables(folder: Folder, earlier: Sequence[str]) -> list[Path]:
    """List the tables whose rows are the texts. A folder of documents has none."""
    files = [path for path in folder.path.iterdir() if path.is_file()]
    if len(files) == 1 and files[0].suffix.lower() in (".txt", ".json") and len(folder.names) < 2:
        return [] if holds_documents(files[0]) else files
    if is_of_documents(folder):
        return []
    places = {name: place for place, name in enumerate(earlier)}
    return sorted(folder.tables, key=lambda table: places.get(table.name, len(earlier)))


def _rows_as_documents(
    folder: Folder, tables: list[Path], limits: Limits, notes: list[str]
) -> pd.DataFrame:
    parts, characters = [], limits.characters
    for path in tables:
        table = Table(path, [], limits.documents, most_characters=characters)
        parts.append(_rows_of(table, notes))
        characters -= int(parts[-1][TEXT].str.len().sum())
        folder.passed_over.pop(path.name, None)
        if sum(map(len, parts)) > limits.documents:
            raise limits.exceeded("These tables have too many rows")
    for name in folder.names:
        if folder.path / name not in tables:
            folder.pass_over(name, "the texts are taken from the table")
    rows = pd.concat(parts).fillna("")
    rows.index = pd.Index(_numbered(rows.index))
    has_words = rows[TEXT].map(lambda text: any(map(str.isalpha, text))).astype(bool)
    for name in rows.index[~has_words]:
        folder.pass_over(name, "has no words")
    return rows[has_words]


def _numbered(names: Iterable[str]) -> list[str]:
    """Tell equal names apart, as "Letter" and "Letter (2)". No name depends on a later one."""
    found: dict[str, None] = {}
    uses = Counter[str]()
    for name in names:
        own = name
        while own in found:
            uses[name] += 1
            own = f"{name} ({uses[name] + 1})"
        found[own] = None
    return list(found)


def _rows_of(table: Table, notes: list[str]) -> pd.DataFrame:
    """Read a table. Without the usual names, its text and its date are known by their looks."""
    rows = pd.concat(table.chunks())
    rows = rows.loc[:, ~rows.columns.duplicated()].map(str.strip)
    text = find_column(rows, TEXT_COLUMNS) or str(rows.map(len).mean().idxmax())
    others = rows.drop(columns=text)
    years = others.map(lambda cell: bool(_YEAR.match(cell)) and len(cell) < _LONGEST_DATE).mean()
    date = find_column(others, DATE_COLUMNS) or next(iter(years.index[years > 0.5]), None)
    notes += [*table.notes, f"The texts are those of the column “{text}” in {table.path.name}."]
    dates = rows[date] if date else pd.Series("", rows.index)
    origins = [f"the column {date}" if each else "" for each in dates]
    named = find_column(others, _NAME_COLUMNS)
    given = rows[named].str[:_LONGEST_NAME] if named else pd.Series("", rows.index)
    names = [name or f"row {number}" for number, name in given.items()]
    return others.assign(**{TEXT: rows[text], LABEL: dates, ORIGIN: origins}).set_axis(names)


def _first_words(text: str) -> str:
    words = (whole_prose(text[:_START]) or text[:_START]).split()
    return " ".join(words[:_FIRST_WORDS])[:_FIRST_CHARACTERS]


def _for_a_page(message: str, folder: Path) -> str:
    """Take the server's folder and the command line's options out of a message."""
    message = message.replace(f"{folder}{os.sep}", "")
    return re.sub(r", or name its encoding \(.*?\)| --sheet picks one\.", "", message)
