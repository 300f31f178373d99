"""Fitted daters and their predictions, kept under a hash of all that decides them."""

import inspect
import json
import os
import platform
import sys
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock
from numpy.typing import NDArray
from sklearn.base import clone

from . import config
from .chunks import kept_rows
from .daters.base import Dater, Job
from .files import digest, replacing_file, replacing_folder

Report = Callable[[int, int], None]


def remembered(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's result, kept as JSON until its module or its arguments change."""
    source = inspect.getsource(sys.modules[function.__module__])
    path = config.home() / function.__name__ / f"{digest(source, *arguments)}.json"
    if not path.exists():
        with replacing_file(path) as draft:
            draft.write_text(json.dumps(function(*arguments)))
    return json.loads(path.read_bytes())


class CachedFit:
    """One dater with one set of settings on one training set."""

    def __init__(
        self,
        name: str,
        dater: Dater,
        texts: list[str],
        targets: list[float],
        sample_weight: list[float] | None,
        after: "CachedFit | None",
        tutor: "CachedFit | None" = None,
        **job: Any,
    ) -> None:
        """`tutor` gives the hints. `job` has a Job's `check` and `guessed`, where they are used."""
        self.name, self.dater, self.after, self.tutor = name, dater, after, tutor
        self.data, self.job = (texts, targets, sample_weight), job
        more = sorted(job.items()) + ([("tutor", tutor.folder.name)] if tutor else [])
        key = digest(dater.identity(), self.data, after and after.folder.name, *more)
        self.folder: Path = config.home() / "fits" / f"{name}-{key}"
        self.weights, self.work = self.folder / f"weights-{dater.layout}", self.folder / "work"

    def fit(self, report: Report) -> None:
        """Train, or go on from a checkpoint, unless the weights are there already."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):  # another process may be making this very fit
            if not self.weights.exists():
                self._train(report)

    def apply(self, method: str, texts: Sequence[str], report: Report) -> NDArray[Any]:
        """A row for each text, from a method of the dater as saved, which is how a run ships it."""
        return kept_rows(
            lambda chunk: getattr(self.saved, method)(chunk), texts, self.folder / method, report
        )

    @property
    def record(self) -> dict[str, Any]:
        """How long the fit took, and on what."""
        return json.loads((self.folder / "record.json").read_bytes())

    @cached_property
    def saved(self) -> Dater:
        return self.dater.load(self.weights)

    def _train(self, report: Report) -> None:
        record = self.folder / "record.json"
        started = time.monotonic() - (self.record["seconds"] if record.exists() else 0)

        def keep_record() -> None:  # at every step, so that the clock outlives a kill
            facts = {
                "seconds": round(time.monotonic() - started, 1),
                "device": self.dater.device_,
                "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
            }
            with replacing_file(record) as draft:
                draft.write_text(json.dumps(facts))

        def step(done: int, total: int) -> None:
            keep_record()
            report(done, total)

        start = self.after.work if self.after else None
        hints = self.tutor.saved.hints if self.tutor else None
        self.dater.fit(*self.data, job=Job(self.work, step, start, hints=hints, **self.job))
        keep_record()
        with replacing_folder(self.weights) as draft:
            self.dater.save(draft)
        self.dater = clone(self.dater)  # from here on, the weights are those that were saved
