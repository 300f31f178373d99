"""Find and read what holds the guesses: files, folders, DataFrames and arrays."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..tables.content import suffix
from ..tables.formats import SUFFIXES
from ..tables.frames import Frame, TableLike, as_source, open_table
from ..tables.inputs import is_run
from ..tables.reading import Table
from .columns import adds_up_to_one
from .names import many_classes, model_words

Warn = Callable[[str], None]
Tables = TableLike | Sequence[TableLike] | Mapping[str, TableLike]
"""The guesses come as one table or folder, as a list of them, or as a dict that names each."""
ARRAY = ".npy"
_UNNAMED = "DataFrame"
_PICKLES = (".pkl", ".pickle", ".joblib", ".npz")


@dataclass(frozen=True, eq=False)
class Found:
    """A found file is a file or a table in memory that has not been read yet."""

    source: Path | Frame | np.ndarray
    name: str
    """The file's model takes this name."""
    is_asked_for: bool = True
    """A file that only lay in a given folder was not asked for."""

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None

    @property
    def has_own_name(self) -> bool:
        """Tell whether the file can name a model.

        A DataFrame in a list cannot, so its column does.
        """
        return bool(self.path) or not self.name.startswith(_UNNAMED)

    @property
    def stem(self) -> str:
        """Give the file's own name, without its folder and its suffix."""
        return _stem(self.path) if self.path else self.name

    @property
    def label(self) -> str:
        """Name the file for a message, in a way that tells apart files of one name."""
        if not self.path:
            return self.name
        if self.name == self.stem:
            return self.path.name
        return f"{self.path.parent.name}/{self.path.name}".removeprefix("/")


@dataclass(frozen=True, eq=False, kw_only=True)
class GuessFile(Found):
    """A guess file is a file or a table in memory that has been read."""

    cells: pd.DataFrame
    """A table's cells are text. An array is one column of numbers, under the array's name."""
    table: Table | None
    """An array has no table, and so has None here."""


def find_files(given: Tables) -> list[Found]:
    """List all that is given, with the tables and arrays inside any folder."""
    if isinstance(given, Mapping):
        found = [_named(table, str(name)) for name, table in given.items()]
    else:
        tables = _as_list(given)
        on_disk = [Path(table) for table in tables if isinstance(table, Path | str)]
        in_memory = [table for table in tables if not isinstance(table, Path | str)]
        found = _on_disk(on_disk) + _in_memory(in_memory)
    if not found:
        raise WhichNewerError("Give at least one file.")
    return _aligned(found)


def passed_over(given: Tables) -> list[str]:
    """List the files in the given folders that are neither a table nor an array."""
    tables = _as_list(given)
    folders = [Path(table) for table in tables if isinstance(table, Path | str)]
    return [
        file.relative_to(folder).as_posix()
        for folder in filter(Path.is_dir, folders)
        for file in _files_in(folder)
        if not _is_readable(file)
    ]


def read_file(found: Found, known: Sequence[str], sheet: str | None, warn: Warn) -> GuessFile:
    """Read a table or an array. The `known` names help to find the header, but may be absent."""

    def holding(cells: pd.DataFrame, table: Table | None) -> GuessFile:
        return GuessFile(found.source, found.name, found.is_asked_for, cells=cells, table=table)

    def of_one_column(values: np.ndarray | list[str]) -> GuessFile:
        return holding(pd.DataFrame({found.name: values}, np.arange(1, len(values) + 1)), None)

    source = found.source
    if isinstance(source, Path) and suffix(source) in _PICKLES:
        raise WhichNewerError(f"Cannot read {found.label}. Save it as a table, or with numpy.save.")
    if isinstance(source, Path) and suffix(source) == ARRAY:
        source = _mapped(source, found.label)
    if isinstance(source, np.ndarray):
        return of_one_column(_one_guess_a_row(source, found.label))
    try:
        table = open_table(source, known, sheet=sheet)
    except WhichNewerError:  # any other fault comes again
        table = open_table(source, (), sheet=sheet)
    for note in table.notes:
        warn(note)
    cells = pd.concat(table.chunks())
    if cells.shape[1] == 1 and re.fullmatch(r"-?\d+\.\d+(?:e[-+]\d+)?", cells.columns[0]):
        return of_one_column([cells.columns[0], *cells.iloc[:, 0]])  # numpy.savetxt has no header
    for _, values in cells.items():
        table.check_numbers(values)
    return holding(cells, table)


