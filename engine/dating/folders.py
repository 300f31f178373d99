"""Date a folder of documents, or a single one. Each gets a row, and a few are read at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

import pandas as pd
from joblib import cpu_count, delayed

from ..corpus.documents.folder import Folder, listed
from ..corpus.passages import whole_prose
from ..corpus.years import dateline
from ..errors import WhichNewerError
from ..processes import in_workers
from ..run.loading import BLEND, Run, open_run
from ..storage import Report, silent
from ..tables.content import chosen_encoding, text_encoding
from ..tables.outputs import TABLES, check_file
from ..tables.rows import MOST_CHARACTERS
from .cautions import doubt_about
from .tables import CAUTION, Doubts, Progress, cautions_in_words
from .texts import date_passages, passages_of

_AT_ONCE = 1_000_000  # characters
_IN_A_PART = 30  # documents, at most
_WORTH_A_PROCESS = 200  # documents
_MOST_PROCESSES = 4  # each holds the models
_SIMILAR = 3


def date_folder(
    run: Run,
    source: Path | str,
    out: Path | str,
    undated: bool = False,
    progress: Progress = silent,
    force: bool = False,
) -> list[str]:
    """Write a row for each document, and return notes for the user.

    The columns are `file`, those of `Run.date`, `caution`, `similar` and `dateline`.
    `source` is a folder of documents, or one document. With `undated`, those that the run was
    given a date for are left out. `force` replaces a file that `date` did not write.
    """
    folder, doubts = Folder(Path(source)), Doubts(listed)
    output = check_file(out, "date", TABLES, [source, *folder.files, run.folder], force)
    if undated:
        if run.documents is None:
            raise WhichNewerError("--undated needs a run that was trained on documents.")
        folder.leave_out(set(run.documents["document"]), "the run has its date")
    chunks = _chunks(run, folder, doubts, partial(progress, "documents"))
    if (first := next(chunks, None)) is None:
        which = "undated document" if undated else "document"
        raise WhichNewerError(" ".join([f"{source} holds no {which} to date.", *folder.notes]))
    headed: list[str] = []

    def noted(table: pd.DataFrame) -> pd.DataFrame:
        if "dateline" in table:
            headed.extend(table["file"][table["dateline"] != ""])
        return table

    output.write_table(map(noted, chain([first], chunks)))
    notes = folder.notes + doubts.in_words()
    if "known" in doubts and not undated:
        notes.append("With --undated, the documents that the run was trained on are left out.")
    if headed:
        notes.append(f"A year stands at the head of {listed(headed)}: see the column dateline.")
    return notes


def date_documents(run: Run, texts: dict[str, str]) -> pd.DataFrame:
    """Give the table of `date_folder` for documents that are already read, by their names."""
    return _worded(run, pd.concat(_dated(run, some) for some in _batches(texts.items())))


def _worded(run: Run, table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(**{CAUTION: cautions_in_words(run, table[CAUTION], table)})


def _chunks(run: Run, folder: Folder, doubts: Doubts, report: Report) -> Iterator[pd.DataFrame]:
    """Give the rows in their order. Several processes share a large folder."""
    count, done = len(folder.names), 0
    processes = min(cpu_count(), _MOST_PROCESSES, 1 + count // _WORTH_A_PROCESS)
    opened = partial(_reopened, run.identity, run.folder, tuple(run.weights.items()))
    date = partial(
        delayed(_dated_part), opened if processes > 1 else lambda: run, chosen_encoding()
    )
    size = min(_IN_A_PART, 1 + count // 10)
    names = folder.names
    parts = (folder.part(names[start : start + size]) for start in range(0, count, size))
    report(0, count)
    for part, tables in in_workers(map(date, parts), processes):
        folder.learn_from(part)
        report(done := done + len(part.names), count)
        for table in tables:
            doubts.add(table[CAUTION].set_axis(table["file"]), table)
            yield _worded(run, table)


@lru_cache(1)
def _reopened(identity: str, folder: Path, weights: tuple[tuple[str, float], ...]) -> Run:
    """Open a run once in a worker. Its `identity` tells the cache when it was written anew."""
    return open_run(folder).with_blend(dict(weights))


def _dated_part(
    opened: Callable[[], Run], encoding: str | None, part: Folder
) -> tuple[Folder, list[pd.DataFrame]]:
    with text_encoding(encoding):
        texts = ((name, document.text) for name, document in part.read())
        return part, [_dated(opened(), some) for some in _batches(texts)]


def _dated(run: Run, texts: dict[str, str]) -> pd.DataFrame:
    """Give a row for each text, by its file's name. Its `caution` is a key of `BRIEFLY`."""
    datelines = [dateline(text) for text in texts.values()]
    if not run.reads_whole:
        texts = {name: whole_prose(text)[:MOST_CHARACTERS] for name, text in texts.items()}
    cut = [passages_of(run, text) for text in texts.values()]
    dates = date_passages(run, cut)
    rows = zip(texts.values(), cut, dates.to_dict("records"), strict=True)
    first = [BLEND, "low", "high"]
    table = dates[[*first, *(name for name in run.columns if name not in first)]]
    table = table.round(run.scale.digits)
    table.insert(0, "file", list(texts))
    table.insert(
        len(first) + 1, CAUTION, [doubt_about(run, *row, is_document=True) for row in rows]
    )
    if run.documents is not None:
        similar = dates.reindex(columns=["similar"])["similar"]
        table["similar"] = [_similar_in_words(run, each) for each in similar]
    return table.assign(dateline=datelines) if run.scale.is_date else table


def _similar_in_words(run: Run, similar: object) -> str:
    if run.documents is None or not isinstance(similar, list):
        return ""
    documents = run.documents.iloc[[place for place, _ in similar[:_SIMILAR]]]
    labels = map(run.scale.roughly, documents["target"])
    return "; ".join(
        f"{n} ({label})" for n, label in zip(documents["document"], labels, strict=True)
    )


def _batches(texts: Iterable[tuple[str, str]]) -> Iterator[dict[str, str]]:
    batch, size = dict[str, str](), 0
    for name, text in texts:
        batch[name] = text
        if (size := size + len(text)) >= _AT_ONCE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
