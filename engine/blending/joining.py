"""Line up a file's rows with the rows that are wanted. All of blending joins in this one way.

If both sides have ids, rows are matched by id. Otherwise they are matched by position, and
nothing is guessed about their order.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.reading import find_column, name_rows
from .columns import id_column
from .guess_files import GuessFile
from .names import listed


@dataclass(frozen=True)
class Wanted:
    """The wanted rows are those of the truth, of a run, or of a submission."""

    label: str
    count: int
    ids: "pd.Series[str] | None" = None
    """The ids are a Series, which is named after their column."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """A file may write each key for the id that it maps to."""

    @classmethod
    def of(cls, file: GuessFile, column: str | None) -> "Wanted":
        ids = read_ids(file.cells[column], file.label) if column else None
        return cls(file.label, len(file.cells), ids)


@dataclass(frozen=True)
class Join:
    """A join says where a file has each of the wanted rows."""

    file: GuessFile
    wanted: Wanted
    places: np.ndarray
    """Each wanted row has its position in the file, or −1 where the file lacks the row."""
    id_column: str | None
    """This column of the file holds ids, even if the rows were matched by position."""
    strangers: list[str]
    """Strangers are the ids in the file that are not wanted."""

    @property
    def is_by_id(self) -> bool:
        return self.id_column is not None and self.wanted.ids is not None

    def take(self, values: np.ndarray) -> np.ndarray:
        """Put a column of the file into the wanted order, with NaN for the rows that it lacks."""
        return np.where(self.places < 0, np.nan, values[self.places])

    def check_complete(
        self, needed: np.ndarray | None = None, names: "pd.Series[str] | None" = None
    ) -> None:
        """Refuse a file that lacks rows. Only the `needed` count, and `names` replace their ids."""
        is_missing = self.places < 0 if needed is None else needed & (self.places < 0)
        names = self.wanted.ids if names is None else names
        if names is None or not is_missing.any():
            return
        message = (
            f"{self.file.label} lacks {is_missing.sum():,} of the {self.wanted.count:,} ids of "
            f"{self.wanted.label}: {listed(names[is_missing].tolist())}."
        )
        if self.strangers:
            message += f" It has others, such as {listed(self.strangers[:3])}: keep ids as text."
        raise WhichNewerError(message)

    @property
    def about_strangers(self) -> str:
        return (
            f"{self.file.label} has {len(self.strangers):,} ids that {self.wanted.label} lacks: "
            f"{listed(self.strangers)}."
        )


def join(file: GuessFile, wanted: Wanted) -> Join:
    """Find the wanted rows in a file."""
    same_name = None if wanted.ids is None else find_column(file.cells, [str(wanted.ids.name)])
    column = same_name or id_column(file.cells)
    if wanted.ids is None or column is None:
        if len(file.cells) != wanted.count:
            raise WhichNewerError(
                f"{file.label} has {len(file.cells):,} rows, and {wanted.label} has "
                f"{wanted.count:,}. Without ids, rows are matched by position."
            )
        return Join(file, wanted, np.arange(wanted.count), column, [])
    ours, theirs = wanted.ids, read_ids(file.cells[column], file.label)
    if wanted.aliases:
        theirs = read_ids(theirs.map(wanted.aliases).fillna(theirs), file.label)
    if _are_floats(ours) != _are_floats(theirs):
        ours, theirs = ours.str.removesuffix(".0"), theirs.str.removesuffix(".0")
    places = pd.Index(theirs).get_indexer(pd.Index(ours))
    is_stranger = np.ones(len(theirs), bool)
    is_stranger[places[places >= 0]] = False
    return Join(file, wanted, places, column, theirs[is_stranger].tolist())


def read_ids(cells: "pd.Series[str]", file: str) -> "pd.Series[str]":
    """Read a column of ids, and refuse one that is missing or repeated."""
    ids = cells.str.strip()
    if (missing := ids == "").any():
        raise WhichNewerError(f"In {file}, the id is missing in {name_rows(ids.index[missing])}.")
    if len(repeated := ids[ids.duplicated()]):
        raise WhichNewerError(
            f"In {file}, ids are repeated: {listed(repeated.unique().tolist())}, in "
            f"{name_rows(repeated.index)}. Give each row its own."
        )
    return ids


def _are_floats(ids: "pd.Series[str]") -> bool:
    """Tell whether NumPy has turned ids such as 7 into 7.0."""
    return bool(ids.str.fullmatch(r"\d+\.0").all())
