"""The dater `tfidf` is a ridge regression on n-grams."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..base import Floats, Job
from . import ridge
from .base import Readout, SparseDater, side_by_side


class TfidfDater(SparseDater):
    """This dater is a ridge regression on TF-IDF features.

    With `emphasis`, an n-gram that is typical of early or late texts is penalised less.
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

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        rows, report = weights.astype(np.float32), job.report
        features = self._learn_features(texts, report)
        scales = [
            ridge.emphasis(chunks, targets, rows)
            if self.emphasis
            else np.ones(chunks[0].shape[1], np.float32)
            for chunks in features.values()
        ]
        solution, self.intercept_ = ridge.solve(
            side_by_side(features), targets, rows, self.alpha, np.concatenate(scales)
        )
        if step := self.rounding * solution.std():
            step = 2 ** np.round(np.log2(step))  # leaves most bits of a float16 empty
            solution = np.round(solution / step) * step + 0  # + 0: no negative zeros
        self._keep(
            solution.astype(np.float16 if 0.1 < np.abs(solution).max() < 6e4 else np.float32)
        )
        report(1, 1)

    def _predict(self, texts: list[str]) -> Floats:
        return self.intercept_ + self._scores(texts)

    def readout(self) -> Readout:
        return Readout([float(self.intercept_)], 1.0, [], [])

    def explain(self, text: str) -> Floats:
        """Give each word's exact amount. With `intercept_`, the amounts add up to the guess."""
        return self.hints([text])[0]

    def hints(self, texts: Sequence[str]) -> list[Floats]:
        return self._word_scores(texts)

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        (folder / "intercept.json").write_text(json.dumps(self.intercept_) + "\n")

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        self.intercept_ = json.loads((folder / "intercept.json").read_bytes())
