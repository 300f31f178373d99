"""The truth and the models' guesses, as a run's held-out rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from ..corpus.sentences import opening
from ..corpus.text import fingerprint
from ..errors import WhichNewerError
from ..tables.reading import TEXT_COLUMNS, column_named, find_column
from .files import (
    FOLD,
    Found,
    GuessFile,
    Warn,
    check_finite,
    essence,
    id_column,
    likely_models,
    listed,
    own_columns,
    read_file,
    read_ids,
    says_guess,
)
from .models import RESERVED, Candidate, places_in, screened
from .splitting import check_splits, given_splits, halves_and_folds
from .truth import as_guessed, file_with, is_named_as_truth, read_truth, truth_first

_File = TypeVar("_File", bound=Found)
_Read = TypeVar("_Read")
_FEWEST_GROUPS = 10


@dataclass(frozen=True)
class Columns:
    """What a table's columns hold. What is None is found by its usual name, if it is there.

    An empty name says that the table has no such column.
    """

    target: str | None = None
    models: Sequence[str] | None = None
    """By default, every column that can be a guess of the truth."""
    text: str | None = None
    id: str | None = None
    group: str | None = None
    kind: str | None = None
    """Of the target: "date" or "number"."""
    sheet: str | None = None
    """Of a workbook. By default, all that share the table's header."""


class Imported(NamedTuple):
    rows: pd.DataFrame
    origins: dict[str, str]
    """Each model's file."""
    truth: Found
    is_date: bool


def read_rows(found: Sequence[Found], columns: Columns, warn: Warn) -> Imported:
    """From one table that has it all, or from the truth's file and one for each model."""
    if not columns.target:
        raise WhichNewerError(
            "Name the column of true values with --target, or the run to join with --run."
        )
    known = [columns.target]
    files = _each(_wanted(found), lambda each: read_file(each, known, columns.sheet, warn), warn)
    truth = file_with(columns.target, files)
    others = [f for f in files if f is not truth and not is_named_as_truth(f.name)]
    if idle := [f.label for f in files if f is not truth and f not in others]:
        warn(f"Passed over {listed(idle)}: the truth is taken from {truth.label}.")
    table = truth.cells.astype("str")
    target = column_named(table, known)
    group, text, split = (
        column_named(table, [given])
        if given
        else find_column(table, usual if given is None else ())
        for given, usual in (
            (columns.group, ["group"]),
            (columns.text, TEXT_COLUMNS),
            (None, ["split"]),
        )
    )
    key = id_column(table, columns.id, [file.cells for file in others])
    key = None if key == target else key
    places = pd.Series(np.arange(1, len(table) + 1), table.index).astype("str")
    ids = read_ids(table[key], truth.label) if key else places
    if key and columns.id is None and not find_column(table, ["id"]) and not others:
        warn(f"Took '{key}' for the ids.")
    taken = [name for name in (target, key, group, text, split) if name]
    if group and columns.group is None and others and table[group].nunique() < _FEWEST_GROUPS:
        warn(f"'{group}' of {truth.label} has few values, and is taken for a feature.")
        group = None
    if split:
        table = table.assign(**{split: given_splits(table[split], warn)})
        table = table[table[split] != "train"]

    cells = table[target].str.strip()
    rows, is_date = read_truth(cells, columns.kind)
    candidates = _candidates(truth, others, ids, taken, columns.models, is_date, warn)
    guesses = pd.concat([each.numbers(is_date) for each in candidates], axis=1).loc[rows.index]
    is_empty = rows["target"].isna() & guesses.isna().all(axis=1)
    rows, guesses, cells = rows[~is_empty].assign(id=ids), guesses[~is_empty], cells[~is_empty]
    check_finite(rows["target"], cells, truth.label)
    if rows["target"].nunique() < 2:
        raise WhichNewerError(f"The truth, '{target}', is constant.")
    _check_for_totals(rows, guesses, truth.label)
    if not is_date:
        rows["target"] = as_guessed(rows["target"], cells, guesses, warn)
    guesses, origins = screened(candidates, guesses, rows, bool(columns.models), warn)

    rows, table = rows.loc[guesses.index], table.loc[guesses.index]
    rows["group"] = table[group].str.strip().pipe(lambda g: g.mask(g == "", ids)) if group else ids
    if split:
        rows["split"] = table[split]
    else:
        rows[["split", "fold"]] = halves_and_folds(rows["group"], _folds(truth, candidates, rows))
    check_splits(rows, target, warn)
    rows["opening"] = [opening(cell, 0) for cell in table[text]] if text else ""
    rows["fingerprint"] = rows["opening"].map(fingerprint) if text else ""
    rows = pd.concat([rows.assign(exact_day=True, categories=""), guesses], axis=1)
    return Imported(rows.reset_index(drop=True), origins, truth, is_date)


