"""Slow work on many texts, kept on disk as it goes."""

from collections.abc import Callable, Sequence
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
