"""Decide which rows fit the weights, and which judge them."""

import numpy as np
import pandas as pd

from ..corpus.splits import FEWEST_IN_SPLIT
from ..errors import WhichNewerError
from ..tables.reading import name_rows
from .guess_files import Warn
from .names import listed

_SPLITS = {"tune": "tune", "test": "test", "train": "train", "extra": "train"}
_SPLITS |= dict.fromkeys(["validation", "valid", "val", "dev"], "tune")
_OUR_FOLDS, _MOST_FOLDS = 5, 10


def given_splits(cells: "pd.Series[str]", warn: Warn) -> "pd.Series[str]":
    """Read a column of splits, under any of their usual names."""
    splits = cells.str.strip().str.lower().map(_SPLITS)
    if len(unknown := cells[splits.isna()]):
        raise WhichNewerError(
            f"Unknown split '{unknown.iloc[0][:40]}' in {name_rows(unknown.index)}. "
            "Choose from: tune, test, train. For cross-validation, call the column 'fold'."
        )
    if count := (splits == "train").sum():
        if not (splits == "tune").any():
            warn(
                "No row is in 'tune', so those of 'train' tune: their guesses must be out of fold."
            )
            return splits.replace("train", "tune")
        warn(f"Left out the {count:,} rows of 'train': a model has seen those.")
    return splits


def halves_and_folds(groups: "pd.Series[str]", given: "pd.Series[str] | None") -> pd.DataFrame:
    """Deal the rows into folds for the workbench, and into halves for the other pages.

    Groups are dealt in the order of their hashes, so that neither labels nor the rows' order have
    a say.
    """
    sizes = groups.value_counts(sort=False)
    sizes = sizes.iloc[np.argsort(pd.util.hash_array(sizes.index.to_numpy(object)), kind="stable")]
    place = groups.map((sizes.cumsum() - sizes / 2) / len(groups))
    folds = (place * _OUR_FOLDS).astype(int).to_numpy()
    if given is not None and given.nunique() > 1:
        folds = pd.factorize(given, sort=True, use_na_sentinel=False)[0] % _MOST_FOLDS
    return pd.DataFrame(
        {"split": np.where(place < 0.5, "tune", "test"), "fold": folds}, groups.index
    )


def check_splits(rows: pd.DataFrame, target: str, warn: Warn) -> None:
    """Refuse splits that are too small to judge by, and name the groups that they tear apart."""
    for split in ("tune", "test"):
        part = rows[rows["split"] == split]
        if len(part) < FEWEST_IN_SPLIT or part["group"].nunique() < 2:
            raise WhichNewerError(
                f"Too little to judge by: {split} needs {FEWEST_IN_SPLIT} rows in two groups or "
                f"more, and has {len(part)} in {part['group'].nunique()}."
            )
        if part["target"].nunique() == 1:
            raise WhichNewerError(f"The truth, '{target}', is constant in the rows of {split}.")
    column, where = ("fold", "several folds") if "fold" in rows else ("split", "both tune and test")
    in_both = rows.drop_duplicates(["group", column])["group"].pipe(lambda g: g[g.duplicated()])
    if len(in_both):
        warn(f"In {where}, which flatters the figures: {listed(in_both.unique().tolist())}.")
