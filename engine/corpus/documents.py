"""A folder of .txt and .md documents as a table, with a row for each."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path, PurePosixPath

import pandas as pd

from ..errors import WhichNewerError
from ..tables import formats
from ..tables.reading import column_named, read_table, reading

TEXT, DATE_IN_NAME = "the document's text", "the date in its name"
_SUFFIXES = (".txt", ".md")
_NOT_DOCUMENTS = re.compile(r"(?:^|/)(?:[.~_]|(?:readme|licen[cs]e)\.\w+$)", re.IGNORECASE)
_FEWEST_BESIDE_TABLES = 10
_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MONTH += r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_YEAR = r"(?:1\d|20)\d\d"
_DATES = [
    re.compile(rf"(?<!\d)(?:{pattern})(?!\d)", re.IGNORECASE)
    for pattern in (
        rf"({_YEAR}|0\d\d\d)[-_. ]?(0[1-9]|1[0-2])[-_. ]?(0[1-9]|[12]\d|3[01])",
        rf"(\d\d?)[-_. ]*({_MONTH})[-_. ]*({_YEAR})",
        rf"({_MONTH})[-_. ]*(\d\d?)[-_., ]+({_YEAR})",
        r"(\d{1,4})[-_ ]?(B\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?)(?![a-z])",
        r"(?<![a-z])(A\.?D\.?)[-_ ]?(\d{1,4})",
        rf"({_YEAR})",
    )
]
_LIFESPAN = re.compile(r"\(\d{3,4} ?[-–] ?\d{3,4}\)")
_EARLY_YEAR = re.compile(r"(?<!\d)0?([1-9]\d\d)(?!\d)")


def document_files(path: Path, has_metadata: bool) -> list[Path]:
    """None where the folder is one of tables, with a few notes beside them."""
    inside = sorted(path.rglob("*")) if path.is_dir() else []
    inside = [f for f in inside if not _NOT_DOCUMENTS.search(f.relative_to(path).as_posix())]
    documents = [file for file in inside if file.suffix.lower() in _SUFFIXES and file.is_file()]
    tables = sum(
        file.name.lower().removesuffix(".gz").endswith(formats.SUFFIXES) for file in inside
    )
    if has_metadata and not documents:
        raise WhichNewerError(f"--metadata is for a folder of .txt or .md files; {path} is none.")
    is_of_tables = tables and len(documents) < max(tables, _FEWEST_BESIDE_TABLES)
    return [] if is_of_tables and not has_metadata else documents


def read_documents(
    folder: Path, files: list[Path], metadata: Path | None, warn: Callable[[str], None]
) -> pd.DataFrame:
    """Columns: TEXT, DATE_IN_NAME and the metadata's. The index has the files' names."""
    names = [file.relative_to(folder).as_posix() for file in files]
    table = pd.DataFrame({TEXT: map(_text, files), DATE_IN_NAME: dates_in_names(names)}, names)
    if others := [
        f.name for f in folder.iterdir() if f.suffix.lower() in (".pdf", ".docx", ".doc")
    ]:
        warn(f"Left out {len(others):,} files such as {min(others)}: save them as .txt.")
    if metadata is None:
        undated = table[DATE_IN_NAME] == ""
        advice = (
            f"No single date is in names such as '{undated.idxmax()}'. Name the files like "
            "'1863-11-19 Gettysburg.txt' or 'ides 44 BC.txt', or give --metadata: a table with the "
            "columns file and date."
        )
        if undated.mean() > 0.5:
            raise WhichNewerError(advice)
        if undated.any():
            warn(advice)
        return table
    return table.join(_by_file(metadata, names, warn)).fillna("")


def dates_in_names(names: list[str]) -> list[str]:
    """Empty where a name has no date, or two. A folder's name counts if the file's has none.

    Three digits are a year only if every name then has one: they may well be a serial number.
    """

    def find(name: str, patterns: list[re.Pattern[str]]) -> str:
        for part in reversed(PurePosixPath(name).with_suffix("").parts):
            for pattern in patterns:
                if found := {match.groups() for match in pattern.finditer(_LIFESPAN.sub("", part))}:
                    pieces = found.pop()
                    return "" if found else ("-" if "".join(pieces).isdigit() else " ").join(pieces)
        return ""

    with_early = [find(name, [*_DATES, _EARLY_YEAR]) for name in names]
    return with_early if all(with_early) else [find(name, _DATES) for name in names]


def _by_file(metadata: Path, names: list[str], warn: Callable[[str], None]) -> pd.DataFrame:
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

    known = ["file", "filename", "file name"]
    table = read_table(metadata, known)
    cells = table[column_named(table, known)]
    table = table.set_axis(cells.map(file_of).tolist())
    if len(absent := cells[table.index == ""]):
        warn(f"{len(absent):,} rows of {metadata} name no document, such as '{absent.iloc[0]}'.")
    table = table[table.index != ""]
    if len(twice := table.index[table.index.duplicated()]):
        raise WhichNewerError(f"{metadata} has more than one row for {twice[0]}.")
    return table


def _text(file: Path) -> str:
    with reading(file):
        text = formats.read_text(file)
    return _without_markdown(text) if file.suffix.lower() == ".md" else text


def _without_markdown(text: str) -> str:
    """Its paragraphs' words: no front matter, headings, code or addresses."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    blocks = MarkdownIt().use(front_matter_plugin).parse(text)
    return "\n\n".join(
        "".join(
            " " if part.type.endswith("break") else part.content
            for part in block.children or ()
            if part.type not in ("html_inline", "image")
        )
        for before, block in pairwise(blocks)
        if before.type == "paragraph_open"
    )
