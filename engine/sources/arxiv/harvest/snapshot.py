"""Draw a corpus from Kaggle's arXiv snapshot, in one pass over its lines."""

from collections import defaultdict
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from heapq import heappop, heappush
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from ....corpus.labelled import primary_category
from ....corpus.text import fingerprint, is_withdrawal
from ....errors import WhichNewerError
from ....storage import database
from ....tables import formats
from ....tables.content import open_bytes, reading
from ....tables.outputs import Output
from ..fields import CATEGORIES, canonical
from .sample import Cells, Harvested, Sample

_REPORT_EVERY = 5000


def sample_snapshot(
    path: Path, cells: Cells, out: Output, report: Callable[[int, int], None]
) -> Harvested:
    """Draw a random sample in any order of lines: a cell keeps the ids that hash highest."""
    if not path.is_file():
        raise WhichNewerError(f"There is no file {path}.")
    size, withdrawn, unread, readable = path.stat().st_size >> 20, 0, [], False
    kept = defaultdict[tuple[str, int], list[tuple[str, str]]](list)
    with database(None) as connection, reading(path), open_bytes(path) as (content, position):
        sample = Sample(connection)
        for number, record in formats.records(formats.lines(TextIOWrapper(content, "utf-8-sig"))):
            if number % _REPORT_EVERY == 1:
                report(position() >> 20, size)
            if (paper := _paper(record)) is None:
                unread.append(str(number))
                if not readable and len(unread) >= _REPORT_EVERY:
                    break
                continue
            name, date, categories, abstract = paper
            readable, category, year = True, primary_category(categories), int(date[:4])
            is_wanted = cells.categories is CATEGORIES or category in cells.categories
            if not (is_wanted and cells.first <= year <= cells.last):
                continue
            heap, rank = kept[category, year], fingerprint(name)
            if _may_be_withdrawn(abstract) and is_withdrawal(" ".join(abstract.split())):
                withdrawn += 1
            elif (len(heap) < cells.per_cell or rank > heap[0][0]) and sample.add(*paper):
                heappush(heap, (rank, name))
                if len(heap) > cells.per_cell:
                    sample.remove(heappop(heap)[1])
        if not readable:
            raise ValueError("its lines are no JSON records with id, versions and abstract.")
        report(size, size)
        return Harvested(sample.write(out), withdrawn, unread)


def _may_be_withdrawn(abstract: str) -> bool:
    """Test quickly for a withdrawal, which spares millions of abstracts the slow test."""
    start = abstract[:400].lower()
    return "withdr" in start or "retract" in start


def _paper(record: Any) -> tuple[str, str, str, str] | None:
    """Read a paper's id, the day of its first version, its categories and its abstract."""
    try:
        first = next(each for each in record["versions"] if each["version"] == "v1")
        day = parsedate_to_datetime(first["created"]).date().isoformat()
        categories = canonical(record["categories"].split())
        paper = record["id"].strip(), day, categories, record["abstract"].strip()
    except (TypeError, KeyError, ValueError, AttributeError, StopIteration):
        return None
    return paper if all(paper) else None
