"""Dating and comparing the rows of a file, a part at a time, and each distinct text once."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from ..storage import Report, database, remembered, silent
from ..tables.reading import Table, column_named, find_column, text_names
from ..tables.writing import check_output, output_format, write_table
from .reading import BLEND, Run, pair_label


def date_file(
    run: Run, source: Path, out: Path, text_column: str | None = None, report: Report = silent
) -> list[int]:
    """Write the rows with the columns of `Run.date` added. Returns the rows without text."""
    table, empty = Table(source, text_names(text_column)), list[int]()
    check_output(out, source)
    chunks = dated_chunks(run, table, text_column, report, output_format(out) == ".parquet")
    write_table(_noting(chunks, BLEND, empty), out)
    return empty


def dated_chunks(
    run: Run, table: Table, text_column: str | None, report: Report, typed: bool = False
) -> Iterator[pd.DataFrame]:
    column = column_named(table, text_names(text_column), " Name the text with --text.")
    with database(None) as memory:
        for chunk, within in _chunks(table, report, typed):
            dates = _dates(run, chunk[column], memory, within).round(run.scale.digits + 2)
            kept = chunk.rename(columns={name: f"{name}_input" for name in dates.columns})
            yield pd.concat([kept, dates], axis=1)


def compare_file(
    run: Run, source: Path, out: Path, with_probability: bool = False, report: Report = silent
) -> list[int]:
    """Write `ID,label`; without an ID column, rows count from 0. Returns the rows without text."""
    names = ["first_sentence", "second_sentence"]
    table, empty = Table(source, names), list[int]()
    sides, id_column = [column_named(table, [name]) for name in names], find_column(table, ["ID"])
    check_output(out, source)

    def answers(memory: sqlite3.Connection) -> Iterator[pd.DataFrame]:
        done = 0
        for chunk, within in _chunks(table, report):
            both = _dates(run, pd.concat([chunk[side] for side in sides]), memory, within)
            chances = run.odds.probability(*both[BLEND].to_numpy().reshape(2, -1))
            result = pd.DataFrame(index=chunk.index).assign(
                ID=chunk[id_column] if id_column else range(done, done + len(chunk)),
                label=pd.array([pair_label(chance) for chance in chances], "Int64"),
            )
            done += len(chunk)
            yield result.assign(probability=chances.round(4)) if with_probability else result

    with database(None) as memory:
        write_table(_noting(answers(memory), "label", empty), out)
    return empty


def _chunks(
    table: Table, report: Report, typed: bool = False
) -> Iterator[tuple[pd.DataFrame, Report]]:
    """Each chunk, with a Report that turns progress within it into rows of the whole."""
    start = 0
    for chunk in table.typed_chunks() if typed else table.chunks():

        def within(done: int, total: int, start: int = start, rows: int = len(chunk)) -> None:
            report(start + (rows * done // total if total else rows), table.length)

        yield chunk, within
        start += len(chunk)


def _dates(
    run: Run, texts: "pd.Series[str]", memory: sqlite3.Connection, report: Report
) -> pd.DataFrame:
    cells = texts.astype("str").fillna("").tolist()
    rows = remembered(lambda new: run.date(new).to_numpy(), cells, memory, report)
    return pd.DataFrame(rows, texts.index, run.columns)


def _noting(
    chunks: Iterator[pd.DataFrame], column: str, empty: list[int]
) -> Iterator[pd.DataFrame]:
    """Pass the chunks on, adding to `empty` the rows without a result in that column."""
    for chunk in chunks:
        empty += chunk.index[chunk[column].isna()].tolist()
        yield chunk
