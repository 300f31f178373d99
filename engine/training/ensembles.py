"""Fit a dater on all training rows, or several times: on folds or on bootstrap samples."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import delayed

from .. import config
from ..corpus.splits import folds, kept_together
from ..daters import Ability, can
from ..daters.ensemble import Ensemble
from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..processes import in_workers
from ..run.manifest import DaterEntry
from ..storage import silent
from .fitting import Fitted, Progress
from .method import Method
from .recipes import Stage

Fit = Callable[[str, Stage, pd.DataFrame, Progress], Fitted]
"""A dater is fitted by `fit_stage`, or by teacher and student in its place."""
_IN_PARALLEL = range(500, 60_000)
"""With fewer training rows, a process takes longer to start than to fit; more fill the memory."""


@dataclass(frozen=True)
class FittedEnsemble:
    """This dater guesses the mean of its members, which were fitted on parts of `rows`."""

    members: list[Fitted]
    method: Method
    rows: pd.DataFrame

    def predict(self, table: pd.DataFrame, what: str) -> Floats:
        return np.mean([member.predict(table, what) for member in self.members], axis=0)

    def out_of_fold(self) -> "pd.Series[float]":
        """Guess each `train` row with the member whose fold left it out."""
        unseen = self.rows.groupby(folds(kept_together(self.rows), len(self.members), "outer"))
        parts = (rows.query("split == 'train'") for _, rows in unseen)
        return pd.concat(
            pd.Series(member.predict(rows, "its fold"), rows.index)
            for member, rows in zip(self.members, parts, strict=True)
        ).sort_index()

    @property
    def saved(self) -> Ensemble:
        return Ensemble([member.fit.saved for member in self.members])

    @property
    def folders(self) -> list[Path]:
        """List the folders that hold the members' saved weights."""
        return [member.fit.weights for member in self.members]

    def entry(self) -> DaterEntry:
        """Give the manifest's entry on this dater, with the first member's stages."""
        entry = DaterEntry(stages=self.members[0].stages)
        if len(self.members) > 1:
            entry["ensemble"], entry["members"] = self.method.ensemble, len(self.members)
        return entry


def fit_ensemble(
    fit: Fit, name: str, stage: Stage, table: pd.DataFrame, method: Method, progress: Progress
) -> FittedEnsemble:
    """Fit a stage once, or once on each of the method's parts."""
    rows = table[table["split"].isin(stage.splits)]
    if method.ensemble == "all":
        return FittedEnsemble([fit(name, stage, rows, progress)], method, rows)
    parts = _parts(rows, method)
    is_slow = any(can(dater, Ability.BACKBONE) for dater in (stage.dater, method.teacher or ""))
    if len(rows) in _IN_PARALLEL and not is_slow:  # the fits below then only read the cache
        progress(f"{name}: training", 0, len(parts))
        tasks = (delayed(_in_worker)(config.home(), fit, stage, part) for part in parts)
        for done, _ in enumerate(in_workers(tasks, -1), 1):
            progress(f"{name}: training", done, len(parts))
    members = [fit(f"{name} {n}/{len(parts)}", stage, p, progress) for n, p in enumerate(parts, 1)]
    return FittedEnsemble(members, method, rows)


def _parts(rows: pd.DataFrame, method: Method) -> list[pd.DataFrame]:
    numbers = range(method.members)
    if method.ensemble == "bootstrap":
        return [
            rows.sample(frac=1, replace=True, random_state=n, ignore_index=True) for n in numbers
        ]
    if kept_together(rows).nunique() < 2 * len(numbers):
        raise WhichNewerError(f"Too few training texts for {len(numbers)} folds.")
    fold = folds(kept_together(rows), method.members, "outer")
    return [rows[fold != n] for n in numbers]


def _in_worker(home: Path, fit: Fit, stage: Stage, part: pd.DataFrame) -> None:
    os.environ["WHICHNEWER_HOME"] = str(home)  # a worker may be left over from another training
    fit("", stage, part, silent)
