"""Find the columns of a table that hold ids and guesses, and read the numbers in them."""

from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.labels import read_labels, read_numbers
from ..tables.reading import column_named, find_column, name_rows
from .names import FOLD, ID, ROW_NUMBER, model_words, says_guess, says_no

_BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")
_ROWS_TO_TELL = 200
"""A sample of this many rows is enough to tell what a column holds."""
_ROUNDING = 0.02
"""Probabilities that were rounded may miss a sum of 1 by this much."""


def id_column(
    cells: pd.DataFrame, chosen: str | None = None, others: Sequence[pd.DataFrame] = ()
) -> str | None:
    """Find the ids: in `id`, in a column such as `HouseId`, or in a first that `others` share."""
    if chosen is not None:
        return column_named(cells, [chosen]) if chosen else None
    likely = [name for name in cells.columns.drop_duplicates(keep=False) if ID.fullmatch(name)]
    first = cells.columns[0]
    if first and cells.shape[1] > 1 and any(first in each.columns for each in others):
        start = cells.iloc[:_ROWS_TO_TELL, 0].astype("str")
        if not start.str.fullmatch(r"-?\d*[.,]\d+").any():
            likely.append(first)
    return find_column(cells, ["id"]) or next((n for n in likely if cells[n].is_unique), None)


def likely_models(cells: pd.DataFrame, taken: Collection[str], is_date: bool = False) -> list[str]:
    """List the columns that hold mostly numbers, except row numbers, folds and ids."""

    def holds_guesses(column: "pd.Series[str]") -> bool:
        if column.dtype == np.float64:
            return True
        filled = column[~is_blank(column)].head(_ROWS_TO_TELL).str.strip()
        looks_numeric = filled.str.fullmatch(r"(?i)[-+−$€£%\d\s.,e'’]+|[-+]?inf\w*")
        looks_dated = filled.str.fullmatch(r"\d{4}-\d\d(?:-\d\d.*)?|\d\d?([.-])\d\d?[.-]\d{4}")
        is_guess = looks_numeric | looks_dated if is_date else looks_numeric & ~looks_dated
        return filled.empty or is_guess.sum() > (~is_guess).sum()

    def is_bookkeeping(name: str) -> bool:
        return cells.shape[1] > 1 and any(p.fullmatch(name) for p in (FOLD, ID, ROW_NUMBER))

    return [
        str(name)
        for name, column in cells.items()
        if name not in taken and not is_bookkeeping(str(name)) and holds_guesses(column)
    ]


def own_columns(cells: pd.DataFrame, taken: Collection[str], is_date: bool = False) -> list[str]:
    """List the columns of one model's file that may hold its guesses. A lone `pred` is the one."""
    names = likely_models(cells, taken, is_date)
    names = [name for name in names if not _is_cut_from_another(cells[names], name)]
    if len(plain := [name for name in names if not model_words(name) and says_guess(name)]) == 1:
        return plain
    if len(names) == 2 and adds_up_to_one(cells[names].head(_ROWS_TO_TELL).apply(as_numbers)):
        is_yes_first = says_no(names[1]) or names == ["1", "0"]
        return names[:1] if is_yes_first else names[1:]  # predict_proba gives no, then yes
    return names


def _is_cut_from_another(cells: pd.DataFrame, name: str) -> bool:
    """Tell whether a column only has the labels that a threshold makes of another's guesses.

    A file often holds both `predict` and `predict_proba`, and the probabilities are the model.
    """
    if cells.shape[1] < 2 or not cells.columns.is_unique or cells[name].nunique() != 2:
        return False
    numbers = cells.apply(as_numbers)
    is_yes = numbers[name] == numbers[name].max()
    is_parted = numbers[is_yes].min() >= numbers[~is_yes].max()
    return bool((is_parted & (numbers.nunique() > 2)).any())


def adds_up_to_one(numbers: pd.DataFrame) -> bool:
    """Tell whether each row holds the probabilities of all classes."""
    return bool(numbers.min().min() >= 0 and np.allclose(numbers.sum(axis=1), 1, atol=_ROUNDING))


def is_blank(cells: "pd.Series[str]") -> "pd.Series[bool]":
    return cells.astype("str").fillna("").str.strip().str.lower().isin(_BLANK)


def as_numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """Read cells as numbers, with NaN where a cell holds none.

    The two quick ways read what programs write, a hundred times as fast as `read_numbers`.
    """
    with suppress(ValueError):
        return cells.astype(np.float64)
    with suppress(ValueError):
        return cells.mask(is_blank(cells), "nan").astype(np.float64)
    return read_numbers(cells)


def read_guesses(cells: pd.DataFrame, header: str, is_date: bool) -> "pd.Series[float]":
    """Read a column of guesses. A model of dates may give fractional years, or days."""
    column = cells[column_named(cells, [header])]
    numbers = as_numbers(column)
    if is_date and numbers.isna().all() and not is_blank(column).all():
        return read_labels(column, True)["target"]
    return numbers


def check_finite(numbers: "pd.Series[float]", cells: "pd.Series[str]", file: str) -> None:
    """Refuse a column that has a blank, an infinity or no number, and name those rows."""
    bad = cells[~np.isfinite(numbers.to_numpy())].astype("str").fillna("").str.strip()
    if bad.empty:
        return
    is_infinite = bad.str.contains("(?i)^[-+−]?(?:inf|∞)") | np.isinf(numbers[bad.index])
    other = bad[~is_blank(bad) & ~is_infinite]
    faults = {"is blank": bad[is_blank(bad)], "is infinite": bad[is_infinite]}
    if len(other):
        faults[f"holds no number ('{other.iloc[0][:40]}')"] = other
    causes = [f"{fault} in {name_rows(rows.index)}" for fault, rows in faults.items() if len(rows)]
    raise WhichNewerError(f"In {file}, the column '{cells.name}' {', and '.join(causes)}.")
