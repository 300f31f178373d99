"""Dating a folder of documents, or a single one: a row for each, a few at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd

from ..corpus.documents.folder import Folder, listed
from ..corpus.passages import whole_prose
from ..errors import WhichNewerError
from ..storage import silent
from ..tables.outputs import TABLES, check_file
from ..tables.rows import MOST_CHARACTERS
from ..tables.writing import write_table
from .batch import CAUTION, Doubts, Progress
from .cautions import BRIEFLY, doubt_about
from .reading import BLEND, Run

_AT_ONCE = 1_000_000  # characters
_SIMILAR = 3


def date_folder(
    run: Run,
    source: Path | str,
    out: Path | str,
    undated: bool = False,
    progress: Progress = silent,
) -> list[str]:
    """Write `file`, the columns of `Run.date`, `caution` and `similar`. Returns notes for the user.

    `source` is a folder of documents, or one document. With `undated`, those that the run was
    given a date for are left out.
    """
    folder, doubts = Folder(Path(source)), Doubts(listed)
    check_file(Path(out), TABLES, [Path(source), *folder.files])
    if undated:
        if run.library is None:
            raise WhichNewerError("--undated needs a run that was trained on documents.")
        dated = set(run.library.documents["document"]).intersection(folder.names)
        folder.names = sorted(set(folder.names) - dated)
        for name in dated:
            folder.pass_over(name, "the run has its date")
    texts = ((name, each.text) for name, each in folder.read(partial(progress, "documents")))
    chunks = (dated_documents(run, some, doubts) for some in _batches(texts))
    if (first := next(chunks, None)) is None:
        which = "undated document" if undated else "document"
        raise WhichNewerError(" ".join([f"{source} holds no {which} to date.", *folder.notes]))
    write_table(chain([first], chunks), Path(out))
    return folder.notes + doubts.in_words()


def dated_documents(run: Run, texts: dict[str, str], doubts: Doubts) -> pd.DataFrame:
    """A row for each text, by its file's name."""
    if not run.reads_whole:
        texts = {name: whole_prose(text)[:MOST_CHARACTERS] for name, text in texts.items()}
    cut = [run.passages(text) for text in texts.values()]
    dates = run.date_documents(cut)
    rows = zip(texts.values(), cut, dates.to_dict("records"), strict=True)
    kinds = pd.Series(
        [doubt_about(run, *row, is_document=True) for row in rows], list(texts), "str"
    )
    doubts.add(kinds)
    first = [BLEND, "low", "high"]
    table = dates[[*first, *(name for name in run.columns if name not in first)]]
    table = table.round(run.scale.digits)
    table.insert(0, "file", list(texts))
    table.insert(len(first) + 1, CAUTION, [BRIEFLY.get(kind, "") for kind in kinds])
    if run.library:
        similar = dates.reindex(columns=["similar"])["similar"]
        table["similar"] = [_in_a_cell(run, each) for each in similar]
    return table


def _in_a_cell(run: Run, similar: object) -> str:
    if run.library is None or not isinstance(similar, list):
        return ""
    documents = run.library.documents.iloc[[place for place, _ in similar[:_SIMILAR]]]
    labels = map(run.scale.roughly, documents["target"])
    return "; ".join(
        f"{n} ({label})" for n, label in zip(documents["document"], labels, strict=True)
    )


def _batches(texts: Iterable[tuple[str, str]]) -> Iterator[dict[str, str]]:
    batch, size = dict[str, str](), 0
    for name, text in texts:
        batch[name] = text
        if (size := size + max(len(text), 1000)) >= _AT_ONCE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch
