"""Read the truth and the models' guesses into a run's held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..corpus.sentences import opening
from ..corpus.text import fingerprint
from ..errors import WhichNewerError
from ..tables.reading import TEXT_COLUMNS, column_named, find_column
from .candidates import TruthFile, each_file, find_candidates
from .columns import check_finite, id_column
from .guess_files import Found, GuessFile, Warn, read_file
from .joining import read_ids
from .models import SPELLING, Candidate, screened
from .names import FOLD, listed, model_words, says_seen_rows, says_truth, says_unseen_rows
from .splitting import check_splits, given_splits, halves_and_folds
from .truth import as_guessed, file_with, read_truth

FEWEST_GROUPS = 10
"""A column called `group` with fewer values than this is a feature, unless the user chose it."""


@dataclass(frozen=True)
class Columns:
    """Columns names the parts of a table of predictions: the truth, the models, the ids and so on.

    A column that is None is found by its usual name, if it is there. An empty name says that the
    table has no such column.
    """

    target: str | None = None
    models: Sequence[str] | None = None
    """By default, every column that can be a guess of the truth is a model."""
    text: str | None = None
    id: str | None = None
    group: str | None = None
    kind: str | None = None
    """The target is a "date" or a "number"."""
    sheet: str | None = None
    """By default, all sheets of a workbook that share the table's header are read."""


class Imported(NamedTuple):
    rows: pd.DataFrame
    origins: dict[str, str]
    """Each model is mapped to the name of the file that it came from."""
    truth: Found
    is_date: bool


def read_rows(found: Sequence[Found], columns: Columns, warn: Warn) -> Imported:
    """Read one table that has it all, or the truth's file and a file for each model."""
    if not columns.target:
        raise WhichNewerError(
            "Name the column of true values with --target, or the run to join with --run."
        )
    file, others = _read_files(found, columns.target, columns.sheet, warn)
    table = file.cells.astype("str")
    target = column_named(table, [columns.target])
    key, ids = _ids(file, others, target, columns.id, warn)
    group = _column(table, columns.group, ["group"])
    text, split = _column(table, columns.text, TEXT_COLUMNS), find_column(table, ["split"])
    of_no_model = [name for name in (group or find_column(table, ["group"]), text, split) if name]
    if group and columns.group is None and others and table[group].nunique() < FEWEST_GROUPS:
        warn(f"'{group}' of {file.label} has few values, and is taken for a feature.")
        group = None
    if split:
        table = table.assign(**{split: given_splits(table[split], warn)})
        table = table[table[split] != "train"]

    cells = table[target].str.strip()
    rows, is_date = read_truth(cells, columns.kind)
    truth = TruthFile(file, target, key, of_no_model, is_date)
    candidates = find_candidates(truth, others, columns.models, warn)
    numbers = np.column_stack([each.numbers(is_date) for each in candidates])
    guesses = pd.DataFrame(numbers, file.cells.index).loc[rows.index]
    is_empty = rows["target"].isna() & guesses.isna().all(axis=1)
    rows, guesses, cells = rows[~is_empty].assign(id=ids), guesses[~is_empty], cells[~is_empty]
    check_finite(rows["target"], cells, file.label)
    if rows["target"].nunique() < 2:
        raise WhichNewerError(f"The truth, '{target}', is constant.")
    _check_for_totals(rows, guesses, file.label)
    if not is_date:
        rows["target"] = as_guessed(rows["target"], cells, guesses, warn)
    if rows["target"].isin((0, 1)).all():
        rows[SPELLING] = cells
    guesses, origins = screened(
        candidates,
        guesses,
        np.asarray(rows["target"]),
        file.cells.index,
        bool(columns.models),
        warn,
    )

    rows, table = rows.loc[guesses.index], table.loc[guesses.index]
    rows["group"] = table[group].str.strip().pipe(lambda g: g.mask(g == "", ids)) if group else ids
    if split:
        rows["split"] = table[split]
    else:
        rows[["split", "fold"]] = halves_and_folds(rows["group"], _folds(file, candidates, rows))
    check_splits(rows, target, warn)
    rows["opening"] = [opening(cell, 0) for cell in table[text]] if text else ""
    rows["fingerprint"] = rows["opening"].map(fingerprint) if text else ""
    rows = pd.concat([rows.assign(exact_day=True, categories=""), guesses], axis=1)
    return Imported(rows.reset_index(drop=True), origins, file, is_date)


def _read_files(
    found: Sequence[Found], target: str, sheet: str | None, warn: Warn
) -> tuple[GuessFile, list[GuessFile]]:
    """Read the truth's file and the models' files. A folder's test files are passed over."""
    if any(says_seen_rows(each.stem) and model_words(each.name) for each in found):
        found = [each for each in found if each.is_asked_for or not says_unseen_rows(each.stem)]
    # A model's file often has a column of the truth's name too, so train.csv goes before it.
    found = sorted(found, key=lambda each: (not says_truth(each.stem), not each.is_asked_for))
    files = each_file(found, lambda each: read_file(each, [target], sheet, warn), warn)
    truth = file_with(target, files)
    others = [file for file in files if file is not truth]
    if idle := [file for file in others if says_truth(file.name)]:
        labels = listed([file.label for file in idle])
        warn(f"Passed over {labels}: the truth is taken from {truth.label}.")
    return truth, [file for file in others if file not in idle]


def _column(table: pd.DataFrame, given: str | None, usual: Sequence[str]) -> str | None:
    """Find the column that the user has named, or else one with a usual name."""
    if given is None:
        return find_column(table, usual)
    return column_named(table, [given]) if given else None


def _ids(
    file: GuessFile, others: list[GuessFile], target: str, chosen: str | None, warn: Warn
) -> tuple[str | None, "pd.Series[str]"]:
    """Find the truth's column of ids, and the ids. Without one, the rows are numbered from 1."""
    key = id_column(file.cells, chosen, [other.cells for other in others])
    if key is None or key == target:
        return None, pd.Series(np.arange(1, len(file.cells) + 1), file.cells.index).astype("str")
    if chosen is None and not find_column(file.cells, ["id"]) and not others:
        warn(f"Took '{key}' for the ids.")
    return key, read_ids(file.cells[key], file.label)


def _folds(
    truth: GuessFile, candidates: list[Candidate], rows: pd.DataFrame
) -> "pd.Series[str] | None":
    """Find the user's folds: in the truth's file, or else in the first model's that has them."""
    own = truth.cells.index.get_indexer(rows.index)
    for file, places in [
        (truth, own),
        *((each.file, each.join.places[own]) for each in candidates),
    ]:
        if name := next(filter(FOLD.fullmatch, file.cells.columns), None):
            return file.cells[column_named(file.cells, [name])].iloc[places]
    return None


def _check_for_totals(rows: pd.DataFrame, guesses: pd.DataFrame, file: str) -> None:
    """Refuse a last row of totals, whose one huge value would decide every squared error."""
    numbers = guesses.assign(target=rows["target"])
    is_sum = np.isclose(numbers.iloc[-1], numbers.iloc[:-1].sum(), rtol=1e-4, atol=0)
    is_named = rows["id"].iloc[-1].lower() in ("total", "sum", "average", "mean")
    if is_named or (is_sum[-1] and is_sum[:-1].any()):
        raise WhichNewerError(f"In {file}, row {rows.index[-1]} sums up the others. Delete it.")
