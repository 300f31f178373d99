"""Find the columns that may be models, before `model_checks` looks at their numbers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ..errors import WhichNewerError
from ..storage import silent
from ..tables.reading import column_named, find_column
from .columns import as_numbers, likely_models, own_columns
from .guess_files import Found, GuessFile, Warn
from .joining import Join, Wanted, join
from .models import RESERVED, Candidate
from .names import FOLD, listed, names_same_model, says_guess, says_truth

_File = TypeVar("_File", bound=Found)
_Read = TypeVar("_Read")


class TruthFile(NamedTuple):
    """The truth's file holds the true values, and some other columns that cannot be models."""

    file: GuessFile
    target: str
    id: str | None
    others: list[str]
    """The file's columns of groups, texts and splits cannot be models either."""
    is_date: bool

    @property
    def taken(self) -> list[str]:
        return [self.target, self.id or "", *self.others]


def find_candidates(
    truth: TruthFile, others: list[GuessFile], chosen: Sequence[str] | None, warn: Warn
) -> list[Candidate]:
    """List the columns that may be models. `chosen` names the files or columns to keep."""
    wanted = Wanted.of(truth.file, truth.id)
    itself = Join(truth.file, wanted, np.arange(wanted.count), truth.id, [])
    if not others:
        headers = _named(truth, chosen) if chosen else _in_one_table(truth, warn)
        return [Candidate(itself, header, False) for header in headers]

    in_files = each_file(others, lambda file: _in_own_file(join(file, wanted), truth, warn), warn)
    found = [candidate for some in in_files for candidate in some]
    found = _beside_the_truth(itself, truth, found, silent if chosen else warn) + found
    if not chosen:
        return found
    asked = {name.casefold() for name in chosen}
    found = [each for each in found if asked & _names_of(each)]
    known = {name for each in found for name in _names_of(each)}
    headers = _named(truth, [name for name in chosen if name.casefold() not in known])
    return [Candidate(itself, header, False) for header in headers] + found


def each_file(files: Sequence[_File], read: Callable[[_File], _Read], warn: Warn) -> list[_Read]:
    """Read each file, and tell all faults at once. One that only lay in a folder stops nothing."""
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


def _in_own_file(joined: Join, truth: TruthFile, warn: Warn) -> list[Candidate]:
    """List the columns of a model's file that may hold its guesses."""
    file = joined.file
    if (joined.places < 0).all():
        joined.check_complete()
    if joined.strangers:
        warn(f"{joined.about_strangers} They are left out.")
    taken = [joined.id_column or "", truth.id or "", *truth.others]
    if copy := _copy_of_truth(joined, truth):
        taken.append(copy)
    headers = own_columns(file.cells, taken, truth.is_date)
    if not headers:
        raise WhichNewerError(f"{file.label} has no column of guesses.")
    return [Candidate(joined, header, file.has_own_name) for header in headers]


def _beside_the_truth(
    itself: Join, truth: TruthFile, found: list[Candidate], warn: Warn
) -> list[Candidate]:
    """List the models in the truth's own file. Its other numbers are features, as in train.csv.

    The file is a model's if its name says so, or if it is one of several that repeat the truth.
    Any other file can still have a column that is named as guesses are.
    """
    file = truth.file
    others_repeat_it = any(_copy_of_truth(each.join, truth) for each in found)
    if says_guess(file.name) or (others_repeat_it and not says_truth(file.stem)):
        headers = own_columns(file.cells, truth.taken, truth.is_date)
        return [Candidate(itself, header, file.has_own_name) for header in headers]
    numeric = likely_models(file.cells, [*truth.taken, *RESERVED], truth.is_date)
    headers = [name for name in numeric if says_guess(name) or names_same_model(name, file.name)]
    features = [name for name in numeric if name not in headers]
    if features and not says_truth(file.stem):
        warn(
            f"Taken for features of {file.label}, and not for models: {listed(features)}. If that "
            "is wrong, name all models with --models."
        )
    return [Candidate(itself, header, False) for header in headers]


def _copy_of_truth(joined: Join, truth: TruthFile) -> str | None:
    """Name the file's column that repeats the truth. Guesses often stand under that name too."""
    column = find_column(joined.file.cells, [truth.target])
    if column is None:
        return None
    is_there = joined.places >= 0
    theirs = joined.file.cells[column].iloc[joined.places[is_there]]
    ours = truth.file.cells[truth.target][is_there]
    is_same_text = theirs.to_numpy() == ours.to_numpy()
    if is_same_text.all() or np.allclose(as_numbers(theirs), as_numbers(ours), atol=0):
        return column
    return None


def _in_one_table(truth: TruthFile, warn: Warn) -> list[str]:
    """List every column that may be a model, and name the others."""
    cells = truth.file.cells
    names = likely_models(cells, truth.taken, truth.is_date)
    if clashes := [name for name in names if name in RESERVED]:
        warn(f"Left out {listed(clashes)}: a run has its own use for that name. Rename it.")
    used = (*truth.taken, *names, *filter(FOLD.fullmatch, cells.columns), "")
    if others := [name for name in cells.columns if name not in used]:
        warn(f"Not taken for a model: {listed(others)}.")
    if names == clashes:
        raise WhichNewerError(
            f"Beside '{truth.target}', the table has no column of a model's guesses."
        )
    return [name for name in names if name not in clashes]


def _named(truth: TruthFile, chosen: Sequence[str]) -> list[str]:
    """Find the columns that the user has named in the truth's file."""
    names = list(dict.fromkeys(column_named(truth.file.cells, [name]) for name in chosen))
    if truth.target in names:
        raise WhichNewerError(f"The column '{truth.target}' is the truth itself, and so no model.")
    if clashes := [name for name in names if name in RESERVED]:
        raise WhichNewerError(f"A run has its own use for the name {listed(clashes)}. Rename it.")
    return names


def _names_of(candidate: Candidate) -> set[str]:
    if not candidate.is_alone:
        return {candidate.header.casefold()}
    return {candidate.header.casefold(), candidate.file.name.casefold()}
