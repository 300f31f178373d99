"""Slow work on many texts, kept on disk as it goes."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .files import digest, replacing_file

_CHUNK = 500


def kept_rows(
    function: Callable[[list[str]], NDArray[Any]],
    texts: Sequence[str],
    folder: Path,
    report: Callable[[int, int], None],
) -> NDArray[Any]:
    """`function`'s row for each text. Chunks that are in `folder` are not computed again."""
    chunks = []
    for start in range(0, len(texts), _CHUNK):
        chunk = list(texts[start : start + _CHUNK])
        path = folder / f"{digest(chunk)}.npy"
        if not path.exists():
            report(start, len(texts))
            with replacing_file(path) as draft:
                np.save(draft, function(chunk))
        chunks.append(np.load(path))
    report(len(texts), len(texts))
    return np.concatenate(chunks) if chunks else np.empty(0)


@contextmanager
def database(path: Path | None) -> Iterator[sqlite3.Connection]:
    """Without a path, a temporary one. Trouble with the disk comes out as an OSError."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path or "", timeout=60)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        raise OSError(f"{path or 'A temporary file'}: {error}") from error


def once_a_text(
    function: Callable[[list[str]], Sequence[Any]],
    texts: Sequence[str],
    memory: sqlite3.Connection,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> list[Any]:
    """`function`'s result for each text. What is in `memory` is not computed again."""
    memory.execute("CREATE TABLE IF NOT EXISTS results (text PRIMARY KEY, result) WITHOUT ROWID")

    def recall(text: str) -> tuple[str] | None:
        return memory.execute(
            "SELECT result FROM results WHERE text = ?", [digest(text)]
        ).fetchone()

    new = [text for text in dict.fromkeys(texts) if not recall(text)]
    for start in range(0, len(new), _CHUNK):
        report(start, len(new))
        chunk = new[start : start + _CHUNK]
        rows = list(zip(map(digest, chunk), map(json.dumps, function(chunk)), strict=True))
        with memory:
            memory.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
    report(len(new), len(new))
    return [json.loads(*recall(text) or ()) for text in texts]
