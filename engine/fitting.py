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
from .evaluation.intervals import Floats
from .recipes import Stage

_PSEUDO_WEIGHT = 0.5
Progress = Callable[[str, int, int], None]
"""Told what is being done, its steps done and its steps in all."""


def silent(stage: str, done: int, total: int) -> None:
    """A Progress that tells nobody."""


class Fitted:
    """A stage, fitted. It sees `train` and perhaps `extra`, never a held-out paper.

    It also learns the `pseudo` labels, keeps the checkpoint that is best on `check`, and goes on
    from the weights of `start`.
    """

    def __init__(
        self,
        name: str,
        stage: Stage,
        papers: pd.DataFrame,
        progress: Progress,
        *,
        pseudo: pd.DataFrame | None = None,
        check: pd.DataFrame | None = None,
        start: "Fitted | None" = None,
    ) -> None:
        self.name, self.stage, self.progress, self.before = name, stage, progress, start
        if stage.after:
            earlier = f"{name.removesuffix(f', stage {stage.number}')}, stage {stage.after.number}"
            self.before = Fitted(earlier, stage.after, papers, progress, check=check, start=start)
        seen, weights = _choose_papers(stage, papers)
        texts, targets = seen["opening"].tolist(), seen["target"].to_numpy()
        self.teacher: Fitted | None = None
        if stage.teacher:
            self.teacher = Fitted(f"{name}'s teacher", stage.teacher, papers, progress)
            guesses = self.teacher.predict(seen, "training papers")
            targets = (targets + stage.teacher_share * (guesses - targets)).round(3)
        if stage.later:
            more = later_passages(seen)
            texts, targets = texts + more["text"].tolist(), np.r_[targets, targets[more["row"]]]
            weights = np.r_[weights, stage.later * more["size"] * weights[more["row"]]]
        dater, job = stage.unfitted(), dict[str, Any]()
        if check is not None and dater.in_steps:
            job["check"] = check["opening"].tolist(), check["target"].tolist()
        if pseudo is not None:
            job["guessed"] = len(pseudo)
            texts, targets = texts + pseudo["opening"].tolist(), np.r_[targets, pseudo["target"]]
            weights = np.r_[weights, np.full(len(pseudo), _PSEUDO_WEIGHT)]
        self.fit: CachedFit = CachedFit(
            stage.dater,
            dater,
            texts,
            targets.tolist(),
            weights.tolist() if stage.extra or stage.later or pseudo is not None else None,
            self.before.fit if self.before else None,
            self.teacher.fit if self.teacher and stage.hints else None,
            **job,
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
        if "guessed" in self.fit.job:
            own["pseudo_labels"] = self.fit.job["guessed"]
        if self.stage.later:
            own["later"] = self.stage.later
        if self.teacher:
            own["teacher"] = {
                "dater": self.teacher.stage.dater,
                "share": self.stage.teacher_share,
                "hints": self.stage.hints,
            }
        return [*(self.before.stages() if self.before else []), own]


def _choose_papers(stage: Stage, papers: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    seen = papers[papers["split"].isin(["train", "extra"] if stage.extra else ["train"])]
    weights = flat_weights(seen) if stage.extra else np.ones(len(seen))
    if not stage.at_most:
        return seen, weights
    rows, weights = priority_sample(weights, stage.at_most, seed=0)
    return seen.iloc[rows], weights / weights.mean()
