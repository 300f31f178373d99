"""Reading tables as people save them, and writing CSV that is safe in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError

TEXT_COLUMNS = ("sentences", "abstract", "text", "excerpt")

_SUFFIXES = (".parquet", ".csv", ".tsv")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
_FORMULA = re.compile(r"(?![-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?$)\s*[=+\-@]")
csv.field_size_limit(2**30)


def read_table(path: Path, known: Sequence[str]) -> pd.DataFrame:
    """Every cell as text, indexed by the file's row numbers, without the empty rows.

    In a text file, the header is the row that holds one of the `known` column names.
    """
    if not path.is_file():
        raise WhichNewerError(f"There is no file {path}.")
    try:
        if path.suffix.lower() == ".parquet":
            table = pd.read_parquet(path).astype("str").fillna("")
            table.index = pd.RangeIndex(1, len(table) + 1)
        else:
            table = _read_delimited(path.read_bytes().decode("utf-8-sig"), known)
    except UnicodeDecodeError as error:
        raise WhichNewerError(
            f'{path} is not UTF-8 text. Save it as "CSV UTF-8" or as Parquet.'
        ) from error
    except ValueError as error:
        raise WhichNewerError(f"Cannot read {path}: {error}") from error
    if table.empty:
        raise WhichNewerError(f"{path} has no rows.")
    return table


def table_files(path: Path) -> list[Path]:
    """The file itself, or a folder's tables in the order of their names."""
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
    if not files:
        raise WhichNewerError(f"{path} holds no {' or '.join(_SUFFIXES)} file.")
    return files


def find_column(table: pd.DataFrame, names: Sequence[str]) -> str | None:
    """The column with the first of `names` that the table has, in any letter case."""
    for name in names:
        matches = [column for column in table.columns if _key(column) == _key(name)]
        if len(matches) > 1:
            raise WhichNewerError(f"{len(matches)} columns are named '{name}'. Rename all but one.")
        if matches:
            return matches[0]
    return None


def require_column(table: pd.DataFrame, names: Sequence[str], advice: str = "") -> "pd.Series[str]":
    column = find_column(table, names)
    if column is None:
        raise WhichNewerError(_no_column(names, table.columns) + advice)
    return table[column]


def text_names(chosen: str | None) -> Sequence[str]:
    return [chosen] if chosen else TEXT_COLUMNS


def name_rows(rows: Iterable[object]) -> str:
    """As in "row 7" or "rows 2, 3, 5, 8, 13 and 40 more"."""
    numbers = [str(row) for row in rows]
    more = f" and {len(numbers) - 5} more" if len(numbers) > 5 else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(numbers[:5])}{more}"


def to_csv(table: pd.DataFrame) -> str:
    """CSV in which an apostrophe keeps a spreadsheet from running text as a formula."""
    safe = table.map(_as_text).rename(columns=_as_text)
    return safe.to_csv(index=False, lineterminator="\r\n")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _key(name: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(name).strip().casefold())


def _no_column(names: Sequence[str], found: Iterable[str]) -> str:
    wanted = " or ".join(f"'{name}'" for name in names)
    return f"No column is named {wanted}. The header has: {', '.join(found)[:200]}."


def _rows(text: str, separator: str, strict: bool = False) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(text: str, known: Sequence[str]) -> tuple[str, int]:
    """The separator and row number under which a known name stands in the widest row."""
    keys = {_key(name) for name in known}
    rows = [
        (separator, number, row)
        for separator in _SEPARATORS
        for number, row in enumerate(islice(_rows(text, separator), _HEADER_WITHIN), 1)
        if any(row)
    ]
    headers = [(s, number, row) for s, number, row in rows if keys & {_key(cell) for cell in row}]
    if not headers:
        raise ValueError(_no_column(known, rows[0][2]) if rows else "it is empty.")
    separator, number, row = max(headers, key=lambda h: (sum(map(bool, h[2])), len(h[2]), -h[1]))
    return (separator if len(row) > 1 else "\x1f"), number  # one column: a comma is just a comma


def _read_delimited(text: str, known: Sequence[str]) -> pd.DataFrame:
    separator, header_row = _find_header(text, known)
    rows, number = {}, 0
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            if number >= header_row and any(cell.strip() for cell in row):
                rows[number] = row
    except csv.Error as error:
        raise ValueError(f"row {number + 1} has a quotation mark out of place.") from error
    header = [name.strip() for name in rows.pop(header_row)]
    for number, row in rows.items():
        if any(cell.strip() for cell in row[len(header) :]):
            raise ValueError(
                f"row {number} has more cells than the header. "
                f"Put text that holds {separator!r} in double quotes."
            )
    cells = [(row + [""] * len(header))[: len(header)] for row in rows.values()]
    table = pd.DataFrame(cells, index=list(rows), columns=header, dtype="str")
    return table.loc[:, (table.columns != "") | (table != "").any().to_numpy()]
