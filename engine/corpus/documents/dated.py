"""Turn a folder of documents into a table to train on, with a row for each one that has a date."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import pandas as pd

from ...errors import WhichNewerError
from ...storage import Report
from ...tables.frames import Frame, open_table
from ...tables.inputs import DATE_COLUMNS as DATE_COLUMNS
from ...tables.inputs import FILE_COLUMNS
from ...tables.reading import (
    TEXT_COLUMNS,
    Table,
    TooLarge,
    column_named,
    find_column,
    header_names,
    read_table,
)
from ...tables.rows import name_key
from ..splits import FEWEST_DOCUMENTS
from ..text import fingerprint
from .folder import A_TABLE, Folder, listed, spelt
from .formats import FORMATS
from .name_dates import dates_in_names, says_undated

TEXT, LABEL, ORIGIN = "the document's text", "the document's label", "the label's origin"
FROM_HEADER, FROM_NAME = "front matter or a TEI header", "file and folder names"
_FEWEST_BESIDE_TABLES = 10
_ADVICE = (
    "Name the files like '1863-11-19 Gettysburg.txt' or 'ides 44 BC.txt', or give --metadata: a "
    "table with the columns file and date."
)
_NO_CATALOGUE = "a table gives dates only from the top of the folder, with columns file and date"
_READ = f"The formats that are read are {FORMATS}."
Warn = Callable[[str], None]


def is_of_documents(folder: Folder) -> bool:
    """Tell a folder of documents from a folder of tables, which may have a few notes in it."""
    count = len(folder.names)
    if not folder.tables or count >= max(len(folder.tables), _FEWEST_BESIDE_TABLES):
        return True
    return count >= FEWEST_DOCUMENTS and not any(map(_has_texts, folder.tables))


def _has_texts(path: Path) -> bool:
    try:
        Table(path, TEXT_COLUMNS, most_rows=1)
    except TooLarge:  # so it has the column, and rows too
        return True
    except WhichNewerError:
        return False
    return True


def survey(
    folder: Folder, metadata: Path | Frame | None, column: str | None, warn: Warn, progress: Report
) -> pd.DataFrame:
    """Read a folder into a table with a row for each document, by its name.

    The columns are TEXT, LABEL, ORIGIN and those of the metadata. The label is in the metadata's
    `column`, or else it is a date. LABEL and ORIGIN are empty for a document that has none.
    """
    documents = dict(folder.read(progress))
    names, metadata = list(documents), metadata or _catalogue(folder)
    table = pd.DataFrame({TEXT: [each.text for each in documents.values()]}, names, dtype=str)
    if metadata:
        if isinstance(metadata, Path):
            folder.take(metadata)
        table = table.join(_by_file(metadata, names, warn)).fillna("")
    if column:
        column = column_named(table, [column], " Columns come from --metadata.")
    origins = {}
    if found := column or find_column(table, DATE_COLUMNS):
        origins[spelt(Path(str(metadata)).name)] = table[found].str.strip().tolist()
    if not column:
        origins[FROM_HEADER] = [each.date for each in documents.values()]
        origins[FROM_NAME] = [  # a teiCorpus's name says nothing of any one text in it
            "" if each.part else date
            for each, date in zip(documents.values(), dates_in_names(names), strict=True)
        ]
    table[LABEL], table[ORIGIN] = "", ""
    for origin, labels in origins.items():
        offered = pd.Series(labels, names, str)
        is_taken = (table[LABEL] == "") & (offered != "")
        table.loc[is_taken, LABEL], table.loc[is_taken, ORIGIN] = offered[is_taken], origin
    table.loc[table[LABEL].map(says_undated).astype(bool), [LABEL, ORIGIN]] = ""
    return table


def read_labelled(
    folder: Folder, metadata: Path | Frame | None, column: str | None, warn: Warn, progress: Report
) -> tuple[pd.DataFrame, list[str]]:
    """Give the rows of `survey` that have a label, and the names of the other documents."""
    everything = survey(folder, metadata, column, warn, progress)
    if everything.empty:
        passed = " ".join(folder.notes) or "It has no files."
        raise WhichNewerError(f"No document in {folder.path} can be read. {passed} {_READ}")
    unlabelled = everything.index[everything[LABEL] == ""].tolist()
    table = without_copies(everything.drop(unlabelled), folder)
    for note in folder.notes:
        warn(note)
    if len(table) < FEWEST_DOCUMENTS:
        raise WhichNewerError(_too_few(folder, len(table), unlabelled, column))
    if not column:
        origins = Counter(table[ORIGIN]).most_common()
        counts = ", ".join(f"{count:,} from {origin}" for origin, count in origins)
        warn(f"Dated {len(table):,} documents: {counts}.")
    if unlabelled:
        warn(f"No {column or 'date'} was found for {len(unlabelled):,}: {listed(unlabelled, 10)}.")
    return table.drop(columns=ORIGIN), unlabelled


def without_copies(table: pd.DataFrame, folder: Folder) -> pd.DataFrame:
    """Pass over each document whose words are those of one before it."""
    words = pd.Series([fingerprint(re.sub(r"\W+", "", text)) for text in table[TEXT]], table.index)
    for name in table.index[words.duplicated()]:
        folder.pass_over(name, "a copy of another document")
    return table[~words.duplicated()]


def _too_few(folder: Folder, count: int, unlabelled: list[str], column: str | None) -> str:
    """Say why a folder gave too few documents: for lack of dates, or of files that can be read."""
    sentences = [
        f"{count or 'None'} of the {count + len(unlabelled):,} documents read in {folder.path} "
        f"{'has' if count == 1 else 'have'} a {column or 'date'}, and a game needs "
        f"{FEWEST_DOCUMENTS}."
    ]
    if unlabelled:
        sentences.append(f"Without one: {listed(unlabelled)}.")
    if len(folder.passed_over) > len(unlabelled):
        passed = sorted(folder.passed_over)
        sentences.append(f"Not read at all: {listed(passed)}. {_READ}")
    elif unlabelled and not column:
        sentences.append(_ADVICE)
    return " ".join(sentences)


def _catalogue(folder: Folder) -> Path | None:
    """Find a table beside the documents that gives their dates, as an archive's export has."""
    found = list(filter(_is_a_catalogue, folder.tables))
    for other in found[1:]:
        if _entries(other) != _entries(found[0]):
            raise WhichNewerError(
                f"{found[0].name} and {other.name} in {folder.path} give different dates. Take one "
                "out of the folder, or name the right one (in a command, with --metadata)."
            )
    if not found:
        tables = [name for name, reason in folder.passed_over.items() if reason == A_TABLE]
        folder.passed_over |= dict.fromkeys(tables, _NO_CATALOGUE)
    return found[0] if found else None


