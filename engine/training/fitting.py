"""Fit a recipe's stages on one corpus, through the cache."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..corpus.balance import flat_weights, priority_sample, train_mix_weights
from ..corpus.passages import later_passages
from ..daters import Ability, can
from ..evaluation.intervals import Floats
from ..run.manifest import StageEntry
from .cache import CachedFit, fit_once
from .recipes import Stage

_PSEUDO_WEIGHT = 0.5
_FACTS = ["id", "date", "category", "caption", "link"]
Progress = Callable[[str, int, int], None]
"""A progress callback is told what is being done, its steps done and its steps in all."""


@dataclass(frozen=True)
class Fitted:
    """This is a fitted stage, whose guesses are cached and report their progress."""

    name: str
    fit: CachedFit
    stages: list[StageEntry]
    """The manifest lists this stage and those before it, the earliest first."""
    progress: Progress

    def predict(self, table: pd.DataFrame, what: str) -> Floats:
        return self.apply("predict", table, what)

    def apply(self, method: str, table: pd.DataFrame, what: str) -> NDArray[Any]:
        report = partial(self.progress, f"{self.name}: {what}")
        return self.fit.apply(method, table["opening"].tolist(), report)


def fit_stage(
    name: str,
    stage: Stage,
    rows: pd.DataFrame,
    progress: Progress,
    *,
    pseudo: pd.DataFrame | None = None,
    check: pd.DataFrame | None = None,
    start: Fitted | None = None,
) -> Fitted:
    """Fit one stage. It sees `train` and perhaps `extra`, never a held-out text.

    It also learns the `pseudo` labels, keeps the checkpoint that is best on `check`, and goes on
    from the weights of `start`.
    """
    if stage.after:
        earlier = f"{name.removesuffix(f', stage {stage.number}')}, stage {stage.after.number}"
        start = fit_stage(earlier, stage.after, rows, progress, check=check, start=start)
    seen, weights = _choose_texts(stage, rows)
    texts, targets = seen["opening"].tolist(), seen["target"].to_numpy()
    dater, job, notes = stage.unfitted(), dict[str, Any](), dict[str, Any]()
    if stage.guide:
        guide = fit_stage(f"{name}'s guide", stage.guide, rows, progress)
        targets = guide.predict(seen, "training texts").round(3)
        job["guide"] = guide.fit if stage.hints else None
        notes["teacher"] = {"dater": stage.guide.dater, "share": 1.0, "hints": stage.hints}
    if can(stage.dater, Ability.LOOKS_UP):  # it reads all of a text, and names it to a reader
        texts, job["facts"] = seen["abstract"].tolist(), seen.filter(_FACTS).to_dict("list")
    row_of = np.arange(len(seen))
    if stage.later:
        later, notes["later"] = later_passages(seen), stage.later
        row_of = np.r_[row_of, later["row"]]
        texts, targets = texts + later["text"].tolist(), targets[row_of]
        weights = np.r_[weights, stage.later * later["size"] * weights[later["row"]]]
    if check is not None and dater.in_steps:
        job["check"] = check["opening"].tolist(), check["target"].tolist()
    if pseudo is not None:
        job["guessed"] = notes["pseudo_labels"] = len(pseudo)
        texts, targets = texts + pseudo["opening"].tolist(), np.r_[targets, pseudo["target"]]
        weights = np.r_[weights, np.full(len(pseudo), _PSEUDO_WEIGHT)]
    if stage.by_offsets:  # pseudo-labelled texts have no category, and are a stratum of their own
        strata = seen["category"].factorize()[0][row_of].tolist()
        job["strata"] = strata + [max(strata) + 1] * (len(texts) - len(strata))

    is_weighted = stage.extra or stage.later or pseudo is not None
    data = texts, targets.tolist(), weights.tolist() if is_weighted else None
    report = partial(progress, f"{name}: training")
    fit = fit_once(stage.dater, dater, data, report, start.fit if start else None, **job)
    count = min(len(seen), stage.settings.get("sample") or len(seen))
    entry = cast(StageEntry, {"papers": count, "settings": dater.get_params()} | fit.record | notes)
    return Fitted(name, fit, [*(start.stages if start else []), entry], progress)


def _choose_texts(stage: Stage, table: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    """Give the rows that a stage learns, and their weights."""
    seen = table[table["split"].isin(stage.splits)]
    weigh = train_mix_weights if stage.like_train else flat_weights
    weights = weigh(seen) if stage.extra else np.ones(len(seen))
    if not stage.at_most:
        return seen, weights
    rows, weights = priority_sample(weights, stage.at_most, seed=0)
    return seen.iloc[rows], weights / weights.mean()
