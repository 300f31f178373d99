"""Date and compare the rows of a file, a part at a time, and each distinct text once."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ..run.loading import BLEND, Run
from ..storage import Report, database, remembered, silent
from ..tables.outputs import TABLES, check_file
from ..tables.reading import Table, column_named, find_column, name_rows, text_names
from ..tables.writing import output_format
from .cautions import BRIEFLY, doubt_about, in_a_cell
from .range_wording import is_open
from .texts import date_passages, pair_label, passages_of

CAUTION = "caution"
Progress = Callable[[str, int, int], None]
"""A progress callback is told the name of a stage, the steps done and the steps in all."""
_ADVICE = {
    "empty": "No text in {}: left without a result.",
    "foreign": "The models know hardly any of the words in {} (another language?): the result "
    "means little.",
    "short": "The text is too short for a good guess in {}.",
    "unusual": "The text is unlike the training data in {}: trust the result less.",
    "long": "Only the opening was read in {}. A run that is trained on documents reads them whole.",
    "strange": "None of the dated documents is much like {}: the truth may lie far outside the "
    "range.",
    "known": "The run has learnt the date of {}, or of a copy, so the guess proves nothing.",
    "edge": "The guess is at the edge of the range that the run knows in {}: the truth may lie "
    "beyond it.",
    "open": "The range has an open side in {}: the truth may lie beyond all that the run has "
    "learnt from, so the column low or high is empty.",
}


class Doubts(dict[str, list[int | str]]):
    """Doubts list the rows that each caution applies to, by its key in `_ADVICE`."""

    def __init__(self, named: Callable[[Any], str] = name_rows) -> None:
        super().__init__()
        self._named = named

    def add(self, kinds: "pd.Series[str]", dates: pd.DataFrame | None = None) -> None:
        """Note the rows' cautions and, given their `dates`, the rows with an open range."""
        applying = {kind: (kinds == kind).tolist() for kind in BRIEFLY}
        if dates is not None:
            applying["open"] = [is_open(*row) for row in dates[[BLEND, "low", "high"]].to_numpy()]
        for kind, applies in applying.items():
            if rows := kinds.index[applies].unique().tolist():
                self.setdefault(kind, []).extend(rows)

    def in_words(self) -> list[str]:
        return [
            said.format(self._named(self[kind])) for kind, said in _ADVICE.items() if kind in self
        ]


def date_file(
    run: Run,
    source: Path,
    out: Path,
    text_column: str | None = None,
    progress: Progress = silent,
    sheet: str | None = None,
    force: bool = False,
) -> list[str]:
    """Write the rows with the columns of `Run.date` and `caution`, and return notes on them."""
    output = check_file(out, "date", TABLES, [source, run.folder], force)
    table, doubts = _table(source, text_names(text_column), progress, sheet), Doubts()
    report = partial(progress, "rows")
    output.write_table(dated_chunks(run, table, text_column, doubts, report, output_format(out)))
    return table.notes + doubts.in_words()


def dated_chunks(
    run: Run,
    table: Table,
    text_column: str | None,
    doubts: Doubts,
    report: Report,
    to_write: str,
) -> Iterator[pd.DataFrame]:
    column = column_named(table, text_names(text_column), " Name the text with --text.")
    with database(None) as memory:
        for chunk, within in _chunks(table, report, to_write):
            dates, kinds = _dates(run, chunk[column], memory, within)
            doubts.add(kinds, dates)
            added = dates.round(run.scale.digits + 2)
            added[CAUTION] = cautions_in_words(run, kinds, dates)
            kept = chunk.rename(columns={name: f"{name}_input" for name in added.columns})
            yield pd.concat([kept, added], axis=1)


def cautions_in_words(run: Run, kinds: "pd.Series[str]", dates: pd.DataFrame) -> list[str]:
    rows = zip(kinds, dates[[BLEND, "low", "high"]].to_dict("records"), strict=True)
    return [in_a_cell(run, kind, row) for kind, row in rows]


def compare_file(
    run: Run,
    source: Path,
    out: Path,
    with_probability: bool = False,
    progress: Progress = silent,
    sheet: str | None = None,
    force: bool = False,
) -> list[str]:
    """Write `ID,label` for each pair, and return notes for the user.

    Without an ID column, the rows count from 0.
    """
    names = ["first_sentence", "second_sentence"]
    output = check_file(out, "compare", TABLES, [source, run.folder], force)
    table, doubts = _table(source, names, progress, sheet), Doubts()
    sides, id_column = [column_named(table, [name]) for name in names], find_column(table, ["ID"])

    def answers(memory: sqlite3.Connection) -> Iterator[pd.DataFrame]:
        done = 0
        for chunk, within in _chunks(table, partial(progress, "rows")):
            both, kinds = _dates(run, pd.concat([chunk[side] for side in sides]), memory, within)
            doubts.add(kinds.loc[chunk.index])
            chances = run.odds.probability(*both[BLEND].to_numpy().reshape(2, -1))
            result = pd.DataFrame(index=chunk.index).assign(
                ID=chunk[id_column] if id_column else range(done, done + len(chunk)),
                label=pd.array([pair_label(chance) for chance in chances], "Int64"),
            )
            done += len(chunk)
            yield result.assign(probability=chances.round(4)) if with_probability else result

    with database(None) as memory:
        output.write_table(answers(memory))
    return table.notes + doubts.in_words()


def _table(source: Path, names: Sequence[str], progress: Progress, sheet: str | None) -> Table:
    return Table(source, names, sheet=sheet, report=partial(progress, "reading, %"))


def _chunks(
    table: Table, report: Report, to_write: str = ""
) -> Iterator[tuple[pd.DataFrame, Report]]:
    """Give each chunk, with a Report that turns progress within it into rows of the whole."""
    start = 0
    for chunk in table.typed_chunks(to_write):

        def within(done: int, total: int, start: int = start, rows: int = len(chunk)) -> None:
            report(start + (rows * done // total if total else rows), table.length)

        yield chunk, within
        start += len(chunk)


def _dates(
    run: Run, texts: "pd.Series[str]", memory: sqlite3.Connection, report: Report
) -> tuple[pd.DataFrame, "pd.Series[str]"]:
    """Give the columns of `Run.date`, and what casts doubt on each row."""
    kinds = ["", *BRIEFLY]

    def date(new: list[str]) -> object:
        cut = [passages_of(run, text) for text in new]
        dates = date_passages(run, cut)
        rows = zip(new, cut, dates.to_dict("records"), strict=True)
        doubts = [kinds.index(doubt_about(run, *row)) for row in rows]
        return dates[run.columns].assign(**{CAUTION: doubts}).to_numpy(float)

    rows = remembered(date, texts.astype("str").fillna("").tolist(), memory, report)
    dates = pd.DataFrame(rows[:, :-1], texts.index, run.columns)
    return dates, pd.Series([kinds[int(kind)] for kind in rows[:, -1]], texts.index, "str")
