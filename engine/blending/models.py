"""Read the models' guesses for the truth's rows, from one table or from a file for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..tables.reading import name_rows
from .columns import check_finite, read_guesses
from .guess_files import GuessFile, Warn
from .joining import Join
from .model_checks import UNRELATED, faults, unfilled

SPELLING = "as_spelt"
"""This column of a run holds a yes or no as the user's truth spelt it."""
RESERVED = frozenset(
    f"""id target split fold group text date exact_day year_only categories category field keywords
    fingerprint opening known_to caption link blend stack low high you rounds {SPELLING}""".split()
)
"""A run gives these names to its own columns, so no model can have one."""
_MOST_UNFILLED = 0.5
"""A model that guessed nothing in more of the rows is left out, so that the others keep those."""


@dataclass(frozen=True)
class Candidate:
    """A candidate is a column that may be a model."""

    join: Join
    header: str
    is_alone: bool
    """A column is alone if its file is that of one model, and so names the model."""

    @property
    def file(self) -> GuessFile:
        return self.join.file

    @property
    def label(self) -> str:
        if self.file.table is None or self.header == self.file.label:
            return self.file.label
        return f"'{self.header}' of {self.file.label}" if self.is_alone else f"'{self.header}'"

    def numbers(self, is_date: bool) -> np.ndarray:
        """Read the column's guess for each row of the truth's file, with NaN where it has none."""
        return self.join.take(read_guesses(self.file.cells, self.header, is_date).to_numpy())

    def check(self, guesses: np.ndarray, is_needed: np.ndarray) -> None:
        """Refuse the column unless `guesses` has a number for each row that is needed."""
        self.join.check_complete(is_needed)
        cells = self.file.cells[self.header].iloc[self.join.places[is_needed]]
        check_finite(pd.Series(guesses, cells.index), cells, self.file.label)


def screened(
    candidates: Sequence[Candidate],
    guesses: pd.DataFrame,
    truth: Floats,
    all_rows: pd.Index,
    is_chosen: bool,
    warn: Warn,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Keep the columns that are models, on the rows that all of them guessed.

    `guesses` has a column for each candidate, and some of `all_rows` of the truth's file. A column
    that is no model is left out, or refused if the user has chosen it by name. It returns the
    guesses under the models' names, and each model's file.
    """
    by_label = {_distinct(each, candidates): each for each in candidates}
    guesses = guesses.set_axis(list(by_label), axis=1)
    is_zero = guesses.apply(lambda column: unfilled(column.to_numpy(), truth))
    guesses = guesses.mask(is_zero)
    headers = {label: each.header for label, each in by_label.items()}
    found = faults(guesses, truth, headers)
    if is_chosen:  # the user knows a weak model from a shuffled one
        found = {label: fault for label, fault in found.items() if fault != UNRELATED}
    shares = is_zero.drop(columns=list(found)).mean()
    for label in shares.index[shares > max(_MOST_UNFILLED, shares.min())]:
        found[label] = f"is 0 in {shares[label]:.0%} of the rows, where it guessed nothing"
    if found and (is_chosen or len(found) == len(by_label)):
        reasons = "; ".join(f"{by_label[label].label} {fault}" for label, fault in found.items())
        raise WhichNewerError(f"{reasons}. That is no model to judge.")
    for label, fault in found.items():
        warn(f"Left out: {by_label[label].label} {fault}.")

    guesses, is_zero = guesses.drop(columns=list(found)), is_zero.drop(columns=list(found))
    guesses = guesses[_is_guessed(guesses, is_zero, by_label, warn)]
    for label in guesses.columns:
        by_label[label].check(guesses[label].to_numpy(), all_rows.isin(guesses.index))
    kept = [by_label[label] for label in guesses.columns]
    names = list(_names(kept))
    files = {name: each.file.label for name, each in zip(names, kept, strict=True)}
    return guesses.set_axis(names, axis=1), files


def _distinct(own: Candidate, candidates: Sequence[Candidate]) -> str:
    """Name a column so that a message about another column can tell it from all others."""
    is_shared = sum(each.header == own.header for each in candidates) > 1
    return f"{own.header} of {own.file.path or own.file.name}" if is_shared else own.header


def _is_guessed(
    guesses: pd.DataFrame, is_zero: pd.DataFrame, by_label: dict[str, Candidate], warn: Warn
) -> "pd.Series[bool]":
    """Mark the rows to keep, and count those that no model guessed or that one left at 0."""
    unguessed = guesses.isna().all(axis=1)
    if unguessed.any():
        rows = name_rows(guesses.index[unguessed])
        warn(f"Left out {unguessed.sum():,} rows that no model guessed: {rows}.")
    for label in guesses.columns:
        if len(zeros := guesses.index[is_zero[label] & ~unguessed]):
            warn(
                f"Left out {len(zeros):,} rows where {by_label[label].label} is 0, which is no "
                f"guess: {name_rows(zeros)}."
            )
    return ~unguessed & ~is_zero.any(axis=1)


def _names(models: Sequence[Candidate]) -> Iterator[str]:
    """Name each model after its file, or after its column if the file holds several."""
    taken = set[str]()
    for each in models:
        name = each.header
        if each.is_alone and sum(other.file is each.file for other in models) == 1:
            name = each.file.name
        elif each.is_alone and sum(other.header == name for other in models) > 1:
            name = f"{each.file.name} {name}"
        if name in taken or name in RESERVED:
            raise WhichNewerError(f"The name '{name}' is taken. Give {each.file.label} another.")
        taken.add(name)
        yield name
