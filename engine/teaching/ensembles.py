"""A dater fitted on all training rows, or several times: on folds or on bootstrap samples."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from .. import config
from ..corpus.splits import folds
from ..daters.committee import Committee
from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..fitting import Fitted, Progress, silent
from ..recipes import Stage
from .bank import Bank
from .method import Method
from .student import Course, Lesson, is_slow

_IN_PARALLEL = range(500, 60_000)
"""Training rows. With fewer, a process takes longer to start than to fit; more fill the memory."""


@dataclass(frozen=True)
class Member:
    fitted: Fitted
    course: Course | None = None
    lessons: tuple[Lesson, ...] = ()


class Ensemble:
    """Its members' mean. Each has its own teacher, pseudo-labels and checkpoints."""

    def __init__(
        self,
        name: str,
        stage: Stage,
        papers: pd.DataFrame,
        method: Method,
        progress: Progress,
        bank: Bank | None = None,
        teacher: Stage | None = None,
    ) -> None:
        self.method, self.bank = method, bank
        self.rows = papers[papers["split"].isin(["train", "extra"] if stage.extra else ["train"])]
        self._fold = folds(self.rows["fingerprint"], method.members, "outer")
        parts, teacher = self._parts(), teacher or stage
        names = [f"{name} {n}/{len(parts)}" for n in range(1, len(parts) + 1)]
        make = partial(_member, stage, teacher, method, bank)
        if (
            len(parts) > 1
            and len(self.rows) in _IN_PARALLEL
            and not any(map(is_slow, (stage, teacher)))
        ):
            _fill_cache(make, parts, partial(progress, f"{name}: training"))
        self.members = [
            make(each if len(parts) > 1 else name, part, progress)
            for each, part in zip(names, parts, strict=True)
        ]
        self.fits = [member.fitted for member in self.members]

    def predict(self, table: pd.DataFrame, what: str) -> Floats:
        return mean_guess(self.fits, table, what)

    def out_of_fold(self) -> "pd.Series[float]":
        """With folds: for each `train` row, the guess of the member that never saw it."""
        unseen = [
            self.rows[self._fold == n].query("split == 'train'") for n in range(len(self.fits))
        ]
        return pd.concat(
            pd.Series(fit.predict(rows, "its fold"), rows.index)
            for fit, rows in zip(self.fits, unseen, strict=True)
        ).sort_index()

    @property
    def saved(self) -> Committee:
        return Committee([fitted.fit.saved for fitted in self.fits])

    def entry(self) -> dict[str, Any]:
        """For the manifest. The stages are the first member's."""
        several = {"ensemble": self.method.ensemble, "members": len(self.fits)}
        return {"stages": self.fits[0].stages()} | (several if len(self.fits) > 1 else {})

    def _parts(self) -> list[pd.DataFrame]:
        rows, numbers = self.rows, range(self.method.members)
        if self.method.ensemble == "bootstrap":
            return [
                rows.sample(frac=1, replace=True, random_state=n, ignore_index=True)
                for n in numbers
            ]
        if self.method.ensemble == "all":
            return [rows]
        if rows["fingerprint"].nunique() < 2 * len(numbers):
            raise WhichNewerError(f"Too few training texts for {len(numbers)} folds.")
        return [rows[self._fold != n] for n in numbers]


def mean_guess(fits: list[Fitted], table: pd.DataFrame, what: str) -> Floats:
    return np.mean([fitted.predict(table, what) for fitted in fits], axis=0)


def _member(
    stage: Stage,
    teacher: Stage,
    method: Method,
    bank: Bank | None,
    name: str,
    part: pd.DataFrame,
    progress: Progress,
) -> Member:
    if bank is None:
        return Member(Fitted(name, stage, part, progress))
    course = Course(name, stage, part, bank, progress)
    lessons = course.lessons(teacher, method)
    return Member(lessons[-1].student, course, tuple(lessons))


def _fill_cache(
    make: Callable[..., Member], parts: list[pd.DataFrame], report: Callable[[int, int], None]
) -> None:
    """The members are made in other processes; making them again here only reads the cache."""
    report(0, len(parts))
    tasks = (delayed(_in_worker)(config.home(), make, part) for part in parts)
    for done, _ in enumerate(Parallel(-1, return_as="generator_unordered")(tasks), 1):
        report(done, len(parts))


def _in_worker(home: Path, make: Callable[..., Member], part: pd.DataFrame) -> None:
    os.environ["WHICHNEWER_HOME"] = str(home)  # a worker may be left over from another training
    make("", part, silent)
