"""A paper's text comes from the local cache, then from WHICHNEWER_CORPUS, then from arXiv."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from urllib.parse import quote

import pandas as pd
import pyarrow.parquet as pq

from ... import config
from ...errors import WhichNewerError
from ...storage import replacing_file
from ...tables.reading import TEXT_COLUMNS, Table, find_column, table_files
from ..base import Lookup
from . import client
from .waiting import Queue

_SCANNING = Lock()
PATIENCE_SECONDS = 8.0
_QUEUES: dict[tuple[Path, str], Queue] = {}


def look_up(ids: Sequence[str], online: bool = True) -> Lookup:
    """Find the abstracts that are at hand, or that arXiv sends within PATIENCE_SECONDS.

    Whatever arXiv sends later is cached for the next look.
    """
    found: dict[str, str] = {}
    problems: list[str] = []
    from_arxiv = [_ask_arxiv, _from_cache] if online else []
    for source in [_from_cache, _from_corpus, *from_arxiv]:
        try:
            if missing := [paper for paper in ids if paper not in found]:
                found.update(source(missing))
        except (WhichNewerError, OSError) as error:
            problems.append(str(error).rstrip("."))
    absent = "arXiv does not have the paper" if online else "the abstracts are not cached"
    return Lookup(found, "; ".join(problems) or absent)


def download(
    ids: Sequence[str], report: Callable[[int, int], None], warn: Callable[[str], None]
) -> list[str]:
    """Bring all of `ids` into the cache, patiently. Returns those that no source has."""

    def missing() -> list[str]:
        return [paper for paper in ids if not _cache_path(paper).exists()]

    _store(_from_corpus(missing()))
    wanted = missing()
    for start in range(0, len(wanted), client.BATCH):
        report(len(ids) - len(wanted) + start, len(ids))
        try:
            _store(
                client.patiently(warn, client.fetch_abstracts, wanted[start : start + client.BATCH])
            )
        except client.EmptyReply:
            continue
        except WhichNewerError as error:
            raise WhichNewerError(
                f"Stopped with {len(missing()):,} of {len(ids):,} abstracts to go: {error}. "
                "The rest are kept; run the command again to go on."
            ) from error
    report(len(ids), len(ids))
    return missing()


def _cache_path(paper: str) -> Path:
    return config.home() / "abstracts" / f"{quote(paper, safe='')}.txt"


def _from_cache(ids: Sequence[str]) -> dict[str, str]:
    paths = {paper: _cache_path(paper) for paper in ids}
    return {paper: path.read_text("utf-8") for paper, path in paths.items() if path.exists()}


def _store(abstracts: dict[str, str]) -> None:
    for paper, abstract in abstracts.items():
        with replacing_file(_cache_path(paper)) as draft:
            draft.write_text(abstract, "utf-8")


def _ask_arxiv(ids: Sequence[str]) -> dict[str, str]:
    """Ask arXiv for abstracts, which then arrive in the cache."""
    if config.offline():
        raise WhichNewerError(client.SWITCHED_OFF)
    place = _place()
    queue = _QUEUES.setdefault(place, Queue(_store, lambda: _place() == place))
    if why_not := queue.wait_for(ids, PATIENCE_SECONDS):
        raise WhichNewerError(why_not)
    return {}


def _place() -> tuple[Path, str]:
    return config.home(), config.arxiv_url()


def _from_corpus(ids: Sequence[str]) -> dict[str, str]:
    with _SCANNING:  # a second visitor may find theirs among what the first is reading
        found = _read_before(config.corpus())
        if missing := [paper for paper in ids if paper not in found]:
            found |= _scan_corpus(missing)
        return {paper: found[paper] for paper in ids if paper in found}


@lru_cache(1)
def _read_before(corpus: Path | None) -> dict[str, str]:
    return {}


def _scan_corpus(ids: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for table in _corpus_tables():
        id_column, text_column = find_column(table, ["id"]), find_column(table, TEXT_COLUMNS)
        if id_column is None or text_column is None:
            raise WhichNewerError("WHICHNEWER_CORPUS needs the columns 'id' and 'abstract'")
        papers = table[id_column].astype("str").str.strip()
        wanted = papers.isin(ids) & (table[text_column].fillna("") != "")
        found |= dict(zip(papers[wanted], table[text_column][wanted], strict=True))
        if found.keys() >= set(ids):
            break
    return found


def _corpus_tables() -> Iterator[pd.DataFrame]:
    """Read the corpus in pieces, so that a large one is never in memory whole."""
    corpus = config.corpus()
    for path in table_files(corpus) if corpus else ():
        if path.suffix.lower() != ".parquet" or not path.exists():
            yield from Table(path, TEXT_COLUMNS).chunks()
            continue
        try:
            for batch in pq.ParquetFile(path).iter_batches(8192):
                yield batch.to_pandas()
        except ValueError as error:
            raise WhichNewerError(f"Cannot read {path}: {error}") from error
