"""Trust only the pseudo-labels that lie near the label of the text that retrieved them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ...evaluation.intervals import Floats
from ...evaluation.shrinkage import fit_line

FLATTEST = 0.05  # a teacher with a smaller slope knows next to nothing: stretch it no further


@dataclass(frozen=True)
class Filter:
    """A teacher's guess is about `intercept` + `slope` × the truth."""

    slope: float
    intercept: float
    tolerance: float
    """The teacher's median error, once unshrunk, stands in for a missing standard error."""
    tolerance_if_shrunk: float
    """This is the median error of the teacher's guesses as they stand."""

    @classmethod
    def fit(cls, truth: Floats, out_of_fold: Floats) -> Self:
        slope = float(np.fmax(fit_line(truth, out_of_fold).slope, FLATTEST))
        intercept = float(out_of_fold.mean() - slope * truth.mean())
        both = ((out_of_fold - intercept) / slope, out_of_fold)
        return cls(slope, intercept, *(float(np.median(np.abs(each - truth))) for each in both))

    def judge(self, matches: pd.DataFrame) -> pd.DataFrame:
        """Add `kept`, and `kept_if_shrunk`: the verdict on the teacher's `guess` as it stands."""

        def is_near(guesses: "pd.Series[float]", tolerance: float) -> "pd.Series[bool]":
            return (guesses - matches["target"]).abs() < matches["error"].fillna(tolerance)

        return matches.assign(
            kept=is_near(self.unshrunk(matches["guess"]), self.tolerance),
            kept_if_shrunk=is_near(matches["guess"], self.tolerance_if_shrunk),
        )

    def unshrunk(self, guesses: "pd.Series[float]") -> "pd.Series[float]":
        return (guesses - self.intercept) / self.slope
