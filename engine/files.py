"""Writing so that a kill at any moment leaves the old content or the new, never a part."""

import errno
import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from . import config


def digest(*parts: Any) -> str:
    """A file name that stands for these values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to; it becomes `path` if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex[:8]}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder; it becomes `path` if the block ends well. One writer at a time."""
    draft, previous = _beside(path, "draft"), _beside(path, "previous")
    recover_folder(path)
    for leftover in (draft, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            path.rename(previous)
        draft.rename(path)
    finally:
        recover_folder(path)
        shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(previous, ignore_errors=True)


def recover_folder(path: Path) -> None:
    """Put the old folder back if a swap, which takes two renames, was killed between them."""
    if not path.exists() and _beside(path, "previous").is_dir():
        _beside(path, "previous").rename(path)


def in_words(error: OSError) -> str:
    """What went wrong with a file, and what to do about it."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full. Earlier results are kept: make room, and try again."
    if str(config.home()) in str(error):
        return f"Cannot use the cache. Set WHICHNEWER_HOME to a writable folder. ({error})"
    return str(error)


def _beside(path: Path, suffix: str) -> Path:
    return path.parent / f".{path.name}.{suffix}"