def _wanted(found: Sequence[Found]) -> list[Found]:
    """A folder often holds the files for the submission too."""
    is_mixed = any(each.is_of_seen_rows and essence(each.name) for each in found)
    kept = [f for f in found if f.is_asked_for or not (is_mixed and f.is_of_unseen_rows)]
    return truth_first(kept)


def _each(files: Sequence[_File], read: Callable[[_File], _Read], warn: Warn) -> list[_Read]:
    """Every fault is told at once. That of a file which only lay in a folder stops nothing."""
    done, faults = [], []
    for file in files:
        try:
            done.append(read(file))
        except WhichNewerError as error:
            faults.append((file.is_asked_for, str(error)))
    if faults and (not done or any(is_asked for is_asked, _ in faults)):
        raise WhichNewerError("\n".join(fault for _, fault in faults))
    for _, fault in faults:
        warn(f"Left out: {fault}")
    return done


def _candidates(
    truth: GuessFile,
    others: list[GuessFile],
    ids: "pd.Series[str]",
    taken: list[str],
    chosen: Sequence[str] | None,
    is_date: bool,
    warn: Warn,
) -> list[Candidate]:
    """Beside models' files, the truth's other columns are features, unless it is an oof.csv."""

    def of(file: GuessFile) -> list[Candidate]:
        places, own_id = places_in(file, truth, ids, warn)
        headers = own_columns(file, [own_id or "", *taken[1:]], is_date)
        if not headers:
            raise WhichNewerError(f"{file.label} has no column of guesses.")
        return [Candidate(file, header, places, True) for header in headers]

    found = [each for some in _each(others, of, warn) for each in some]
    if chosen:
        asked = {name.casefold() for name in chosen}
        found = [c for c in found if asked & {c.header.casefold(), c.file.name.casefold()}]
        given = {name.casefold() for each in found for name in (each.header, each.file.name)}
        headers = _chosen(
            truth, [name for name in chosen if name.casefold() not in given], taken[0]
        )
    elif not others:
        headers = _likely(truth, taken, is_date, warn)
    else:
        headers = own_columns(truth, taken, is_date) if says_guess(truth.name) else []
    places = pd.Series(np.arange(len(ids)), ids.index)
    return [
        Candidate(truth, header, places, bool(others and not chosen)) for header in headers
    ] + found


def _chosen(file: GuessFile, chosen: Sequence[str], target: str) -> list[str]:
    names = list(dict.fromkeys(column_named(file.cells, [name]) for name in chosen))
    if target in names:
        raise WhichNewerError(f"The column '{target}' is the truth itself, and so no model.")
    if clashes := [name for name in names if name in RESERVED]:
        raise WhichNewerError(f"A run has its own use for the name {listed(clashes)}. Rename it.")
    return names


def _likely(file: GuessFile, taken: list[str], is_date: bool, warn: Warn) -> list[str]:
    names = likely_models(file.cells, taken, is_date)
    if clashes := [name for name in names if name in RESERVED]:
        warn(f"Left out {listed(clashes)}: a run has its own use for that name. Rename it.")
    used = (*taken, *names, *filter(FOLD.fullmatch, file.cells.columns), "")
    if others := [name for name in file.cells.columns if name not in used]:
        warn(f"Not taken for a model: {listed(others)}.")
    if names == clashes:
        raise WhichNewerError(f"Beside '{taken[0]}', the table has no column of a model's guesses.")
    return [name for name in names if name not in clashes]


def _folds(
    truth: GuessFile, candidates: list[Candidate], rows: pd.DataFrame
) -> "pd.Series[str] | None":
    """The user's: from the truth's file, or else from the first model's that has them."""
    for file, places in [(truth, None), *((each.file, each.places) for each in candidates)]:
        if name := next(filter(FOLD.fullmatch, file.cells.columns), None):
            cells = file.cells[column_named(file.cells, [name])]
            return (
                cells[rows.index] if places is None else cells.iloc[places[rows.index].to_numpy()]
            )
    return None


def _check_for_totals(rows: pd.DataFrame, guesses: pd.DataFrame, file: str) -> None:
    """A spreadsheet's last row would be one huge value, which decides every squared error."""
    numbers = guesses.assign(target=rows["target"])
    is_sum = np.isclose(numbers.iloc[-1], numbers.iloc[:-1].sum(), rtol=1e-4, atol=0)
    is_named = rows["id"].iloc[-1].lower() in ("total", "sum", "average", "mean")
    if is_named or (is_sum[-1] and is_sum[:-1].any()):
        raise WhichNewerError(f"In {file}, row {rows.index[-1]} sums up the others. Delete it.")
