"""Fetch a corpus from the arXiv API. Every reply is on disk before the next request is sent."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import astuple
from datetime import UTC, datetime
from itertools import chain, islice, pairwise, zip_longest

import numpy as np
from filelock import FileLock, Timeout

from .... import config
from ....corpus.labelled import primary_category
from ....corpus.text import fingerprint, is_withdrawal
from ....errors import WhichNewerError
from ....storage import database, digest
from ....tables.outputs import Output
from .. import client
from ..client import Entry, Page
from .sample import Cells, Harvested, Sample

PAGE = 300
_DEEPEST = 6  # pages of one window, in search of papers whose primary category it is
_FEWEST_WINDOWS, _MOST_WINDOWS = 4, 12
_SCHEMA = """
CREATE TABLE IF NOT EXISTS began (moment);
CREATE TABLE IF NOT EXISTS replies (request PRIMARY KEY, page);
CREATE TABLE IF NOT EXISTS cells (category, year, PRIMARY KEY (category, year));
CREATE TABLE IF NOT EXISTS dropped (id PRIMARY KEY, withdrawn);
"""


def fetch_corpus(
    cells: Cells,
    out: Output,
    progress: Callable[[str, int, int], None],
    warn: Callable[[str], None],
) -> Harvested:
    """Fetch a corpus from the API. The same call goes on from where an earlier one ended."""
    store = config.home() / "harvests" / f"{digest(astuple(cells))}.sqlite"
    try:
        with database(store) as connection, FileLock(store.with_suffix(".lock"), blocking=False):
            harvest = _Harvest(connection, cells, warn)
            harvest.search(lambda done, total: progress("categories and years", done, total))
            harvest.first_versions(lambda done, total: progress("first versions", done, total))
            return harvest.write(out)
    except Timeout as error:
        raise WhichNewerError("Another process is fetching this very corpus.") from error
    except client.ArxivUnavailable as error:
        raise WhichNewerError(
            f"Stopped: {error}. What was fetched is kept; run the same command to go on."
        ) from error


def hours(cells: Cells) -> tuple[float, float]:
    """Estimate the hours at the rate limit: if each cell fits a page, and if none does."""
    count, versions = len(cells.all()), cells.per_cell / client.BATCH
    requests = np.array([count, count * (1 + _windows_in_year(cells.per_cell) + versions)])
    least, most = requests * client.SECONDS_BETWEEN_REQUESTS / 3600
    return float(least), float(most)


class _Harvest:
    """A harvest keeps its progress in a database, so that it can be stopped and taken up again."""

    def __init__(
        self, connection: sqlite3.Connection, cells: Cells, warn: Callable[[str], None]
    ) -> None:
        connection.executescript(_SCHEMA)
        self.connection, self.sql = connection, connection.execute
        self.cells, self.warn, self.sample = cells, warn, Sample(connection)
        with connection:  # this year's windows must be the same after a pause
            now = datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="minutes")
            self.sql("INSERT INTO began SELECT ? WHERE NOT EXISTS (SELECT * FROM began)", [now])
        self.now = datetime.fromisoformat(*self.sql("SELECT * FROM began").fetchone())

    def search(self, report: Callable[[int, int], None]) -> None:
        """Choose the papers of each cell that is not done yet."""
        cells, done = self.cells.all(), set(self.sql("SELECT * FROM cells"))
        for number, cell in enumerate((c for c in cells if c not in done), len(done)):
            report(number, len(cells))
            chosen = self._choose(*cell)
            with self.connection:
                for paper in chosen:  # a search gives the latest version's abstract
                    abstract = paper.abstract if paper.version == 1 else None
                    self.sample.add(paper.id, paper.published[:10], paper.categories, abstract)
                self.sql("INSERT INTO cells VALUES (?, ?)", cell)
                self.sql("DELETE FROM replies")
        report(len(cells), len(cells))

    def first_versions(self, report: Callable[[int, int], None]) -> None:
        """Fetch the first abstract of each revised paper. A paper without one is dropped."""
        revised = [paper for (paper,) in self.sql("SELECT id FROM papers WHERE abstract IS NULL")]
        for start in range(0, len(revised), client.BATCH):
            report(start, len(revised))
            ids = revised[start : start + client.BATCH]
            try:
                found = client.patiently(self.warn, client.fetch_abstracts, ids)
            except client.EmptyReply:
                found = {}
            with self.connection:
                for paper in ids:
                    if paper in found and not is_withdrawal(text := " ".join(found[paper].split())):
                        self.sql("UPDATE papers SET abstract = ? WHERE id = ?", [text, paper])
                    else:
                        self.sample.remove(paper)
                        self._drop(paper, withdrawn=paper in found)
        if revised:
            report(len(revised), len(revised))

    def write(self, out: Output) -> Harvested:
        dropped = dict(self.sql("SELECT * FROM dropped").fetchall())
        missing = [paper for paper, withdrawn in dropped.items() if not withdrawn]
        return Harvested(self.sample.write(out), len(dropped) - len(missing), missing)

    def _choose(self, category: str, year: int) -> list[Entry]:
        """Choose a cell's papers: evenly if one page holds its year, or else by windows."""
        wanted, span = self.cells.per_cell, (datetime(year, 1, 1), datetime(year + 1, 1, 1))
        phase = int(fingerprint(f"{category} {year}"), 16) / 2**64  # cells differ in their days
        first_page = self._page(category, span, 0)
        if first_page.total <= PAGE:
            papers = list(self._papers(category, year, span))
            count = min(wanted, len(papers))
            return [papers[int((n + phase) * len(papers) / count)] for n in range(count)]
        count, end = _windows_in_year(wanted), min(span[1], self.now)
        starts = [span[0] + (end - span[0]) * (n + phase) / count for n in range(count)]
        windows = [self._papers(category, year, each) for each in pairwise([*starts, span[1]])]
        in_turn = filter(None, chain.from_iterable(zip_longest(*windows)))
        early = self._papers(category, year, (span[0], starts[0]))
        return list(islice(_distinct(chain(in_turn, early)), wanted))

    def _papers(self, category: str, year: int, span: tuple[datetime, datetime]) -> Iterator[Entry]:
        """Yield the cell's usable papers within a span, in order. Pages are fetched as needed."""
        start, seen = 0, set()
        for _ in range(_DEEPEST):
            page = self._page(category, span, start)
            for paper in page.entries:
                is_own = primary_category(paper.categories) == category
                if is_own and paper.published[:4] == str(year) and paper.id not in seen:
                    seen.add(paper.id)
                    if is_withdrawal(" ".join(paper.abstract.split())):
                        self._drop(paper.id, withdrawn=True)
                    elif paper.abstract:
                        yield paper
            start += len(page.entries)
            if not page.entries or start >= page.total:
                return

    def _page(self, category: str, span: tuple[datetime, datetime], start: int) -> Page:
        """Fetch one page of a search, unless an interrupted harvest has stored it."""
        query = "cat:{} AND submittedDate:[{:%Y%m%d%H%M} TO {:%Y%m%d%H%M}]".format(category, *span)
        request = f"{query} from {start}"
        if row := self.sql("SELECT page FROM replies WHERE request = ?", [request]).fetchone():
            total, entries = json.loads(row[0])
            return Page(total, [Entry(*entry) for entry in entries])
        try:
            page = client.patiently(self.warn, client.search, query, start, PAGE)
        except client.EmptyReply:
            if start == 0:
                raise
            self.warn(f"arXiv keeps sending an empty page for {request}; going on without it.")
            page = Page(start, [])
        with self.connection:
            self.sql("INSERT INTO replies VALUES (?, ?)", [request, json.dumps(page)])
        return page

    def _drop(self, paper: str, withdrawn: bool) -> None:
        self.sql("INSERT OR IGNORE INTO dropped VALUES (?, ?)", [paper, withdrawn])


def _windows_in_year(per_cell: int) -> int:
    return min(per_cell, max(_FEWEST_WINDOWS, min(per_cell // 3, _MOST_WINDOWS)))


def _distinct(papers: Iterator[Entry]) -> Iterator[Entry]:
    """Drop the papers that came twice, as neighbouring windows share their boundary."""
    seen = set()
    for paper in papers:
        if paper.id not in seen:
            seen.add(paper.id)
            yield paper
