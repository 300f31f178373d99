"""Writing a run."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from filelock import FileLock, Timeout

from ..daters import REGISTRY, kind
from ..errors import WhichNewerError
from ..explain import neighbours
from ..explain.words import WORDS
from ..sources.base import TEXTS
from ..sources.speeches import PLACES
from ..storage import recover_folder, replacing_folder
from . import folders
from .manifest import Manifest
from .model_card import model_card

Content = pd.DataFrame | Mapping[str, Any] | Path
"""A table, JSON or arrays; or a file to copy."""
_OPTIONAL = [folders.OWN_STUDY, TEXTS, WORDS, "year_classes.parquet", "ease.parquet"]
_OPTIONAL += [neighbours.PAPERS, neighbours.ARRAYS, PLACES, "shares.parquet"]
_PARQUET: dict[str, Any] = {"compression": "zstd", "compression_level": 15}


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Around a whole training, so that a second one aimed here is refused before it starts."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    path = folder.with_name(f".{folder.name}.lock")
    lock = FileLock(path, blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise WhichNewerError(
            f"Another training is writing to {folder}. Wait for it, or choose another --out."
        ) from error
    try:
        _check_destination(folder)
        yield
    finally:
        lock.release()
        path.unlink(missing_ok=True)


def save_run(
    folder: Path,
    manifest: Manifest,
    files: Mapping[str, Content],
    weights: Mapping[str, Sequence[Path]],
) -> None:
    """Write a run, all or nothing. Files that the user added to an earlier run are kept."""
    _check_destination(folder)
    with replacing_folder(folder) as draft:
        if folder.exists():
            shutil.copytree(folder, draft, symlinks=True, dirs_exist_ok=True)
        for old in filter(_holds_a_dater, list(draft.iterdir())):
            shutil.rmtree(old)
        for name, members in weights.items():
            for number, source in enumerate(members, 1):
                place = draft / name / str(number) if len(members) > 1 else draft / name
                shutil.copytree(source, place, dirs_exist_ok=True)
        for name in _OPTIONAL:
            (draft / name).unlink(missing_ok=True)
        for name, content in {**files, folders.MANIFEST: manifest}.items():
            _write(draft / name, content)
        (draft / folders.CARD).write_text(model_card(manifest), "utf-8")


def _write(path: Path, content: Content) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, path)
    elif isinstance(content, pd.DataFrame):
        content.to_parquet(path, index=False, **_PARQUET)
    elif path.suffix == ".json":
        path.write_text(json.dumps(content, indent=2) + "\n", "utf-8")
    else:
        np.savez_compressed(path, **content)


def _holds_a_dater(folder: Path) -> bool:
    """And is not a folder of the user's that has a dater's name."""
    settings = (folder / "settings.json", folder / "1" / "settings.json")
    return kind(folder.name) in REGISTRY and any(path.exists() for path in settings)


def _check_destination(folder: Path) -> None:
    """A run may take the place of nothing, of an empty folder, or of another run."""
    recover_folder(folder)
    is_run = (folder / folders.MANIFEST).is_file() and (folder / folders.PREDICTIONS).is_file()
    if folder.is_file() or (any(folder.glob("*")) and not is_run):
        raise WhichNewerError(f"{folder} holds something other than a run. Choose another --out.")
