"""Which pseudo-labels to trust: those near the label of the text that retrieved them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..evaluation.intervals import Floats
from ..evaluation.shrinkage import fit_line

_FLATTEST = 0.05  # a teacher with a smaller slope knows next to nothing: stretch it no further


@dataclass(frozen=True)
class Filter:
    """A teacher's guess is about `intercept` + `slope` × the truth."""

    slope: float
    intercept: float
    tolerance: float
    """For a label without a standard error: the teacher's median error, once unshrunk."""

    @classmethod
    def fit(cls, truth: Floats, out_of_fold: Floats) -> Self:
        slope = float(np.fmax(fit_line(truth, out_of_fold).slope, _FLATTEST))
        intercept = float(out_of_fold.mean() - slope * truth.mean())
        errors = (out_of_fold - intercept) / slope - truth
        return cls(slope, intercept, float(np.median(np.abs(errors))))

    def judge(self, matches: pd.DataFrame) -> pd.DataFrame:
        """Add `kept`, and `kept_if_shrunk`: the verdict on the teacher's `guess` as it stands."""
        allowed, unshrunk = matches["error"].fillna(self.tolerance), self.unshrunk(matches["guess"])
        return matches.assign(
            kept=(unshrunk - matches["target"]).abs() < allowed,
            kept_if_shrunk=(matches["guess"] - matches["target"]).abs() < allowed,
        )

    def unshrunk(self, guesses: "pd.Series[float]") -> "pd.Series[float]":
        return (guesses - self.intercept) / self.slope
