"""The dater `classes` treats each calendar year as a class."""

import json
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse, special
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from ..base import Floats, Job
from .base import Readout, SparseDater, side_by_side


class YearClassesDater(SparseDater):
    """This dater is a logistic regression on TF-IDF features. Its guess is the expected date.

    `alpha` is the penalty, 1 / C in scikit-learn's terms.
    """

    blocks, min_texts = ("words", "characters"), (2, 3)

    def __init__(self, alpha: float = 0.25, max_features: int | None = 200_000) -> None:
        self.alpha = alpha
        self.max_features = max_features

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        features = self._learn_features(texts, job.report)
        years = np.floor(targets).astype(int)
        with warnings.catch_warnings():  # few texts a year look to it like a regression
            warnings.filterwarnings("ignore", "The number of unique classes")
            warnings.simplefilter("ignore", ConvergenceWarning)
            model = LogisticRegression(C=1 / self.alpha, tol=2e-4).fit(
                sparse.vstack(side_by_side(features), "csr"), years, weights.astype(np.float32)
            )
        self.years_: list[int] = model.classes_.tolist()
        # With two classes it keeps only the second's column, which is relative to the first.
        missing = len(self.years_) - len(model.intercept_)
        self.intercepts_ = np.pad(model.intercept_, (missing, 0)).astype(np.float64)
        self._keep(np.pad(model.coef_.T, ((0, 0), (missing, 0))).astype(np.float16))
        job.report(1, 1)

    def distribution(self, texts: Sequence[str]) -> pd.DataFrame:
        """Give the probability of each year, with a row for each text."""
        logits = self._scores(self._ready(texts)) + self.intercepts_
        return pd.DataFrame(special.softmax(logits, axis=1), columns=self.years_)

    def readout(self) -> Readout:
        middles = [year + 0.5 for year in self.years_]
        return Readout(self.intercepts_.tolist(), 1.0, np.eye(len(middles)).tolist(), middles)

    def _predict(self, texts: list[str]) -> Floats:
        return (self.distribution(texts).to_numpy() * np.add(self.years_, 0.5)).sum(1)

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        classes = {"years": self.years_, "intercepts": self.intercepts_.tolist()}
        (folder / "classes.json").write_text(json.dumps(classes) + "\n")

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        classes = json.loads((folder / "classes.json").read_bytes())
        self.years_, self.intercepts_ = classes["years"], np.array(classes["intercepts"])
