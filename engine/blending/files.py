"""Files of outside models' guesses: finding and reading them, their names, ids and columns."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.content import suffix
from ..tables.formats import SUFFIXES
from ..tables.inputs import is_run
from ..tables.labels import read_numbers
from ..tables.reading import Table, column_named, find_column, name_rows

Warn = Callable[[str], None]
Paths = Path | str | Sequence[Path | str]
ARRAY = ".npy"
FOLD = re.compile(r"(?i)(?:k|cv)?[ _]?folds?(?:[ _]?(?:id|idx|no|num))?")
_ID = re.compile(r"(?i:id|.*[ _.-]id|id[ _].*)|.*[a-z](?:Id|ID)")
_ROW_NUMBER = re.compile(r"(?i)index|idx|row|level_0|unnamed.*|")
_BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")
_SEEN = frozenset("oof oofs cv val valid validation train".split())
_UNSEEN = frozenset("test sub subs submission".split())
_GUESS = frozenset(
    "pred preds prediction predictions predicted guess guesses prob probs proba probability "
    "estimate y hat yhat".split()
)
_SAMPLE = 200


@dataclass(frozen=True)
class Found:
    path: Path
    name: str
    """What its model is called."""
    is_asked_for: bool
    """Or else it only lay in a folder that was."""

    @property
    def label(self) -> str:
        """For a message. It tells apart files of one name."""
        is_own = self.name == _stem(self.path)
        return self.path.name if is_own else f"{self.path.parent.name}/{self.path.name}"

    @property
    def is_of_seen_rows(self) -> bool:
        """By its name, such as oof_lgbm.csv."""
        return bool(_SEEN & {*words(_stem(self.path))})

    @property
    def is_of_unseen_rows(self) -> bool:
        return bool(_UNSEEN & {*words(_stem(self.path))}) and not self.is_of_seen_rows


@dataclass(frozen=True, eq=False)
class GuessFile(Found):
    cells: pd.DataFrame
    """A table's are text. An array is one column of numbers, under the file's name."""
    table: Table | None


def find_files(given: Paths) -> list[Found]:
    """A file names its model. Where that says nothing, as in alice/submission.csv, its folder."""
    asked: dict[Path, bool] = {}
    for path in _paths(given):
        files = [*filter(_is_readable, _files_in(path))] if path.is_dir() else [path]
        if not files:
            raise WhichNewerError(f"{path} holds no table and no {ARRAY} file.")
        for file in files:
            asked[file] = asked.get(file, False) or file == path
    if not asked:
        raise WhichNewerError("Give at least one file.")
    stems, folders = [_stem(path) for path in asked], [path.parent for path in asked]

    def name(path: Path) -> str:
        stem, folder = _stem(path), path.parent.name
        is_shared = stems.count(stem) > 1 and len(set(folders)) > 1
        if not folder or not (is_shared or (not essence(stem) and len(set(folders)) > 1)):
            return stem
        return f"{folder} {stem}" if essence(stem) or folders.count(path.parent) > 1 else folder

    return [Found(path, name(path), is_asked) for path, is_asked in asked.items()]


def passed_over(given: Paths) -> list[str]:
    """The files in these folders that are neither table nor array."""
    return [
        file.relative_to(folder).as_posix()
        for folder in filter(Path.is_dir, _paths(given))
        for file in _files_in(folder)
        if not _is_readable(file)
    ]


def read_file(found: Found, known: Sequence[str], sheet: str | None, warn: Warn) -> GuessFile:
    """A `known` column's name helps to find the header, but need not be there."""
    if suffix(found.path) == ARRAY:
        column = _read_array(found)
        cells = pd.DataFrame({found.name: column}, np.arange(1, len(column) + 1))
        return GuessFile(found.path, found.name, found.is_asked_for, cells, None)
    if suffix(found.path) in (".pkl", ".pickle", ".joblib", ".npz"):
        raise WhichNewerError(f"Cannot read {found.label}. Save it as a table, or with numpy.save.")
    try:
        table = Table(found.path, known, sheet=sheet)
    except WhichNewerError:  # any other fault comes again
        table = Table(found.path, (), sheet=sheet)
    for note in table.notes:
        warn(note)
    cells = pd.concat(table.chunks())
    if cells.shape[1] == 1 and re.fullmatch(r"-?\d+\.\d+(?:e[-+]\d+)?", cells.columns[0]):
        lines = [cells.columns[0], *cells.iloc[:, 0]]  # numpy.savetxt writes no header
        cells = pd.DataFrame({found.name: lines}, np.arange(1, len(lines) + 1))
        return GuessFile(found.path, found.name, found.is_asked_for, cells, None)
    for _, values in cells.items():
        table.check_numbers(values)
    return GuessFile(found.path, found.name, found.is_asked_for, cells, table)


