"""Read a run's files, with one clear error for a file that is missing or damaged."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd
import pyarrow.parquet as pq

from ..errors import WhichNewerError
from ..storage import recover_folder
from .folders import MANIFEST

_DAMAGE = (OSError, ValueError, KeyError, TypeError, AttributeError, EOFError, BadZipFile)


def identity(folder: Path) -> str:
    """Name the state of a run's folder. The name changes when the run is written anew."""
    recover_folder(folder)
    return f"{folder}@{(folder / MANIFEST).stat().st_mtime_ns}"


def path_in(folder: Path, name: str | Path) -> Path:
    """Find a run's file. A run reads only its own files, whatever its names and links say."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise WhichNewerError(f"The run in {folder} points outside its folder: '{name}'.")
    return folder / name


def table_in(folder: Path, name: str) -> pd.DataFrame:
    with reading(folder, name), pq.ParquetFile(path_in(folder, name)) as file:
        return file.read().to_pandas()  # pandas' own reader is slow to import


@contextmanager
def reading(folder: Path, part: str) -> Iterator[None]:
    """Turn whatever goes wrong while a part of a run is read into a message that names it."""
    try:
        yield
    except _DAMAGE as error:
        why = "it is missing" if isinstance(error, FileNotFoundError) else str(error)
        raise WhichNewerError(
            f"The run in {folder} is damaged: cannot read {part} ({why.split('. ')[0][:120]})."
        ) from error
