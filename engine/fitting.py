"""Fitting a recipe's stages on one corpus, through the cache."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cache import CachedFit
from .corpus.balance import flat_weights, priority_sample
from .corpus.passages import later_passages
from .daters import dater_class
from .evaluation.intervals import Floats
from .recipes import Stage

Progress = Callable[[str, int, int], None]
"""Told what is being done, its steps done and its steps in all."""


class Fitted:
    """A stage, fitted. It sees `train` and perhaps `extra`, never a held-out paper."""

    def __init__(self, name: str, stage: Stage, papers: pd.DataFrame, progress: Progress) -> None:
        self.name, self.stage, self.progress = name, stage, progress
        self.before: Fitted | None = None
        if stage.after:
            self.before = Fitted(f"{name}, earlier stage", stage.after, papers, progress)
        seen, weights = _choose_papers(stage, papers)
        texts, targets = seen["opening"].tolist(), seen["target"].to_numpy()
        if stage.teacher:
            teacher = Fitted(f"{name}'s teacher", stage.teacher, papers, progress)
            guesses = teacher.predict(seen, "training papers")
            targets = (targets + stage.teacher_share * (guesses - targets)).round(3)
        if stage.later:
            more = later_passages(seen)
            texts, targets = texts + more["text"].tolist(), np.r_[targets, targets[more["row"]]]
            weights = np.r_[weights, stage.later * more["size"] * weights[more["row"]]]
        self.fit: CachedFit = CachedFit(
            stage.dater,
            dater_class(stage.dater)(**stage.settings),
            texts,
            targets.tolist(),
            weights.tolist() if stage.extra or stage.later else None,
            self.before.fit if self.before else None,
        )
        self.fit.fit(partial(progress, f"{name}: training"))
        self.papers = min(len(seen), stage.settings.get("sample") or len(seen))

    def predict(self, table: pd.DataFrame, what: str) -> Floats:
        return self._apply("predict", table, what)

    def vectors(self, table: pd.DataFrame, what: str) -> NDArray[np.float32]:
        return self._apply("vectors", table, what)

    def _apply(self, method: str, table: pd.DataFrame, what: str) -> NDArray[Any]:
        report = partial(self.progress, f"{self.name}: {what}")
        return self.fit.apply(method, table["opening"].tolist(), report)

    def stages(self) -> list[dict[str, Any]]:
        """For the manifest: this stage and those before it, the earliest first."""
        own = {"papers": self.papers, "settings": self.fit.dater.get_params()} | self.fit.record
        if self.stage.later:
            own["later"] = self.stage.later
        if teacher := self.stage.teacher:
            own["teacher"] = {"dater": teacher.dater, "share": self.stage.teacher_share}
        return [*(self.before.stages() if self.before else []), own]


def _choose_papers(stage: Stage, papers: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    seen = papers[papers["split"].isin(["train", "extra"] if stage.extra else ["train"])]
    weights = flat_weights(seen) if stage.extra else np.ones(len(seen))
    if not stage.at_most:
        return seen, weights
    rows, weights = priority_sample(weights, stage.at_most, seed=0)
    return seen.iloc[rows], weights / weights.mean()
