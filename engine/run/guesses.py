"""Tables of outside models' guesses: reading their columns, and blending them."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.blending import blend as weighted_mean
from ..storage import silent
from ..tables.content import suffix
from ..tables.labels import read_numbers
from ..tables.outputs import TABLES, check_file
from ..tables.reading import Table, column_named, find_column, name_rows
from ..tables.writing import output_format, write_table
from .blend_file import Blend, read_blend
from .reading import BLEND

Warn = Callable[[str], None]
_BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")
_ROLE = re.compile(r"oof|cv|val|valid|train|test|sub|submission|preds?|predictions?|predicted")
"""Words of a column's name that say which rows it is for, and not which model."""
_ROWS_FOR_A_SPREAD, _LIKE_SPREAD = 30, 1.5


def as_numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """NaN where a cell holds none. What programs write is read a hundred times as fast."""
    try:
        return cells.astype(np.float64)
    except ValueError:
        return read_numbers(cells)


def check_finite(numbers: "pd.Series[float]", cells: "pd.Series[str]", file: str) -> None:
    """Name the rows of a column that hold a blank, an infinity or something else."""
    bad = cells[~np.isfinite(numbers.to_numpy())].str.strip()
    if bad.empty:
        return
    is_blank = bad.str.lower().isin(_BLANK)
    is_infinite = bad.str.contains("(?i)^[-+−]?(?:inf|∞)") | np.isinf(numbers[bad.index])
    other = bad[~is_blank & ~is_infinite]
    faults = {"is blank": bad[is_blank], "is infinite": bad[is_infinite]}
    if len(other):
        faults[f"holds no number ('{other.iloc[0][:40]}')"] = other
    causes = [f"{fault} in {name_rows(rows.index)}" for fault, rows in faults.items() if len(rows)]
    raise WhichNewerError(f"In {file}, the column '{cells.name}' {', and '.join(causes)}.")


def blend_table(
    table: Path | str,
    blend: Blend | Path | str,
    out: Path | str,
    warn: Warn = silent,
    sheet: str | None = None,
    submission: str | None = None,
) -> None:
    """Write the table's rows, plus a column `blend`. `blend` may be the path of a blend.json.

    `submission` is a header to write instead, as in "Id,SalePrice": columns to keep, and last a
    name for the blend.
    """
    source, out = Path(table), Path(out)
    check_file(out, TABLES, [source, None if isinstance(blend, Blend) else blend])
    chosen = blend if isinstance(blend, Blend) else read_blend(blend)
    try:
        rows = Table(source, [name for name, w in chosen.weights.items() if w], sheet=sheet)
    except WhichNewerError:  # no model goes by its own name; any other fault comes again
        rows = Table(source, (), sheet=sheet)
    for note in rows.notes:
        warn(note)
    kept, title = _submission(rows, submission) if submission is not None else ({}, BLEND)
    mixed = _mixed(rows, chosen, warn)

    is_typed = output_format(out) == suffix(source) and suffix(source) in (".parquet", ".xlsx")

    def chunks() -> Iterator[pd.DataFrame]:
        for chunk in rows.typed_chunks() if is_typed else rows.chunks():
            if kept:
                chunk = pd.DataFrame({name: chunk[column] for name, column in kept.items()})
            else:
                chunk = chunk.rename(columns={BLEND: f"{BLEND}_input"})
            chunk[title] = mixed
            yield chunk

    write_table(chunks(), out)


def _submission(table: Table, header: str) -> tuple[dict[str, str], str]:
    """The table's column for each name that is kept, and the blend's name."""
    *kept, title = names = [name.strip() for name in header.split(",")]
    if not kept or not all(names) or len({name.casefold() for name in names}) < len(names):
        raise WhichNewerError(
            "Write a submission's header like Id,SalePrice: the columns to keep, and last a name "
            "for the blend, each once."
        )
    return {name: column_named(table, [name]) for name in kept}, title


def _columns(table: Table, blend: Blend, warn: Warn) -> dict[str, str]:
    """Each weighted model's column: of its name, or else the only one that differs in role."""
    named = {name: find_column(table, [name]) for name, w in blend.weights.items() if w}
    columns = {}
    for name, column in named.items():
        stem = _stem(name)
        alike = [each for each in table.columns if _stem(each) == stem]
        is_alone = stem and sum(_stem(model) == stem for model in blend.weights) == 1
        if column is None and is_alone and len(alike) == 1:
            column = alike[0]
            warn(f"Took the column '{column}' for the model '{name}'.")
        columns[name] = column or column_named(table, [name], " The blend gives it weight.")
    return columns


def _stem(name: str) -> list[str]:
    return [word for word in re.findall(r"[^\s_-]+", name.casefold()) if not _ROLE.fullmatch(word)]


def _mixed(table: Table, blend: Blend, warn: Warn) -> "pd.Series[float]":
    columns = _columns(table, blend, warn)
    cells = pd.concat(chunk[list(dict.fromkeys(columns.values()))] for chunk in table.chunks())
    guesses = {name: as_numbers(cells[column]) for name, column in columns.items()}
    for name, column in columns.items():
        check_finite(guesses[name], cells[column], table.path.name)
        if line := blend.rescaled.get(name):
            spread = guesses[name].std()
            is_alike = line.spread / _LIKE_SPREAD <= spread <= line.spread * _LIKE_SPREAD
            if len(cells) >= _ROWS_FOR_A_SPREAD and not is_alike:
                warn(
                    f"'{column}' was rescaled from a standard deviation of {line.spread:.3g}, and "
                    f"here it has {spread:.3g}. If it holds ranks, divide them by the number of "
                    "rows, in both tables."
                )
            guesses[name] = pd.Series(
                line.apply(np.asarray(guesses[name], np.float64)), cells.index
            )
    return pd.Series(weighted_mean(pd.DataFrame(guesses), blend.weights), cells.index)
