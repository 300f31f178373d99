"""Keep things on disk, so that a kill at any moment leaves the old content or the new."""

import errno
import glob
import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from uuid import uuid4

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from . import config
from .errors import WhichNewerError

Report = Callable[[int, int], None]
"""A report is a function that is told how many steps are done, and how many there are."""
_CHUNK = 500
_ABANDONED_SECONDS = 600
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def silent(*progress: object) -> None:
    """Take a report or a warning, and tell nobody."""


def digest(*parts: Any) -> str:
    """Hash these values into a string that can be a file's name."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to; it becomes `path` if the block ends well.

    A file that it replaces keeps its mode, and a link stays a link.
    """
    path = _through_links(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex[:8]}.{path.name}")
    try:
        with naming(path):
            yield draft
            _keep_mode(path, draft)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_stream(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream that becomes `path`. Even during long work, a kill leaves no draft behind.

    The stream has no name until it is whole. What a kill in that last moment leaves is removed
    by a later call.
    """
    path = _through_links(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    for draft in path.parent.glob(f".{'[0-9a-f]' * 8}.{glob.escape(path.name)}"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                draft.unlink()
    with naming(path), tempfile.TemporaryFile(dir=path.parent) as stream:
        yield stream
        stream.seek(0)
        with replacing_file(path) as draft, draft.open("wb") as file:
            shutil.copyfileobj(stream, file)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder; it becomes `path` if the block ends well. One writer at a time."""
    path = _through_links(path)
    draft, previous = _beside(path, "draft"), _beside(path, "previous")
    recover_folder(path)
    for leftover in (draft, previous):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        with naming(path):
            draft.mkdir(parents=True)
            yield draft
        _keep_mode(path, draft)
        with _swapping(path):
            if path.exists():
                path.rename(previous)
            draft.rename(path)
    finally:
        recover_folder(path)
        shutil.rmtree(draft, ignore_errors=True)
    shutil.rmtree(previous, ignore_errors=True)


@contextmanager
def sole_writer(path: Path, work: str) -> Iterator[None]:
    """Refuse at once if another process is writing to `path`. `work` names it, as "training"."""
    path = path.resolve()
    is_fenced_in = path.is_dir() and not os.access(path.parent, os.W_OK)
    file = path / ".whichnewer.lock" if is_fenced_in else _beside(path, "lock")
    lock = FileLock(file, blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise WhichNewerError(
            f"Another {work} is writing to {path}. Wait for it, or choose another --out."
        ) from error
    try:
        yield
    finally:
        lock.release()
        file.unlink(missing_ok=True)


def recover_folder(path: Path) -> None:
    """Put the old folder back if a swap was killed between its renames. A live one is awaited."""
    if not path.exists() and _beside(path, "previous").is_dir():
        with _swapping(path):
            if not path.exists():
                _beside(path, "previous").rename(path)


@contextmanager
def database(path: Path | None) -> Iterator[sqlite3.Connection]:
    """Open an SQLite file, or a temporary one. Trouble with the disk comes out as an OSError."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path or "", timeout=60)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        name = str(path or f"a temporary file in {tempfile.gettempdir()}")
        code = getattr(error, "sqlite_errorcode", None)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            no_room = errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EFBIG
            raise OSError(no_room, str(error), name) from error
        raise OSError(f"Cannot use {name}: {error}") from error


def remembered(
    function: Callable[[list[str]], Any],
    texts: Sequence[str],
    memory: Path | sqlite3.Connection | None,
    report: Report = silent,
) -> NDArray[Any]:
    """Give `function`'s row for each text. `memory` keeps the rows, so each is computed once."""
    if not isinstance(memory, sqlite3.Connection):
        with database(memory) as connection:
            return remembered(function, texts, connection, report)
    memory.execute("CREATE TABLE IF NOT EXISTS rows (text PRIMARY KEY, type, is_single, bytes)")
    rows: dict[str, NDArray[Any]] = {}

    def recall(text: str) -> bool:
        query = "SELECT type, is_single, bytes FROM rows WHERE text = ?"
        for kind, is_single, content in memory.execute(query, [digest(text)]):
            rows[text] = np.frombuffer(content, kind).reshape(() if is_single else -1)
        return text in rows

    new = [text for text in dict.fromkeys(texts) if not recall(text)]
    for start in range(0, len(new), _CHUNK):
        report(start, len(new))
        chunk = new[start : start + _CHUNK]
        found = dict(zip(chunk, map(np.asarray, function(chunk)), strict=True))
        kept = ((digest(t), row.dtype.str, not row.ndim, row.tobytes()) for t, row in found.items())
        with memory:
            memory.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?)", kept)
        rows |= found
    report(len(new), len(new))
    return np.array([rows[text] for text in texts])


def in_words(error: OSError) -> str:
    """Say what went wrong with a file, and what to do about it."""
    if error.errno in _NO_ROOM:
        limit = ", or takes no file so large" if error.errno == errno.EFBIG else ""
        return (
            f"Cannot write {error.filename or 'a file'}: the disk is full{limit}. Earlier results "
            "are kept: make room, and try again."
        )
    if str(config.home()) in str(error):
        return f"Cannot use the cache. Set WHICHNEWER_HOME to a writable folder. ({error})"
    return str(error)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Make a full disk's error name `path`, in place of a draft or of no file at all."""
    try:
        yield
    except OSError as error:
        is_draft = any(
            part[0] == "." and (path.name in part or part.endswith(".draft"))
            for part in Path(error.filename2 or error.filename or "").parts
        )
        if error.errno in _NO_ROOM and (not error.filename or is_draft):
            error.filename = str(path)
        raise


def _through_links(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path


def _keep_mode(path: Path, draft: Path) -> None:
    if path.exists():
        shutil.copymode(path, draft)


def _beside(path: Path, suffix: str) -> Path:
    return path.parent / f".{path.name}.{suffix}"


def _swapping(path: Path) -> FileLock:
    """Give the lock for a swap. It lies in the cache, so that none stays among a user's files."""
    return FileLock(config.home() / "locks" / digest(str(path.resolve())))
