"""Tables of outside models' guesses: reading their columns, and blending them."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.blending import blend as weighted_mean
from ..storage import silent
from ..tables.formats import suffix
from ..tables.labels import read_numbers
from ..tables.reading import Table, column_named, name_rows
from ..tables.writing import check_output, output_format, write_table
from .blend_file import Blend, read_blend
from .reading import BLEND

Warn = Callable[[str], None]
_BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")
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
) -> None:
    """Write the table's rows, plus a column `blend`. `blend` may be the path of a blend.json."""
    source, out = Path(table), Path(out)
    check_output(out, source, *([] if isinstance(blend, Blend) else [Path(blend)]))
    chosen = blend if isinstance(blend, Blend) else read_blend(blend)
    rows = Table(source, [name for name, weight in chosen.weights.items() if weight], sheet=sheet)
    for note in rows.notes:
        warn(note)
    mixed = _mixed(rows, chosen, warn)

    is_typed = output_format(out) == suffix(source) and suffix(source) in (".parquet", ".xlsx")

    def chunks() -> Iterator[pd.DataFrame]:
        for chunk in rows.typed_chunks() if is_typed else rows.chunks():
            yield chunk.rename(columns={BLEND: f"{BLEND}_input"}).assign(**{BLEND: mixed})

    write_table(chunks(), out)


def _mixed(table: Table, blend: Blend, warn: Warn) -> "pd.Series[float]":
    names = [name for name, weight in blend.weights.items() if weight]
    columns = {name: column_named(table, [name], " The blend gives it weight.") for name in names}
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