def words(name: str) -> list[str]:
    """Those of OOFPredsLGBM too."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def essence(name: str) -> list[str]:
    """The words that say which model it is, and not which rows: oof_lgbm is lgbm_test."""
    return [word for word in words(name) if word not in _SEEN | _UNSEEN | _GUESS]


def says_guess(name: str) -> bool:
    """A bare `y` is as often the truth."""
    return bool((_GUESS - {"y"} | {"oof"}) & {*words(name)})


def id_column(
    cells: pd.DataFrame, chosen: str | None = None, others: Sequence[pd.DataFrame] = ()
) -> str | None:
    """`id`; or a column such as `HouseId`; or a first column that the `others` have too."""
    if chosen is not None:
        return column_named(cells, [chosen]) if chosen else None
    likely = [name for name in cells.columns.drop_duplicates(keep=False) if _ID.fullmatch(name)]
    first = cells.columns[0]
    if cells.shape[1] > 1 and any(first in each.columns for each in others):
        has_decimals = cells.iloc[:_SAMPLE, 0].astype("str").str.fullmatch(r"-?\d*[.,]\d+").any()
        likely += [first] * bool(first and not has_decimals)
    return find_column(cells, ["id"]) or next((n for n in likely if cells[n].is_unique), None)


def read_ids(cells: "pd.Series[str]", file: str) -> "pd.Series[str]":
    ids = cells.str.strip()
    if (missing := ids == "").any():
        raise WhichNewerError(f"In {file}, the id is missing in {name_rows(ids.index[missing])}.")
    if len(repeated := ids[ids.duplicated()]):
        raise WhichNewerError(
            f"In {file}, ids are repeated: {listed(repeated.unique().tolist())}, in "
            f"{name_rows(repeated.index)}. Give each row its own."
        )
    return ids


def places_of(wanted: "pd.Series[str]", ids: "pd.Series[str]") -> np.ndarray:
    """Where each wanted id stands among `ids`, or −1. NumPy turns the id 7 into 7.0."""
    if ids.str.fullmatch(r"\d+\.0").all() != wanted.str.fullmatch(r"\d+\.0").all():
        wanted, ids = (each.str.removesuffix(".0") for each in (wanted, ids))
    return pd.Index(ids).get_indexer(pd.Index(wanted))


def likely_models(cells: pd.DataFrame, taken: Collection[str], is_date: bool = False) -> list[str]:
    """The columns that hold mostly numbers, but for row numbers, folds and ids."""

    def holds_guesses(column: "pd.Series[str]") -> bool:
        if column.dtype == np.float64:
            return True
        filled = column[~is_blank(column)].head(_SAMPLE).str.strip()
        looks_numeric = filled.str.fullmatch(r"(?i)[-+−$€£%\d\s.,e'’]+|[-+]?inf\w*")
        looks_dated = filled.str.fullmatch(r"\d{4}-\d\d(?:-\d\d.*)?|\d\d?([.-])\d\d?[.-]\d{4}")
        return filled.empty or (looks_numeric & ~looks_dated | looks_dated & is_date).mean() > 0.5

    def is_bookkeeping(name: str) -> bool:
        return cells.shape[1] > 1 and any(p.fullmatch(name) for p in (FOLD, _ID, _ROW_NUMBER))

    return [
        str(name)
        for name, column in cells.items()
        if name not in taken and not is_bookkeeping(str(name)) and holds_guesses(column)
    ]


def own_columns(file: GuessFile, taken: Collection[str], is_date: bool = False) -> list[str]:
    """Those of one model's file that may hold its guesses. `pred` goes before any other."""
    names = likely_models(file.cells, taken, is_date)
    if len(plain := [name for name in names if not essence(name) and says_guess(name)]) == 1:
        return plain
    if len(names) == 2 and adds_up_to_one(file.cells[names].head(_SAMPLE).apply(as_numbers)):
        return names[1:]  # as from predict_proba: no, then yes
    return names


