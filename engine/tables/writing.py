"""Write tables in which text stays text, whatever a spreadsheet would make of it."""

import codecs
import gzip
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, cast

import pandas as pd

from ..errors import WhichNewerError
from ..storage import replacing_stream
from .content import Dialect

_FORMULA = re.compile(r"(?![-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?$)\s*[=+\-@]")
_JSON = (".json", ".jsonl", ".ndjson")
_SHEET_ROWS, _SHEET_CHARACTERS = 2**20, 2**15 - 1


def to_csv(
    table: pd.DataFrame, header: bool = True, separator: str = ",", exact: Collection[str] = ()
) -> str:
    """Write CSV. Outside `exact` columns, an apostrophe keeps text from running as a formula.

    Spreadsheets that separate with semicolons take a comma for the decimal mark.
    """
    safe = table.map(_as_text).assign(**{name: table[name] for name in exact})
    safe = safe.rename(columns=_as_text)
    mark = "," if separator == ";" else "."
    return safe.to_csv(
        sep=separator, decimal=mark, header=header, index=False, lineterminator="\r\n"
    )


def output_format(out: Path) -> str:
    """Give the suffix that decides an output's format, such as ".tsv" for dated.tsv.gz."""
    return Path(out.name.lower().removesuffix(".gz")).suffix


def write_table(
    chunks: Iterable[pd.DataFrame],
    out: Path,
    like: Dialect | None = None,
    exact: Collection[str] = (),
) -> None:
    """Write a whole table or nothing. The name's suffix gives the format, which is CSV by default.

    A CSV file is UTF-8 with commas, unless it is to be `like` another. For `exact`, see `to_csv`.
    """
    suffix = output_format(out)
    if suffix in (".parquet", *_JSON):
        chunks = map(with_distinct_names, chunks)
    with replacing_stream(out) as stream, ExitStack() as stack:
        if suffix in (".parquet", ".xlsx"):
            (_parquet if suffix == ".parquet" else _workbook)(chunks, stream)
            return
        if out.suffix.lower() == ".gz":
            stream = stack.enter_context(cast("IO[bytes]", gzip.GzipFile("", "wb", fileobj=stream)))
        if suffix in _JSON:
            stream.writelines(part.encode() for part in _json(chunks, suffix == ".json"))
            return
        separator, codec = like or Dialect()
        separator = "\t" if suffix == ".tsv" else separator
        parts = (to_csv(chunk, n == 0, separator, exact) for n, chunk in enumerate(chunks))
        stream.writelines(codecs.iterencode(parts, codec))


def with_distinct_names(table: pd.DataFrame) -> pd.DataFrame:
    """Rename columns that share a name: a second `note` becomes `note_2`."""
    names: list[str] = []
    for name in table.columns:
        others = (f"{name}_{number}" for number in count(2))
        taken = {*names, *table.columns}
        names.append(next(n for n in others if n not in taken) if name in names else name)
    return table.set_axis(names, axis=1)


def _json(chunks: Iterable[pd.DataFrame], as_array: bool) -> Iterator[str]:
    """Write records as JSON. pandas' own writer would cut numbers to 15 decimals at best."""
    records = (
        json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        for chunk in chunks
        for record in chunk.astype(object).where(chunk.notna(), None).to_dict("records")
    )
    if not as_array:
        yield from (f"{record}\n" for record in records)
        return
    yield "["
    for number, record in enumerate(records):
        yield f",{record}" if number else record
    yield "]\n"


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _parquet(chunks: Iterable[pd.DataFrame], stream: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = (
        pa.Table.from_pandas(chunk, preserve_index=False).replace_schema_metadata()
        for chunk in chunks
    )
    first = next(tables)
    with pq.ParquetWriter(stream, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)


def _workbook(chunks: Iterable[pd.DataFrame], stream: IO[bytes]) -> None:
    """Write an .xlsx file in which every text is marked as text, and so is never a formula."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book, rows = Workbook(write_only=True), 0
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        if len(value) > _SHEET_CHARACTERS or rows > _SHEET_ROWS:
            raise WhichNewerError(
                f"A sheet takes {_SHEET_ROWS:,} rows, and {_SHEET_CHARACTERS:,} characters a cell; "
                f"row {rows:,} is past that. Write a .csv file."
            )
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        text.data_type = "s"
        return text

    try:
        for chunk in chunks:
            header = [] if rows else [chunk.columns.tolist()]
            for row in header + chunk.to_numpy(object).tolist():
                rows += 1
                sheet.append([cell(value) for value in row])
    finally:
        book.save(content := io.BytesIO())  # also closes the sheet's temporary file
    stream.write(content.getbuffer())  # on a full disk, openpyxl would leave its archive open
