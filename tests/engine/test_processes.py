"""Workers that are killed, and workers whose parent is."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from joblib import delayed

from engine.errors import WhichNewerError
from engine.processes import in_workers

PARENT = """
import os, time
from joblib import delayed
from engine.processes import in_workers
for worker in in_workers([delayed(os.getpid)(), delayed(time.sleep)(200)], 2):
    print(worker, flush=True)
"""


def test_a_killed_worker_gives_a_message():
    with pytest.raises(WhichNewerError, match="was killed"):
        list(in_workers([delayed(os._exit)(9)] * 2, 2))


def test_workers_end_with_a_parent_that_is_killed():
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], cwd=root, stdout=subprocess.PIPE
    ) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    deadline = time.monotonic() + 100  # an idle worker would otherwise stay for five minutes
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.1)