def _is_a_catalogue(path: Path) -> bool:
    """Judge a table by its header alone, so that a faulty row is reported and not passed over."""
    try:
        header = header_names(path, FILE_COLUMNS)
    except WhichNewerError:
        return False
    return all(header & set(map(name_key, names)) for names in (FILE_COLUMNS, DATE_COLUMNS))


def _entries(catalogue: Path) -> set[tuple[str, ...]]:
    table = read_table(catalogue, FILE_COLUMNS)
    columns = [column_named(table, names) for names in (FILE_COLUMNS, DATE_COLUMNS)]
    return set(table[columns].itertuples(index=False, name=None))


def _by_file(metadata: Path | Frame, names: list[str], warn: Warn) -> pd.DataFrame:
    """Read the metadata, with each row under the name of its document.

    A `file` cell may differ from that name in letter case, and lack its folder or its suffix.
    """

    def key(cell: str) -> str:
        return unicodedata.normalize("NFC", cell.strip().replace("\\", "/")).casefold()

    spellings: dict[str, set[str]] = {}
    for name in names:
        path = PurePosixPath(key(name))
        ways = [str(path), path.name]
        if path.suffix.partition("#")[2]:  # one text of several, which may go by its id alone
            ways.append(path.suffix.partition("#")[2])
        else:
            ways += [str(path.with_suffix("")), path.stem]
        for spelling in ways:
            spellings.setdefault(spelling, set()).add(name)

    exact = set(names)

    def file_of(cell: str) -> str:
        if cell in exact:
            return cell
        found = spellings.get(key(cell)) or spellings.get(PurePosixPath(key(cell)).name, set())
        if len(found) > 1:
            raise WhichNewerError(f"'{cell}' in {metadata} could be {' or '.join(sorted(found))}.")
        return min(found, default="")

    table = pd.concat(open_table(metadata, FILE_COLUMNS).chunks())
    cells = table[column_named(table, FILE_COLUMNS)]
    table = table.set_axis(cells.map(file_of).tolist())
    if len(absent := cells[table.index == ""]):
        rows = "1 row of {} names" if len(absent) == 1 else f"{len(absent):,} rows of {{}} name"
        warn(f"{rows.format(metadata)} no document, such as '{absent.iloc[0]}'.")
    table = table[table.index != ""]
    if len(twice := table.index[table.index.duplicated()]):
        raise WhichNewerError(f"{metadata} has more than one row for {twice[0]}.")
    return table
