"""Write a run to its folder."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..daters import REGISTRY, kind
from ..explain import old_index
from ..explain.lookalikes import CARD_LOOKALIKES
from ..explain.term_counts import WORDS
from ..sources.base import TEXTS
from ..sources.speeches import PLACES
from ..storage import recover_folder, replacing_folder, sole_writer
from ..tables.inputs import Inputs, is_run
from ..tables.inputs import origin as origin
from ..tables.outputs import check_folder, check_replaceable
from . import folders
from .manifest import Corpus, Manifest, read_manifest
from .model_card import model_card

Content = pd.DataFrame | Mapping[str, Any] | Path
"""A run's file is written from a table, from JSON or arrays, or as a copy of another file."""
_OPTIONAL = [folders.OWN_STUDY, TEXTS, WORDS, "year_classes.parquet", "ease.parquet"]
_OPTIONAL += [old_index.ROWS, old_index.ARRAYS, CARD_LOOKALIKES, PLACES, "shares.parquet"]
_OPTIONAL += [folders.DOCUMENTS, folders.WORD_COUNTS, folders.LIBRARY, folders.POOLING]
_OPTIONAL += [folders.EXCERPTS, folders.SMALL, folders.WORD_PARTS]
"""Only some runs have these files, so an earlier run's must not outlive it."""
_PARQUET: dict[str, Any] = {"compression": "zstd", "compression_level": 9}


@contextmanager
def claimed(folder: Path, inputs: Inputs = ()) -> Iterator[None]:
    """Hold a folder for a whole training, so that a second one aimed at it is refused at once."""
    recover_folder(folder)
    check_folder(folder, "a run", is_run, inputs)
    with sole_writer(folder, "training"):
        yield


def check_corpus(folder: Path, corpus: Corpus, force: bool) -> None:
    """Refuse to replace a run, unless it was made from the same rows or from the same file."""
    with suppress(OSError, ValueError, KeyError):  # there is no run, or none that still opens
        earlier = read_manifest(folder / folders.MANIFEST)["corpus"]
        is_same = earlier["fingerprint"] == corpus["fingerprint"] or (
            earlier["origin"] == corpus.get("origin")
            if "origin" in earlier
            else earlier["file"] == corpus["file"]
        )
        if not is_same:
            which = earlier["file"]
            if which == corpus["file"]:
                which = f"also called {which}"
            check_replaceable(folder, f"a run made from another corpus, {which}", force)


def save_run(
    folder: Path,
    manifest: Manifest,
    files: Mapping[str, Content],
    weights: Mapping[str, Sequence[Path]],
) -> None:
    """Write a run, all or nothing. Files that the user added to an earlier run are kept."""
    check_folder(folder, "a run", is_run)
    with replacing_folder(folder) as draft:
        if folder.exists():
            _copy(folder, draft)
        for old in filter(_holds_a_dater, list(draft.iterdir())):
            shutil.rmtree(old)
        shutil.rmtree(draft / folders.OPPONENTS, ignore_errors=True)
        for name, members in weights.items():
            for number, source in enumerate(members, 1):
                place = draft / name / str(number) if len(members) > 1 else draft / name
                _copy(source, place)
        for name in _OPTIONAL:
            (draft / name).unlink(missing_ok=True)
        for name, content in {**files, folders.MANIFEST: manifest}.items():
            _write(draft / name, content)
        (draft / folders.CARD).write_text(model_card(manifest), "utf-8")


def _copy(folder: Path, place: Path) -> None:
    """Copy a folder. `shutil.copytree` would go on past a full disk, and hide that error."""
    place.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            _copy(path, place / path.name)
        else:
            shutil.copy2(path, place / path.name, follow_symlinks=False)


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
    """Tell a dater's folder from a folder of the user's that has a dater's name."""
    settings = (folder / "settings.json", folder / "1" / "settings.json")
    return kind(folder.name) in REGISTRY and any(path.exists() for path in settings)
