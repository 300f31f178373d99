"""Fitting a recipe's stages on one corpus, through the cache."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from .cache import CachedFit
from .corpus.balance import flat_weights, priority_sample
from .daters import dater_class
from .evaluation.intervals import Floats
from .recipes import Stage

Progress = Callable[[str, int, int], None]
"""Told what is being done, its steps done and its steps in all."""


class Fitted:
    """A stage, fitted. It sees `train` and perhaps `extra`, never a held-out paper."""

    def __init__(self, name: str, stage: Stage, papers: pd.DataFrame, progress: Progress) -> None:
        self.name, self.progress = name, progress
        self.before: Fitted | None = None
        if stage.after:
            self.before = Fitted(f"{name}, earlier stage", stage.after, papers, progress)
        seen = papers[papers["split"].isin(["train", "extra"] if stage.extra else ["train"])]
        weights = flat_weights(seen) if stage.extra else np.ones(len(seen))
        if stage.at_most:
            rows, weights = priority_sample(weights, stage.at_most, seed=0)
            seen, weights = seen.iloc[rows], weights / weights.mean()
        self.fit: CachedFit = CachedFit(
            stage.dater,
            dater_class(stage.dater)(**stage.settings),
            seen["opening"].tolist(),
            seen["target"].tolist(),
            weights.tolist() if stage.extra else None,
            self.before.fit if self.before else None,
        )
        self.fit.fit(partial(progress, f"{name}: training"))
        self.papers = min(len(seen), stage.settings.get("sample") or len(seen))

    def predict(self, table: pd.DataFrame, what: str) -> Floats:
        report = partial(self.progress, f"{self.name}: {what}")
        return self.fit.predict(table["opening"].tolist(), report)

    def stages(self) -> list[dict[str, Any]]:
        """For the manifest: this stage and those before it, the earliest first."""
        own = {"papers": self.papers, "settings": self.fit.dater.get_params()} | self.fit.record
        return [*(self.before.stages() if self.before else []), own]
