"""Dating and comparing the rows of a file."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from .corpus.tables import find_column, read_table, require_column, text_names, to_csv
from .errors import WhichNewerError
from .files import replacing_file
from .runs import BLEND, Run, pair_label

_REPORTED_CHUNK = 100


def date_file(run: Run, source: Path, out: Path, text_column: str | None = None) -> pd.Index:
    """Write the rows with the columns of `Run.date` added. Returns the rows without text."""
    table = read_table(source, text_names(text_column))
    texts = require_column(table, text_names(text_column), " Name the text with --text.")
    _check_output(source, out)
    dated = date_table(run, table, texts)
    _write(dated, out)
    return dated.index[dated[BLEND].isna()]


def date_table(
    run: Run,
    table: pd.DataFrame,
    texts: "pd.Series[str]",
    report: Callable[[int, int], None] | None = None,
) -> pd.DataFrame:
    """The table with the columns of `Run.date` added. Each distinct text is dated once."""
    distinct, parts = texts.unique().tolist(), []
    size = _REPORTED_CHUNK if report else len(distinct)
    for start in range(0, len(distinct), size):
        if report:
            report(start, len(distinct))
        parts.append(run.date(distinct[start : start + size]))
    dates = pd.concat(parts).set_axis(distinct).reindex(texts).round(3).set_axis(table.index)
    kept = table.rename(columns={name: f"{name}_input" for name in dates.columns})
    return pd.concat([kept, dates], axis=1)


def compare_file(run: Run, source: Path, out: Path, with_probability: bool = False) -> pd.Index:
    """Write `ID,label`; without an ID column, rows count from 0. Returns the rows without text."""
    names = ["first_sentence", "second_sentence"]
    table = read_table(source, names)
    first, second = (require_column(table, [name]).tolist() for name in names)
    id_column = find_column(table, ["ID"])
    _check_output(source, out)
    chances = pd.Series(run.probability(first, second), table.index)
    labels = chances.map(lambda chance: {0: "0", 1: "1", None: ""}[pair_label(chance)])
    result = pd.DataFrame(
        {"ID": table[id_column] if id_column else range(len(table)), "label": labels}
    )
    _write(result.assign(probability=chances.round(4)) if with_probability else result, out)
    return table.index[chances.isna()]


def _check_output(source: Path, out: Path) -> None:
    if out.is_dir():
        raise WhichNewerError(f"{out} is a folder. Give -o a file name.")
    if out.exists() and out.samefile(source):
        raise WhichNewerError(f"Writing to {out} would overwrite the input. Give -o another name.")


def _write(table: pd.DataFrame, out: Path) -> None:
    with replacing_file(out) as draft:
        draft.write_text(to_csv(table), "utf-8", newline="")
