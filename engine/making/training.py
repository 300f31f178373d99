"""Train a game in a process of its own, which can be watched and stopped."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from .. import config
from ..corpus.documents.dated import LABEL, ORIGIN
from ..corpus.splits import FEWEST_DOCUMENTS
from ..errors import WhichNewerError
from .collection import is_dated

DOCUMENTS, STATUS = "documents.parquet", "status.json"
_KILLED = "Training was ended from outside, most likely for lack of memory. Try fewer documents."


class Status(NamedTuple):
    share: float = 0
    step: str = "Starting"
    error: str = ""


class Training:
    """A training is a process that makes a game in the folder `out`, or leaves that as it was.

    `documents` are those of a `Collection`, with the dates as they were mended. The fits along
    the way hold their words, so they are not cached: deleting the game must leave nothing behind.
    """

    def __init__(self, documents: pd.DataFrame, out: Path, title: str, most_seconds: int) -> None:
        has_date = is_dated(documents[LABEL])
        if has_date.sum() < FEWEST_DOCUMENTS:
            raise WhichNewerError(
                f"A game needs {FEWEST_DOCUMENTS} dated documents, and these are {has_date.sum()}. "
                "Type some dates, or add files."
            )
        self.out, self._scratch = out, TemporaryDirectory(prefix="whichnewer-training-")
        self._job = Path(self._scratch.name)
        documents = documents.assign(**{LABEL: documents[LABEL].where(has_date, "")})
        documents.drop(columns=ORIGIN).to_parquet(self._job / DOCUMENTS)
        arguments = [self._job, out.resolve(), title, os.getpid(), most_seconds]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "engine.making.worker", *map(str, arguments)],
            cwd=config.PROJECT,
            env=os.environ | {"WHICHNEWER_HOME": str(self._job)},
            stdin=subprocess.DEVNULL,
        )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def status(self) -> Status:
        """Tell how far the training has come.

        Once it has ended, there is an `error` unless it succeeded.
        """
        has_failed = self._process.poll() not in (None, 0)
        path = self._job / STATUS
        status = Status(*json.loads(path.read_bytes())) if path.exists() else Status()
        return status._replace(error=status.error or _KILLED) if has_failed else status

    def wait(self) -> None:
        self._process.wait()

    def close(self) -> None:
        """Stop the training if it still runs, and delete its copy of the documents."""
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()
