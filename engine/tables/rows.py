"""What the readers of all formats share: the request, the search for the header, cells as text."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

Row = tuple[int | str, list[str]]
"""Its number, or "Sheet2!7" on a further sheet, and its cells."""
Rows = Generator[Row, None, None]
MOST_CHARACTERS = 1_000_000
"""The longest text that is read: a book."""
_HEADER_WITHIN = 30
_Reading = TypeVar("_Reading")


@dataclass
class Request:
    """A file to read as a table. Its reader fills in the fields after `watch`."""

    path: Path
    known: set[str]
    """The `name_key` of each wanted column."""
    sheet: str | None = None
    watch: Callable[[float, int, int], None] = lambda *_: None
    """Told now and then the share of the file that is read, and its rows and characters so far."""
    notes: dict[str, None] = field(default_factory=dict)
    codec: str = ""
    separator: str = ","
    names: list[str] | None = None
    """The columns, where it takes a pass over the file to know them."""

    def is_known(self, cell: str) -> bool:
        return name_key(cell) in self.known

    def watched(self, rows: Iterable[Row], share: Callable[[], float]) -> Iterator[Row]:
        characters = told = 0
        for count, row in enumerate(rows, 1):
            characters += sum(map(len, row[1]))
            if not count % 5000 or characters > told + 5_000_000:
                self.watch(min(1, share()), count, told := characters)
            yield row

    def share(self, position: Callable[[], int]) -> Callable[[], float]:
        size = self.path.stat().st_size
        return lambda: position() / size


def name_key(name: object) -> str:
    """Alike for all spellings of a column's name."""
    return re.sub(r"[\s_-]+", "_", str(name).strip().casefold())


def find_header(
    readings: dict[_Reading, Rows], request: Request
) -> tuple[_Reading, int, list[str]] | None:
    """The reading, place (from 0) and cells of the widest row in which a known name stands.

    Without one, those of the first row that holds anything. None if no row does.
    """
    starts = [
        (reading, place, cells)
        for reading, found in readings.items()
        for place, (_, cells) in enumerate(islice(found, _HEADER_WITHIN))
        if any(cells)
    ]
    for found in readings.values():
        found.close()
    headers = [start for start in starts if any(map(request.is_known, start[2]))]
    if not request.known:  # the first row as wide as most, with at most one empty cell
        widths = Counter((reading, len(cells)) for reading, _, cells in starts if len(cells) > 1)
        usual = max(widths, key=lambda shape: (widths[shape], shape[1]), default=None)
        alike = [start for start in starts if (start[0], len(start[2])) == usual]
        most = max((sum(map(bool, cells)) for *_, cells in alike), default=0)
        headers = [start for start in alike if sum(map(bool, start[2])) >= max(2, most - 1)][:1]
    return max(
        headers or [start for start in starts if start[1] == starts[0][1]],
        key=lambda start: (sum(map(bool, start[2])), len(start[2]), -start[1]),
        default=None,
    )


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