def adds_up_to_one(numbers: pd.DataFrame) -> bool:
    return bool(numbers.min().min() >= 0 and np.allclose(numbers.sum(axis=1), 1, atol=0.02))


def is_blank(cells: "pd.Series[str]") -> "pd.Series[bool]":
    return cells.astype("str").fillna("").str.strip().str.lower().isin(_BLANK)


def as_numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """NaN where a cell holds none. What programs write is read a hundred times as fast."""
    with suppress(ValueError):
        return cells.astype(np.float64)
    with suppress(ValueError):
        return cells.mask(is_blank(cells), "nan").astype(np.float64)
    return read_numbers(cells)


def check_finite(numbers: "pd.Series[float]", cells: "pd.Series[str]", file: str) -> None:
    """Name the rows of a column that hold a blank, an infinity or something else."""
    bad = cells[~np.isfinite(numbers.to_numpy())].astype("str").fillna("").str.strip()
    if bad.empty:
        return
    is_infinite = bad.str.contains("(?i)^[-+−]?(?:inf|∞)") | np.isinf(numbers[bad.index])
    other = bad[~is_blank(bad) & ~is_infinite]
    faults = {"is blank": bad[is_blank(bad)], "is infinite": bad[is_infinite]}
    if len(other):
        faults[f"holds no number ('{other.iloc[0][:40]}')"] = other
    causes = [f"{fault} in {name_rows(rows.index)}" for fault, rows in faults.items() if len(rows)]
    raise WhichNewerError(f"In {file}, the column '{cells.name}' {', and '.join(causes)}.")


def listed(names: Sequence[str]) -> str:
    """As in "'a', 'b', 'c', 'd', 'e' and 40 more"."""
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(f"'{name[:60]}'" for name in names[:5]) + more


def _files_in(folder: Path) -> list[Path]:
    """With those of its folders, but for hidden ones and runs."""
    inside = [
        path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "~$", "__"))
    ]
    files = [path for path in inside if path.is_file()]
    for path in inside:
        if path.is_dir() and not path.is_symlink() and not is_run(path):
            files += _files_in(path)
    return files


def _is_readable(path: Path) -> bool:
    return suffix(path) in (*SUFFIXES, ARRAY)


def _paths(given: Paths) -> list[Path]:
    return [*map(Path, [given] if isinstance(given, str | Path) else given)]


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _read_array(found: Found) -> np.ndarray:
    """Mapped, so that a header that promises terabytes costs nothing; and never unpickled."""
    if not found.path.is_file():
        raise WhichNewerError(f"There is no file {found.path}.")
    try:
        mapped = np.lib.format.open_memmap(found.path, "r")
        if mapped.dtype.kind not in "fiub":
            raise ValueError(mapped.dtype)
    except (ValueError, EOFError) as error:
        raise WhichNewerError(
            f"{found.label} is no whole array of numbers. Save it with "
            "numpy.save(name, numpy.asarray(guesses, float))."
        ) from error
    array = np.atleast_1d(np.array(mapped, np.float64).squeeze())
    if array.ndim == 2 and adds_up_to_one(pd.DataFrame(array[array.any(axis=1)]).dropna()):
        if array.shape[1] == 2:
            return array[:, 1]
        raise WhichNewerError(many_classes(found.label, array.shape[1]))
    if array.ndim > 1 or not len(array):
        raise WhichNewerError(
            f"{found.label} has the shape {mapped.shape}, and a model has one guess a row. Save "
            "one model in a file, and average its folds first."
        )
    return array


def many_classes(what: str, count: int) -> str:
    return (
        f"{what} has {count} classes. A multi-class task cannot be blended here: the truth must be "
        "a number, a date, or yes or no."
    )
