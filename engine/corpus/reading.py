"""A training corpus: labelled texts, each in one of three splits."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.labels import holds_dates, read_labels, read_numbers
from ..tables.reading import (
    column_named,
    find_column,
    name_rows,
    read_table,
    table_files,
    text_names,
)
from .sentences import opening
from .splits import FEWEST_IN_SPLIT, SPLITS, split_by_hash
from .text import fingerprint

DATE_COLUMNS = ("date", "submitted_date")
Warn = Callable[[str], None]


@dataclass(frozen=True)
class Target:
    """What to learn from a table, and how to speak of it. What is None follows from the data."""

    column: str | None = None
    """By default `date` or `submitted_date`."""
    kind: str | None = None
    """"date" or "number"."""
    error: str | None = None
    """The column with each label's standard error."""
    sentences: int | None = None
    """How many the daters read, or 0 for the whole text. By default 2 for dates, else 0."""
    min_gap: float | None = None
    comparative: str | None = None
    quantity: str | None = None
    unit: str | None = None

    def sentences_read(self, is_date: bool) -> int:
        return 2 * is_date if self.sentences is None else self.sentences


def read_corpus(
    path: Path,
    text_column: str | None = None,
    target: Target | None = None,
    warn: Warn | None = None,
) -> pd.DataFrame:
    """A file, or a folder of them, as one table.

    Columns: id, target, error, date (empty for a number), exact_day, year_only, categories,
    category, split, abstract, opening and fingerprint. Unusable rows are left out and told to
    `warn`; without one, they are an error.
    """
    files = table_files(path)
    papers = pd.concat([_read_file(file, text_column, target or Target(), warn) for file in files])
    if (papers["date"] == "").nunique() > 1:
        raise WhichNewerError(f"Some files in {path} hold dates and some numbers. Give --kind.")
    if (unsplit := papers["split"].isna().to_numpy()).any():
        papers.loc[unsplit, "split"] = split_by_hash(papers["fingerprint"][unsplit]).to_numpy()
    _check(papers)
    return papers.reset_index(drop=True)


def primary_category(categories: str) -> str:
    return categories.partition(" ")[0]


def are_dated(papers: pd.DataFrame) -> bool:
    return bool(papers["date"].iloc[0])


def _read_file(
    path: Path, text_column: str | None, target: Target, warn: Warn | None
) -> pd.DataFrame:
    table = read_table(path, text_names(text_column))
    abstracts = table[column_named(table, text_names(text_column), " Name the text with --text.")]
    names = [target.column] if target.column else DATE_COLUMNS
    column = column_named(table, names, " Name the label with --target.")
    cells = table[column].str.strip()
    is_date = holds_dates(column, cells, target.kind)

    def optional(name: str, default: "pd.Series[str] | str | None") -> "pd.Series[str]":
        found = find_column(table, [name])
        return pd.Series(default, table.index, "str") if found is None else table[found].str.strip()

    papers = read_labels(cells, is_date).assign(
        id=optional("id", table.index.to_series().map(lambda row: f"{path.name}:{row}")),
        error=read_numbers(table[column_named(table, [target.error])]) if target.error else np.nan,
        exact_day=~optional("exact_day", "true").str.lower().isin(["false", "0", "no"]),
        categories=optional("categories", ""),
        split=optional("split", None).str.lower(),
        abstract=abstracts,
        opening=[opening(text, target.sentences_read(is_date)) for text in abstracts],
    )
    papers["fingerprint"] = papers["opening"].map(fingerprint)
    papers["category"] = papers["categories"].map(primary_category)
    if (negative := papers["error"] < 0).any():
        raise WhichNewerError(f"A negative standard error in {name_rows(papers.index[negative])}.")
    return papers[_usable(papers, cells, "date" if is_date else "number", path, warn)]


def _usable(
    papers: pd.DataFrame, cells: "pd.Series[str]", kind: str, path: Path, warn: Warn | None
) -> "pd.Series[bool]":
    unread = papers["target"].isna() & (cells != "")
    faults = {"No text": papers["opening"] == "", f"No {kind}": cells == ""}
    if unread.any():
        model = "2015-03-31 or 2015" if kind == "date" else "1234.5"
        faults[f"A {kind} that is not written like {model} ('{cells[unread].iloc[0][:40]}')"] = (
            unread
        )
    usable = papers["target"].notna() & (papers["opening"] != "")
    causes = " ".join(
        f"{fault} in {name_rows(papers.index[rows])}."
        for fault, rows in faults.items()
        if rows.any()
    )
    if causes:
        count = f"{(~usable).sum():,} of {len(papers):,} rows of {path}"
        if warn is None or usable.mean() < 0.5:
            raise WhichNewerError(f"Cannot use {count}. {causes}")
        warn(f"Left out {count}. {causes}")
    return usable


def _check(papers: pd.DataFrame) -> None:
    unknown = papers["split"][~papers["split"].isin([*SPLITS, "extra"])]
    if len(unknown):
        raise WhichNewerError(
            f"Unknown split '{unknown.iloc[0]}' in {name_rows(unknown.index)}. "
            f"Choose from: {', '.join(SPLITS)}, extra."
        )
    repeated = papers["id"][papers["id"].duplicated()]
    if len(repeated):
        raise WhichNewerError(
            f"Ids must be unique, but {name_rows(repeated.index)} use an earlier row's, "
            f"such as '{repeated.iloc[0]}'."
        )
    for split in SPLITS:
        count = (papers["split"] == split).sum()
        if count < FEWEST_IN_SPLIT:
            raise WhichNewerError(
                f"Too few rows: the {split} split has {count} and needs {FEWEST_IN_SPLIT}. "
                "A table needs at least 40 different texts."
            )
    if papers["target"].nunique() == 1:
        label = f"date, {papers['date'].iloc[0]}" if are_dated(papers) else "number"
        raise WhichNewerError(f"All rows have the same {label}, so there is nothing to learn.")
