"""Keep fitted daters and their predictions under a hash of all that decides them."""

import json
import os
import platform
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock
from numpy.typing import NDArray
from sklearn.base import clone

from .. import config
from ..daters.base import Dater, Job
from ..storage import Report, digest, remembered, replacing_file, replacing_folder


@dataclass
class CachedFit:
    """This is the fit of one dater with one set of settings on one training set."""

    unfitted: Dater
    folder: Path

    @property
    def weights(self) -> Path:
        return self.folder / f"weights-{self.unfitted.layout}"

    @property
    def record(self) -> dict[str, Any]:
        """Read how long the fit took, and on what machine."""
        return json.loads((self.folder / "record.json").read_bytes())

    @cached_property
    def saved(self) -> Dater:
        return self.unfitted.load(self.weights)

    def apply(self, method: str, texts: Sequence[str], report: Report) -> NDArray[Any]:
        """Call a method of the saved dater, as a run would, and remember each text's row."""
        memory = self.weights.with_suffix(f".{method}.sqlite")
        return remembered(lambda new: getattr(self.saved, method)(new), texts, memory, report)


def fit_once(
    name: str,
    unfitted: Dater,
    data: tuple[list[str], list[float], list[float] | None],
    report: Report,
    after: CachedFit | None = None,
    guide: CachedFit | None = None,
    **job: Any,
) -> CachedFit:
    """Train on texts, targets and weights, or go on from a checkpoint, unless that is done.

    `guide` gives the hints. `job` has a Job's other data, where it is used.
    """
    others = [other and other.folder.name for other in (after, guide)]
    key = digest(unfitted.identity(), data, others, job)
    fit, dater = CachedFit(unfitted, config.home() / "fits" / f"{name}-{key}"), clone(unfitted)
    record = fit.folder / "record.json"

    def keep_record() -> None:  # at every step, so that the clock outlives a kill
        facts = {
            "seconds": round(time.monotonic() - started, 1),
            "device": dater.device_,
            "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        }
        with replacing_file(record) as draft:
            draft.write_text(json.dumps(facts))

    def step(done: int, total: int) -> None:
        keep_record()
        report(done, total)

    with FileLock(fit.folder / "lock"):  # another process may be making this very fit
        if not fit.weights.exists():
            started = time.monotonic() - (fit.record["seconds"] if record.exists() else 0)
            start = after.folder / "work" if after else None
            hints = guide.saved.hints if guide else None
            dater.fit(*data, job=Job(fit.folder / "work", step, start, hints=hints, **job))
            keep_record()
            with replacing_folder(fit.weights) as draft:
                dater.save(draft)
    return fit
