"""Do work in other processes, none of which outlives this one."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import Any

import psutil

from .errors import WhichNewerError

KILLED = (
    "A process that shared the work was killed, most likely for lack of memory. Close other "
    "programs, or give fewer texts at once."
)
_LOOK_EVERY = 0.2  # seconds


def in_workers(tasks: Iterable[Any], workers: int) -> Iterator[Any]:
    """Run tasks made with `joblib.delayed`, and give their results in order. -1 uses every core."""
    from joblib import Parallel

    options = {"initializer": end_with, "initargs": (os.getpid(),)}
    try:
        yield from Parallel(workers, "loky", "generator", batch_size=1, **options)(tasks)
    except BrokenExecutor as error:
        raise WhichNewerError(KILLED) from error


def end_with(parent_id: int) -> None:
    """Make this process end when another does, even if that one is killed without warning."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_LOOK_EVERY)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
