"""Which columns of a table are ids and models, and what is wrong with them."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ...errors import WhichNewerError
from ...evaluation.intervals import Floats
from ...run.guesses import Warn, as_numbers, check_finite
from ...tables.labels import read_labels
from ...tables.reading import Table, column_named, name_rows

RESERVED = frozenset(
    """id target split group text date exact_day year_only categories category field keywords
    fingerprint opening known_to caption link blend stack low high you rounds""".split()
)
"""What a run calls its own columns, and so no model."""
_BOOKKEEPING = re.compile(r"(?i)(?:k|cv)?[ _]?fold(?:[ _]?id)?|index|row|unnamed.*|.*[ _]id|")
_SAMPLE = 200


def read_whole(path: Path, known: str, sheet: str | None, warn: Warn) -> pd.DataFrame:
    table = Table(path, [known], sheet=sheet)
    for note in table.notes:
        warn(note)
    return pd.concat(table.chunks())


def likely_models(table: pd.DataFrame, taken: Collection[str], is_date: bool = False) -> list[str]:
    """The columns that hold mostly numbers, but for row numbers, folds and ids."""

    def holds_guesses(cells: "pd.Series[str]") -> bool:
        filled = cells[cells.str.strip() != ""].head(_SAMPLE)
        looks_numeric = filled.str.fullmatch(r"(?i)[-+−$€£%\d\s.,e'’]+|[-+]?inf\w*|nan?")
        looks_dated = filled.str.fullmatch(r"\d{4}-\d\d-\d\d.*") & is_date
        return filled.empty or (looks_numeric | looks_dated).mean() > 0.5

    return [
        str(name)
        for name, cells in table.items()
        if name not in taken and not _BOOKKEEPING.fullmatch(str(name)) and holds_guesses(cells)
    ]


def read_guesses(table: pd.DataFrame, name: str, file: str, is_date: bool) -> "pd.Series[float]":
    """A model of dates may give fractional years, or days."""
    cells = table[column_named(table, [name])]
    numbers = as_numbers(cells)
    if is_date and numbers.isna().all():
        numbers = read_labels(cells, True)["target"]
    check_finite(numbers, cells, file)
    return numbers


def read_ids(cells: "pd.Series[str]", file: str) -> "pd.Series[str]":
    ids = cells.str.strip()
    if (missing := ids == "").any():
        raise WhichNewerError(f"In {file}, the id is missing in {name_rows(ids.index[missing])}.")
    if len(repeated := ids[ids.duplicated()]):
        raise WhichNewerError(
            f"In {file}, ids are repeated: {listed(repeated.unique().tolist())}, in "
            f"{name_rows(repeated.index)}. Give each row its own."
        )
    return ids


def usable(
    guesses: pd.DataFrame, truth: Floats, file: str, is_chosen: bool, warn: Warn
) -> list[str]:
    """A column that cannot be a model is left out, or refused if it was asked for by name."""
    faults = {
        str(name): f"the column '{name}' {fault}"
        for name, column in guesses.items()
        if (fault := _fault(column.to_numpy(), truth))
    }
    message = f"In {file}, {', and '.join(faults.values())}."
    if faults and (is_chosen or len(faults) == guesses.shape[1]):
        raise WhichNewerError(f"{message} That is no model to judge.")
    if faults:
        warn(f"{message} Left out.")
    return [name for name in guesses.columns if name not in faults]


def listed(names: Sequence[str]) -> str:
    """As in "'a', 'b', 'c', 'd', 'e' and 40 more"."""
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(f"'{name[:60]}'" for name in names[:5]) + more


def _fault(guesses: Floats, truth: Floats) -> str | None:
    if not np.ptp(guesses):
        return f"is constant, always {guesses[0]:g}"
    if abs(np.corrcoef(guesses, truth)[0, 1]) > 1 - 1e-7:
        is_copy = np.abs(guesses - truth).max() < truth.std() / 100
        return "is the truth itself" + ("" if is_copy else ", on another scale")
    return None
