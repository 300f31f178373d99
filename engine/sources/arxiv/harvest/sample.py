"""Keep what a harvest asks for, and the papers that it has gathered so far."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

import pandas as pd

from ....errors import WhichNewerError
from ....tables.outputs import Output
from ..fields import ALIASES, CATEGORIES

_FIRST_YEAR = 1991
_COLUMNS = ["id", "date", "categories", "abstract"]


@dataclass(frozen=True)
class Cells:
    """A cell is a primary category in a year."""

    per_cell: int
    first: int
    last: int
    categories: tuple[str, ...] = CATEGORIES

    def __post_init__(self) -> None:
        now = datetime.now(UTC).year
        if not _FIRST_YEAR <= self.first <= self.last <= now:
            raise WhichNewerError(f"--from and --to must be in order, from {_FIRST_YEAR} to {now}.")

    def all(self) -> list[tuple[str, int]]:
        return [(c, year) for year in range(self.first, self.last + 1) for c in self.categories]


def chosen_categories(names: str) -> tuple[str, ...]:
    """Read a list such as "cs.CL, math". An archive means all its categories, and "" means all."""
    chosen: list[str] = []
    for name in names.lower().replace(",", " ").split():
        found = [c for c in CATEGORIES if name.removesuffix(".*") in (c.lower(), c.split(".")[0])]
        found = found or [c for alias, c in ALIASES.items() if name == alias.lower()]
        if not found:
            raise WhichNewerError(f"There is no category '{name}'. Name them like cs.CL or math.")
        chosen += found
    return tuple(dict.fromkeys(chosen)) or CATEGORIES


class Sample:
    """The gathered papers are kept in SQLite, so that their number costs no memory."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.sql = connection.execute
        self.sql("CREATE TABLE IF NOT EXISTS papers (id PRIMARY KEY, date, categories, abstract)")

    def add(self, paper: str, date: str, categories: str, abstract: str | None) -> bool:
        """Add a paper, and tell whether it is new. An abstract of None is still to be fetched."""
        row = paper, date, categories, abstract and " ".join(abstract.split())
        return self.sql("INSERT OR IGNORE INTO papers VALUES (?, ?, ?, ?)", row).rowcount > 0

    def remove(self, paper: str) -> None:
        self.sql("DELETE FROM papers WHERE id = ?", [paper])

    def write(self, out: Output) -> int:
        """Write the papers in the order of their dates, and return their number."""
        (count,) = self.sql("SELECT count(*) FROM papers").fetchone()
        if not count:
            raise WhichNewerError("No paper is from those years and categories.")
        out.write_table(self._chunks())
        return count

    def _chunks(self) -> Iterator[pd.DataFrame]:
        rows = self.sql("SELECT * FROM papers ORDER BY date, id")
        while chunk := rows.fetchmany(5000):
            yield pd.DataFrame(chunk, columns=_COLUMNS)


@dataclass(frozen=True)
class Harvested:
    papers: int
    withdrawn: int
    unusable: list[str]
    """This counts a snapshot's unreadable lines, or the papers whose first version never came."""
