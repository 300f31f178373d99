"""A training corpus: dated texts, each in one of three splits."""

from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from .dates import fractional_year, parse_dates
from .fields import primary_category
from .sentences import opening
from .tables import find_column, name_rows, read_table, require_column, table_files, text_names
from .text import fingerprint

SPLITS = ("train", "tune", "test")
DATE_COLUMNS = ("date", "submitted_date")
FEWEST_IN_SPLIT = 10


def read_papers(path: Path, text_column: str | None = None) -> pd.DataFrame:
    """A file, or a folder of them, as one table.

    Columns: id, date, exact_day, categories, category, split, target, abstract, opening and
    fingerprint.
    """
    papers = pd.concat([_read_file(file, text_column) for file in table_files(path)])
    _check(papers)
    return papers.reset_index(drop=True)


def _read_file(path: Path, text_column: str | None) -> pd.DataFrame:
    table = read_table(path, text_names(text_column))
    abstracts = require_column(table, text_names(text_column), " Name the text with --text.")
    dates = require_column(table, DATE_COLUMNS)
    openings = abstracts.map(opening)
    for what, cells in {"text": openings, "date": dates.str.strip()}.items():
        if (cells == "").any():
            raise WhichNewerError(f"No {what} in {name_rows(cells.index[cells == ''])} of {path}.")

    def optional(name: str, default: "pd.Series[str] | str") -> "pd.Series[str] | str":
        column = find_column(table, [name])
        return default if column is None else table[column].str.strip()

    days = parse_dates(dict(zip(dates.index, dates, strict=True)))
    fingerprints = openings.map(fingerprint)
    papers = pd.DataFrame(
        {
            "id": optional("id", table.index.to_series().map(lambda row: f"{path.name}:{row}")),
            "date": [day.isoformat() for day in days],
            "exact_day": optional("exact_day", "true"),
            "categories": optional("categories", ""),
            "split": optional("split", fingerprints.map(_split_by_hash)),
            "target": [fractional_year(day) for day in days],
            "abstract": abstracts,
            "opening": openings,
            "fingerprint": fingerprints,
        }
    )
    papers["exact_day"] = ~papers["exact_day"].str.lower().isin(["false", "0", "no"])
    papers["split"] = papers["split"].str.lower()
    papers["category"] = papers["categories"].map(primary_category)
    return papers


def _split_by_hash(text_fingerprint: str) -> str:
    """70, 10 and 20 %, the same on every machine, with equal texts on the same side."""
    tenth = int(text_fingerprint, 16) % 10
    return "train" if tenth < 7 else "tune" if tenth < 8 else "test"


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
                f"Too few rows: the {split} split has {count} and needs {FEWEST_IN_SPLIT}."
            )
