"""The count dater is a baseline: a straight line through one count."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression

from .base import Dater, Floats, Job


class CountDater(Dater):
    """This dater guesses by how often `sign` occurs in a text. The empty sign gives its length."""

    def __init__(self, sign: str = "") -> None:
        self.sign = sign

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        line = LinearRegression().fit(self._counts(texts)[:, None], targets, weights)
        self.slope_, self.intercept_ = float(line.coef_[0]), float(line.intercept_)

    def _predict(self, texts: list[str]) -> Floats:
        return self.intercept_ + self.slope_ * self._counts(texts)

    def _counts(self, texts: Sequence[str]) -> Floats:
        return np.array([text.count(self.sign) for text in texts], np.float64)

    def _save_weights(self, folder: Path) -> None:
        (folder / "line.json").write_text(json.dumps([self.slope_, self.intercept_]))

    def _load_weights(self, folder: Path) -> None:
        self.slope_, self.intercept_ = json.loads((folder / "line.json").read_bytes())
