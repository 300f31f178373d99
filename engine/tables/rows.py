"""The readers of all formats share the request, the search for the header, and cells as text."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

Row = tuple[int | str, list[Any]]
"""A row is its number and its cells.

On a further sheet the number is like "Sheet2!7". The cells are text, or have the file's own types.
"""
Rows = Generator[Row, None, None]
MOST_CHARACTERS = 1_000_000
"""The longest text that is read is as long as a book."""
_HEADER_WITHIN = 30
_Reading = TypeVar("_Reading")


@dataclass
class Request:
    """A request names a file to read as a table. Its reader fills in the fields after `sheet`."""

    path: Path
    known: set[str]
    """Each wanted column is known by its `name_key`."""
    sheet: str | None = None
    notes: dict[str, None] = field(default_factory=dict)
    codec: str = ""
    separator: str = ","
    types: dict[int, Any] = field(default_factory=dict)
    """A Parquet file gives each column's type, by its place."""
    share: Callable[[], float] = lambda: 0
    """This share of the file has been read."""

    def is_known(self, cell: str) -> bool:
        return name_key(cell) in self.known


def name_key(name: object) -> str:
    """Reduce a column's name to a key that is the same for all of its spellings."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().casefold())


def find_header(
    readings: Mapping[_Reading, Iterable[Row]], request: Request
) -> tuple[_Reading, int, list[str]] | None:
    """Find the widest row with a known name. Give its reading, its place from 0 and its cells.

    Without one, those of the first row that holds anything. None if no row does.
    """
    starts = [
        (reading, place, as_texts(cells))
        for reading, found in readings.items()
        for place, (_, cells) in enumerate(islice(found, _HEADER_WITHIN))
        if any(as_texts(cells))
    ]
    headers = [start for start in starts if any(map(request.is_known, start[2]))]
    if not request.known:  # the first row as wide as most, with at most one empty cell
        widths = Counter((reading, len(cells)) for reading, _, cells in starts if len(cells) > 1)
        usual = max(widths, key=lambda shape: (widths[shape], shape[1]), default=None)
        alike = [start for start in starts if (start[0], len(start[2])) == usual]
        most = max((sum(map(bool, cells)) for *_, cells in alike), default=0)
        headers = [start for start in alike if _names(*start[1:]) >= max(2, most - 1)][:1]
    return max(
        headers or [start for start in starts if start[1] == starts[0][1]],
        key=lambda start: (sum(map(bool, start[2])), len(start[2]), -start[1]),
        default=None,
    )


def _names(place: int, cells: list[str]) -> int:
    """Count the columns that a row names. pandas leaves the first cell, above its index, empty."""
    if place == 0 and not cells[0] and all(cells[1:]):
        return len(cells)
    return sum(map(bool, cells))


def as_texts(cells: list[Any]) -> list[str]:
    return [cell if isinstance(cell, str) else as_text(cell) for cell in cells]


def as_text(value: Any) -> str:
    if isinstance(value, str):  # half an emoji, from a text that was cut, cannot be stored
        return value if value.isascii() else _whole_characters(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        return " ".join(map(as_text, value))
    return "" if value is None or value != value else str(value)


def _whole_characters(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
