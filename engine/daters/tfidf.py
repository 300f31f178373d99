"""Ridge regression on n-grams."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import ridge
from .base import Job
from .sparse import SparseDater, side_by_side


class TfidfDater(SparseDater):
    """With `emphasis`, an n-gram that is typical of early or late texts is penalised less.

    `rounding` is the weights' step, in their standard deviations. Round weights compress.
    """

    revision = 2

    def __init__(
        self,
        alpha: float = 3.0,
        max_features: int | None = 200_000,
        blocks: Sequence[str] = ("words", "characters"),
        min_texts: Sequence[int] = (2, 3),
        emphasis: bool = False,
        rounding: float = 0.0,
    ) -> None:
        self.alpha = alpha
        self.max_features = max_features
        self.blocks = blocks
        self.min_texts = min_texts
        self.emphasis = emphasis
        self.rounding = rounding

    def fit(
        self,
        texts: Sequence[str],
        targets: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        job: Job | None = None,
    ) -> Self:
        targets, report = np.asarray(targets, np.float64), (job or Job()).report
        weights = ridge.row_weights(sample_weight, len(targets))
        features = self._learn_features(texts, report)
        scales = [
            ridge.emphasis(chunks, targets, weights)
            if self.emphasis
            else np.ones(chunks[0].shape[1], np.float32)
            for chunks in features.values()
        ]
        solution, self.intercept_ = ridge.solve(
            side_by_side(features), targets, weights, self.alpha, np.concatenate(scales)
        )
        if step := self.rounding * solution.std():
            step = 2 ** np.round(np.log2(step))  # leaves most bits of a float16 empty
            solution = np.round(solution / step) * step + 0  # + 0: no negative zeros
        self._keep(
            solution.astype(np.float16 if 0.1 < np.abs(solution).max() < 6e4 else np.float32)
        )
        report(1, 1)
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return self.intercept_ + self._scores(texts)

    def explain(self, text: str) -> NDArray[np.float64]:
        """Each word's exact share: with `intercept_`, the shares add up to the guess."""
        return self.hints([text])[0]

    def hints(self, texts: Sequence[str]) -> list[NDArray[np.float64]]:
        return self._word_scores(texts)

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        (folder / "intercept.json").write_text(json.dumps(self.intercept_) + "\n")

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        self.intercept_ = json.loads((folder / "intercept.json").read_bytes())
