"""A folder of documents as a table to train on, with a row for each one that has a date."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

import pandas as pd

from ...errors import WhichNewerError
from ...storage import Report
from ...tables.frames import Frame, open_table
from ...tables.reading import column_named, find_column, read_table
from ..splits import FEWEST_GROUPS, SPLITS
from ..text import fingerprint
from .folder import Folder, listed
from .names import dates_in_names, says_undated

TEXT, LABEL = "the document's text", "the document's label"
DATE_COLUMNS = ("date", "submitted_date", "year", "publication year")
_FILE_COLUMNS = ["file", "filename", "file name"]
_ADVICE = (
    "Name the files like '1863-11-19 Gettysburg.txt' or 'ides 44 BC.txt', or give --metadata: a "
    "table with the columns file and date."
)
Warn = Callable[[str], None]


def read_labelled(
    folder: Folder, metadata: Path | Frame | None, column: str | None, warn: Warn, progress: Report
) -> tuple[pd.DataFrame, list[str]]:
    """The labelled documents, by their names: TEXT, LABEL and the metadata's columns. And the
    names of the others. The label is in the metadata's `column`, or else it is a date.
    """
    documents = dict(folder.read(progress))
    names, metadata = list(documents), metadata or _catalogue(folder)
    table = pd.DataFrame({TEXT: [each.text for each in documents.values()]}, names)
    if metadata:
        if isinstance(metadata, Path):
            folder.take(metadata)
        table = table.join(_by_file(metadata, names, warn)).fillna("")
    if column:
        column = column_named(table, [column], " Columns come from --metadata.")
    sources = {}
    if found := column or find_column(table, DATE_COLUMNS):
        sources[Path(str(metadata)).name] = table[found].str.strip().tolist()
    if not column:
        sources["front matter or a TEI header"] = [each.date for each in documents.values()]
        sources["file and folder names"] = dates_in_names(names)
    offered = pd.DataFrame(sources, names)
    table[LABEL] = [next(filter(None, row), "") for row in offered.to_numpy()]
    unlabelled = table.index[(table[LABEL] == "") | table[LABEL].map(says_undated)].tolist()
    table = table.drop(unlabelled)
    is_copy = table[TEXT].map(lambda text: fingerprint(re.sub(r"\W+", "", text))).duplicated()
    for name in table.index[is_copy]:
        folder.pass_over(name, "a copy of another document")
    table = table[~is_copy]
    for note in folder.notes:
        warn(note)
    if len(table) < (fewest := len(SPLITS) * FEWEST_GROUPS) and (unlabelled or not names):
        raise WhichNewerError(
            f"{len(table) or 'None'} of the {len(names):,} documents read in {folder.path} have a "
            f"{column or 'date'}, and a run needs {fewest}."
            + f" Without one: {listed(unlabelled)}." * bool(unlabelled)
            + f" {_ADVICE}" * bool(unlabelled and not column)
        )
    if not column:
        origins = Counter((offered.loc[table.index] != "").idxmax(axis=1))
        warn(
            f"Dated {len(table):,} documents: "
            + ", ".join(f"{count:,} from {where}" for where, count in origins.most_common())
            + "."
        )
    if unlabelled:
        warn(f"No {column or 'date'} was found for {len(unlabelled):,}: {listed(unlabelled, 10)}.")
    return table, unlabelled


def _catalogue(folder: Folder) -> Path | None:
    """A table beside the documents that gives their dates, as an archive's export has."""
    for path in folder.tables:
        with suppress(WhichNewerError):
            if find_column(read_table(path, _FILE_COLUMNS, 10**6), DATE_COLUMNS):
                return path
    return None


def _by_file(metadata: Path | Frame, names: list[str], warn: Warn) -> pd.DataFrame:
    """A `file` cell may differ in letter case, and lack its folder or its suffix."""

    def key(cell: str) -> str:
        return unicodedata.normalize("NFC", cell.strip().replace("\\", "/")).casefold()

    spellings: dict[str, set[str]] = {}
    for name in names:
        path = PurePosixPath(key(name))
        for spelling in (str(path), str(path.with_suffix("")), path.name, path.stem):
            spellings.setdefault(spelling, set()).add(name)

    def file_of(cell: str) -> str:
        found = spellings.get(key(cell)) or spellings.get(PurePosixPath(key(cell)).name, set())
        if len(found) > 1:
            raise WhichNewerError(f"'{cell}' in {metadata} could be {' or '.join(sorted(found))}.")
        return min(found, default="")

    table = pd.concat(open_table(metadata, _FILE_COLUMNS).chunks())
    cells = table[column_named(table, _FILE_COLUMNS)]
    table = table.set_axis(cells.map(file_of).tolist())
    if len(absent := cells[table.index == ""]):
        rows = "1 row of {} names" if len(absent) == 1 else f"{len(absent):,} rows of {{}} name"
        warn(f"{rows.format(metadata)} no document, such as '{absent.iloc[0]}'.")
    table = table[table.index != ""]
    if len(twice := table.index[table.index.duplicated()]):
        raise WhichNewerError(f"{metadata} has more than one row for {twice[0]}.")
    return table
