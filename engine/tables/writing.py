"""Writing tables in which text stays text, whatever a spreadsheet would make of it."""

import gzip
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import WhichNewerError
from ..storage import replacing_file

_FORMULA = re.compile(r"(?![-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?$)\s*[=+\-@]")
_TEXT_FORMATS = (".csv", ".tsv", ".jsonl", ".ndjson", ".txt", "")
_SHEET_ROWS, _SHEET_CHARACTERS = 2**20, 2**15 - 1


def to_csv(table: pd.DataFrame, header: bool = True, separator: str = ",") -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    safe = table.map(_as_text).rename(columns=_as_text)
    return safe.to_csv(sep=separator, header=header, index=False, lineterminator="\r\n")


def check_output(out: Path, *sources: Path) -> None:
    if out.is_dir():
        raise WhichNewerError(f"{out} is a folder. Give -o a file name.")
    if out.exists() and any(source.exists() and out.samefile(source) for source in sources):
        raise WhichNewerError(f"Writing to {out} would overwrite the input. Give -o another name.")


def output_format(out: Path) -> str:
    """The suffix that decides it: ".tsv" for dated.tsv.gz."""
    suffix = Path(out.name.lower().removesuffix(".gz")).suffix
    if suffix not in _TEXT_FORMATS and out.suffix.lower() not in (".parquet", ".xlsx"):
        raise WhichNewerError(
            f"Cannot write {out.name}. End its name in .xlsx, .parquet, .csv, .tsv or .jsonl; "
            "the last three may add .gz."
        )
    return suffix


def write_table(chunks: Iterable[pd.DataFrame], out: Path) -> None:
    """All or nothing, in the format of the name's suffix; without one, as CSV."""
    suffix, opener = output_format(out), gzip.open if out.suffix.lower() == ".gz" else open
    with replacing_file(out) as draft:
        if suffix in (".parquet", ".xlsx"):
            (_parquet if suffix == ".parquet" else _workbook)(chunks, draft)
            return
        with opener(draft, "wt", encoding="utf-8", newline="") as file:
            for number, chunk in enumerate(chunks):
                if suffix in (".jsonl", ".ndjson"):
                    file.write(chunk.to_json(orient="records", lines=True, force_ascii=False))
                else:
                    file.write(to_csv(chunk, number == 0, "\t" if suffix == ".tsv" else ","))


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _parquet(chunks: Iterable[pd.DataFrame], path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = (
        pa.Table.from_pandas(chunk, preserve_index=False).replace_schema_metadata()
        for chunk in chunks
    )
    first = next(tables)
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _workbook(chunks: Iterable[pd.DataFrame], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book, count = Workbook(write_only=True), 0
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        if len(value) > _SHEET_CHARACTERS or count > _SHEET_ROWS:
            raise WhichNewerError(
                f"A sheet takes {_SHEET_ROWS:,} rows, and {_SHEET_CHARACTERS:,} characters a cell; "
                f"row {count:,} is past that. Write a .csv file."
            )
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        return text

    try:
        for chunk in chunks:
            for row in [chunk.columns.tolist()] * (not count) + chunk.to_numpy(object).tolist():
                count += 1
                sheet.append([cell(value) for value in row])
    finally:
        book.save(path)  # also closes the sheet's temporary file
