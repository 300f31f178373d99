"""A table with the truth and a column for each model, as a run's held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ...corpus.sentences import opening
from ...corpus.splits import FEWEST_IN_SPLIT
from ...corpus.text import fingerprint
from ...errors import WhichNewerError
from ...run.guesses import Warn, as_numbers, check_finite
from ...tables.labels import holds_dates, read_labels
from ...tables.reading import TEXT_COLUMNS, column_named, find_column, name_rows
from .columns import RESERVED, likely_models, listed, read_guesses, read_ids, read_whole, usable

_SPLITS = {"tune": "tune", "test": "test", "train": "train", "extra": "train"}
_SPLITS |= dict.fromkeys(["validation", "valid", "val", "dev"], "tune")
_LAST_YEAR = 2500


@dataclass(frozen=True)
class Columns:
    """What a table's columns hold. What is None is found by its usual name, if it is there.

    An empty name says that the table has no such column.
    """

    target: str | None = None
    models: Sequence[str] | None = None
    """By default, every other column of numbers."""
    text: str | None = None
    id: str | None = None
    group: str | None = None
    kind: str | None = None
    """Of the target: "date" or "number"."""
    sheet: str | None = None
    """Of a workbook. By default, all that share the table's header."""


def read_rows(path: Path, columns: Columns, warn: Warn) -> tuple[pd.DataFrame, list[str], bool]:
    """The rows, the names of their models, and whether the truth is a date."""
    if not columns.target:
        raise WhichNewerError(
            "Name the column of true values with --target, or the run to join with --run."
        )
    table, file = read_whole(path, columns.target, columns.sheet, warn), path.name
    target = column_named(table, [columns.target])
    id_column, group, text, split = (
        column_named(table, [given])
        if given
        else find_column(table, usual if given is None else ())
        for given, usual in (
            (columns.id, ["id"]),
            (columns.group, ["group"]),
            (columns.text, TEXT_COLUMNS),
            (None, ["split"]),
        )
    )
    places = pd.Series(np.arange(1, len(table) + 1), table.index).astype("str")
    ids = read_ids(table[id_column], file) if id_column else places
    groups = table[group].str.strip().pipe(lambda g: g.mask(g == "", ids)) if group else ids
    splits = _given_splits(table[split], warn) if split else _halves(groups)
    table = table[splits != "train"]

    rows, is_date = _truth(table[target].str.strip(), columns.kind, file)
    rows = rows.assign(id=ids, group=groups, split=splits, exact_day=True, categories="")
    _check(rows, target, warn)
    rows["opening"] = [opening(cell, 0) for cell in table[text]] if text else ""
    rows["fingerprint"] = rows["opening"].map(fingerprint) if text else ""

    taken = [name for name in (target, id_column, group, text, split) if name is not None]
    names = _model_names(table, columns.models, taken, is_date, warn)
    guesses = pd.DataFrame({name: read_guesses(table, name, file, is_date) for name in names})
    models = usable(guesses, rows["target"].to_numpy(), file, bool(columns.models), warn)
    _check_for_totals(guesses[models].assign(target=rows["target"]), rows["id"].iloc[-1], file)
    return pd.concat([rows, guesses[models]], axis=1).reset_index(drop=True), models, is_date


def _check_for_totals(numbers: pd.DataFrame, last_id: str, file: str) -> None:
    """A spreadsheet's last row would be one huge value, which decides every squared error."""
    is_sum = np.allclose(numbers.iloc[-1], numbers.iloc[:-1].sum(), rtol=1e-4, atol=0)
    if is_sum or last_id.lower() in ("total", "sum", "average", "mean"):
        raise WhichNewerError(f"In {file}, row {numbers.index[-1]} sums up the others. Delete it.")


def _model_names(
    table: pd.DataFrame, chosen: Sequence[str] | None, taken: list[str], is_date: bool, warn: Warn
) -> list[str]:
    if chosen:
        names = list(dict.fromkeys(column_named(table, [name]) for name in chosen))
        if taken[0] in names:
            raise WhichNewerError(f"The column '{taken[0]}' is the truth itself, and so no model.")
        if clashes := [name for name in names if name in RESERVED]:
            raise WhichNewerError(
                f"A run has its own use for the name {listed(clashes)}. Rename it."
            )
        return names
    names = likely_models(table, taken, is_date)
    if clashes := [name for name in names if name in RESERVED]:
        warn(f"Left out {listed(clashes)}: a run has its own use for that name. Rename it.")
    if others := [name for name in table.columns if name and name not in (*taken, *names)]:
        warn(f"Not taken for a model: {listed(others)}.")
    if names == clashes:
        raise WhichNewerError(f"Beside '{taken[0]}', the table has no column of a model's guesses.")
    return [name for name in names if name not in clashes]


def _truth(cells: "pd.Series[str]", kind: str | None, file: str) -> tuple[pd.DataFrame, bool]:
    """Years that are numbers stay as they are, since that is what the models were scored on."""
    is_date, numbers = holds_dates(str(cells.name), cells, kind), as_numbers(cells)
    if is_date and not (numbers.abs() < _LAST_YEAR).mean() > 0.5:
        labels = read_labels(cells, True)
        check_finite(labels["target"], cells, file)
        return labels, True
    check_finite(numbers, cells, file)
    if not is_date:
        return pd.DataFrame(
            {"target": numbers, "date": "", "known_to": "", "year_only": False}
        ), False
    years = read_labels((numbers // 1).astype(int).astype("str"), True)
    return years.assign(target=numbers), bool(years["target"].notna().all())


def _given_splits(cells: "pd.Series[str]", warn: Warn) -> "pd.Series[str]":
    splits = cells.str.strip().str.lower().map(_SPLITS)
    if len(unknown := cells[splits.isna()]):
        raise WhichNewerError(
            f"Unknown split '{unknown.iloc[0][:40]}' in {name_rows(unknown.index)}. "
            "Choose from: tune, test, train. Without a column 'split', the rows are halved."
        )
    if count := (splits == "train").sum():
        if not (splits == "tune").any():
            warn(
                "No row is in 'tune', so those of 'train' tune: their guesses must be out of fold."
            )
            return splits.replace("train", "tune")
        warn(f"Left out the {count:,} rows of 'train': a model has seen those.")
    return splits


def _halves(groups: "pd.Series[str]") -> "pd.Series[str]":
    """In the order of the groups' hashes, so that neither labels nor the rows' order have a say."""
    sizes = groups.value_counts(sort=False)
    sizes = sizes.iloc[np.argsort(pd.util.hash_array(sizes.index.to_numpy(object)), kind="stable")]
    is_tune = (sizes.cumsum() - sizes / 2 < len(groups) / 2).to_numpy()
    return pd.Series(
        np.where(groups.isin(sizes.index[is_tune]), "tune", "test"), groups.index, "str"
    )


def _check(rows: pd.DataFrame, target: str, warn: Warn) -> None:
    for split in ("tune", "test"):
        part = rows[rows["split"] == split]
        if len(part) < FEWEST_IN_SPLIT or part["group"].nunique() < 2:
            raise WhichNewerError(
                f"Too little to judge by: {split} needs {FEWEST_IN_SPLIT} rows in two groups or "
                f"more, and has {len(part)} in {part['group'].nunique()}."
            )
        if part["target"].nunique() == 1:
            raise WhichNewerError(f"The truth, '{target}', is constant in the rows of {split}.")
    in_both = rows.drop_duplicates(["group", "split"])["group"].pipe(lambda g: g[g.duplicated()])
    if len(in_both):
        warn(f"In both tune and test, which flatters the figures: {listed(in_both.tolist())}.")