def _as_list(given: Tables) -> Sequence[Any]:
    return given if isinstance(given, Sequence) and not isinstance(given, str) else [given]


def _on_disk(paths: list[Path]) -> list[Found]:
    """Name each model after its file. A file such as submission.csv takes its folder's name."""
    asked: dict[Path, bool] = {}
    for path in paths:
        files = [*filter(_is_readable, _files_in(path))] if path.is_dir() else [path]
        if not files:
            raise WhichNewerError(f"{path} holds no table and no {ARRAY} file.")
        for file in files:
            asked[file] = asked.get(file, False) or file == path
    stems, folders = [_stem(path) for path in asked], [path.parent for path in asked]

    def name(path: Path) -> str:
        stem, folder = _stem(path), path.parent.name
        says_enough = stems.count(stem) == 1 and model_words(stem)
        if says_enough or not folder or len(set(folders)) == 1:
            return stem
        if model_words(stem) or folders.count(path.parent) > 1:
            return f"{folder} {stem}"
        return folder

    return [Found(path, name(path), is_asked) for path, is_asked in asked.items()]


def _in_memory(tables: Iterable[TableLike]) -> list[Found]:
    """Name the models in memory.

    A Series has its own name. Arrays, or the columns of one, are model_1, model_2 and so on.
    """
    found, unnamed = list[Found](), 0
    for table in tables:
        if isinstance(table, pd.DataFrame):
            found.append(_named(table, f"{_UNNAMED} {len(found) + 1}" if found else _UNNAMED))
        elif isinstance(table, pd.Series) and table.name is not None:
            found.append(_named(table, str(table.name)))
        else:
            for column in _models_in(table):
                unnamed += 1
                found.append(_named(column, f"model_{unnamed}"))
    return found


def _models_in(table: TableLike) -> list[TableLike]:
    """Split an array that has a column for each model. That of predict_proba stays whole."""
    if not isinstance(table, np.ndarray) or table.ndim != 2 or table.dtype.kind not in "fiub":
        return [table]
    return [table] if adds_up_to_one(pd.DataFrame(table)) else list(table.T)


def _named(table: TableLike, name: str) -> Found:
    if isinstance(table, list | tuple):
        table = np.asarray(table)
    if isinstance(table, np.ndarray) and table.dtype.kind in "fiu":
        return Found(table, name)
    if isinstance(table, np.ndarray | pd.Series) and table.ndim == 1:
        table = pd.Series(table).to_frame(name)
    return Found(as_source(table, name), name)


def _aligned(found: list[Found]) -> list[Found]:
    """Put DataFrames that share their index labels into one order, as pandas would."""
    frames = [each.source for each in found if isinstance(each.source, Frame)]
    if not frames or not (order := frames[0].table.index).is_unique:
        return found

    def in_order(each: Found) -> Found:
        if not isinstance(each.source, Frame):
            return each
        table = each.source.table
        if len(table) != len(order) or not order.isin(table.index).all():
            return each
        return Found(Frame(table.loc[order], each.source.name), each.name)

    return [in_order(each) for each in found]


def _files_in(folder: Path) -> list[Path]:
    """List the files in a folder and in its folders, except hidden ones and those of runs."""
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


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _mapped(path: Path, label: str) -> np.ndarray:
    """Map an array's file, so that nothing is unpickled and a false header costs no memory."""
    if not path.is_file():
        raise WhichNewerError(f"There is no file {path}.")
    try:
        mapped = np.lib.format.open_memmap(path, "r")
        if mapped.dtype.kind not in "fiub":
            raise ValueError(mapped.dtype)
    except (ValueError, EOFError) as error:
        raise WhichNewerError(
            f"{label} is no whole array of numbers. Save it with "
            "numpy.save(name, numpy.asarray(guesses, float))."
        ) from error
    return mapped


def _one_guess_a_row(given: np.ndarray, label: str) -> np.ndarray:
    """Flatten an array. From the two columns of predict_proba, take the probability of a yes."""
    array = np.atleast_1d(np.array(given, np.float64).squeeze())
    if array.ndim == 2 and adds_up_to_one(pd.DataFrame(array[array.any(axis=1)]).dropna()):
        if array.shape[1] == 2:
            return array[:, 1]
        raise WhichNewerError(many_classes(label, array.shape[1]))
    if array.ndim > 1 or not len(array):
        raise WhichNewerError(
            f"{label} has the shape {given.shape}, and a model has one guess a row. Give each "
            "model an array of its own, and average its folds first."
        )
    return array
