"""The models' guesses for the truth's rows, from one table or from a file for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.labels import read_labels
from ..tables.reading import column_named, find_column, name_rows
from .files import (
    GuessFile,
    Warn,
    as_numbers,
    check_finite,
    id_column,
    is_blank,
    listed,
    places_of,
    read_ids,
)
from .screening import UNRELATED, faults, unfilled

RESERVED = frozenset(
    """id target split fold group text date exact_day year_only categories category field keywords
    fingerprint opening known_to caption link blend stack low high you rounds""".split()
)
"""What a run calls its own columns, and so no model."""


@dataclass(frozen=True)
class Candidate:
    """A column that may be a model."""

    file: GuessFile
    header: str
    places: "pd.Series[int]"
    """For each row of the truth, its position in the file, or −1."""
    is_alone: bool
    """Whether the file is that of one model, and names it."""

    @property
    def label(self) -> str:
        if self.file.table is None:
            return self.file.label
        return f"'{self.header}'" + f" of {self.file.label}" * self.is_alone

    def numbers(self, is_date: bool) -> "pd.Series[float]":
        own = read_guesses(self.file.cells, self.header, is_date).to_numpy()
        return pd.Series(np.where(self.places < 0, np.nan, own[self.places]), self.places.index)

    def check(self, numbers: "pd.Series[float]", ids: "pd.Series[str]") -> None:
        """It must have a guess for each of these rows."""
        places = self.places[numbers.index]
        if len(missing := ids[numbers.index][places < 0]):
            raise WhichNewerError(
                f"{self.file.label} lacks {len(missing):,} ids that other models have: "
                f"{listed(missing.tolist())}."
            )
        cells = self.file.cells[self.header].iloc[places.to_numpy()]
        check_finite(numbers.set_axis(cells.index), cells, self.file.label)


def read_guesses(cells: pd.DataFrame, header: str, is_date: bool) -> "pd.Series[float]":
    """A model of dates may give fractional years, or days."""
    column = cells[column_named(cells, [header])]
    numbers = as_numbers(column)
    if is_date and numbers.isna().all() and not is_blank(column).all():
        return read_labels(column, True)["target"]
    return numbers


def places_in(
    file: GuessFile, truth: GuessFile, ids: "pd.Series[str]", warn: Warn
) -> tuple["pd.Series[int]", str | None]:
    """By id if both have ids, and else by position. With the file's column of ids."""
    own = (find_column(file.cells, [str(ids.name)]) if ids.name else None) or id_column(file.cells)
    if not own or not ids.name:
        if len(file.cells) != len(ids):
            raise WhichNewerError(
                f"{file.label} has {len(file.cells):,} rows, and {truth.label} has {len(ids):,}. "
                "Without ids, rows are matched by position."
            )
        return pd.Series(np.arange(len(ids)), ids.index), own
    places = places_of(ids, theirs := read_ids(file.cells[own], file.label))
    if (places < 0).all():
        raise WhichNewerError(
            f"{file.label} has none of the ids of {truth.label}, but {listed(theirs.tolist())}."
        )
    if strangers := len(theirs) - (places >= 0).sum():
        warn(f"Left out {strangers:,} rows of {file.label}: {truth.label} has no such id.")
    return pd.Series(places, ids.index), own


def screened(
    candidates: Sequence[Candidate],
    guesses: pd.DataFrame,
    rows: pd.DataFrame,
    is_chosen: bool,
    warn: Warn,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The models' columns under their names, on the rows that all guessed; and each one's file.

    `guesses` has a column for each candidate, by its position. What cannot be a model is left
    out, or refused if it was asked for by name.
    """
    truth = rows["target"].to_numpy()
    by_label = {_distinct(n, candidates): each for n, each in enumerate(candidates)}
    guesses = guesses.set_axis(list(by_label), axis=1)
    is_zero = guesses.apply(lambda column: unfilled(column.to_numpy(), truth))
    guesses = guesses.mask(is_zero)
    found = faults(guesses, truth, {label: each.header for label, each in by_label.items()})
    if is_chosen:  # the user knows a weak model from a shuffled one
        found = {label: fault for label, fault in found.items() if fault != UNRELATED}
    shares = is_zero.drop(columns=list(found)).mean()
    for label in shares.index[shares > max(0.5, shares.min())]:
        found[label] = f"is 0 in {shares[label]:.0%} of the rows, where it guessed nothing"
    reasons = "; ".join(f"{by_label[label].label} {fault}" for label, fault in found.items())
    if found and (is_chosen or len(found) == len(by_label)):
        raise WhichNewerError(f"{reasons}. That is no model to judge.")
    for label, fault in found.items():
        warn(f"Left out: {by_label[label].label} {fault}.")

    guesses, is_zero = (each.drop(columns=list(found)) for each in (guesses, is_zero))
    is_kept = _covered(guesses, is_zero, by_label, warn)
    for label in guesses.columns:
        by_label[label].check(guesses[label][is_kept], rows["id"])
    kept = [by_label[label] for label in guesses.columns]
    names = list(_names(kept))
    files = {name: each.file.label for name, each in zip(names, kept, strict=True)}
    return guesses[is_kept].set_axis(names, axis=1), files


def _distinct(place: int, candidates: Sequence[Candidate]) -> str:
    """What a message about another column calls this one."""
    own = candidates[place]
    is_shared = sum(each.header == own.header for each in candidates) > 1
    return f"{own.header} of {own.file.path}" if is_shared else own.header


def _covered(
    guesses: pd.DataFrame, is_zero: pd.DataFrame, by_label: dict[str, Candidate], warn: Warn
) -> "pd.Series[bool]":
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
    """A model takes its file's name; one of several in a file, its column's."""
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
