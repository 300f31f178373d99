"""The metrics that a blend can be tuned for, behind one interface."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from . import intervals
from .intervals import Floats, Groups, Interval, Jackknife, pooled
from .mixing import Mix, holds_probabilities, mixable, ranks
from .pairs import Pairs

PAIRS, RMSE, MAE, RMSLE, AUC, LOGLOSS = "pairs", "rmse", "mae", "rmsle", "auc", "logloss"
METRICS = {
    PAIRS: "Pair accuracy",
    RMSE: "RMSE",
    MAE: "MAE",
    RMSLE: "RMSLE",
    AUC: "AUC",
    LOGLOSS: "Log loss",
}
OF_ORDER = (PAIRS, AUC)
"""These see only the order of the guesses, and are better when higher."""
LEAST_CHANCE = float(np.finfo(np.float64).eps)
"""As in scikit-learn, so that a sure guess that is wrong costs a finite loss."""


def is_yes_or_no(truth: Floats) -> bool:
    return bool(np.isin(truth, (0, 1)).all())


def metrics_for(rows: pd.DataFrame, models: Sequence[str], is_date: bool) -> list[str]:
    """Those that suit the truth. The first is the default."""
    truth = rows["target"].to_numpy()
    if is_yes_or_no(truth):
        has_chances = any(holds_probabilities(rows[name].to_numpy()) for name in models)
        return [AUC, *[LOGLOSS] * has_chances, RMSE]
    return [PAIRS, RMSE, MAE, *[RMSLE] * bool(truth.min() >= 0 and not is_date)]


class Judge:
    """Scores any number of guesses for some held-out rows, by one metric."""

    def __init__(
        self, rows: pd.DataFrame, min_gap: float, metric: str = PAIRS, by_ranks: bool = False
    ) -> None:
        self.rows, self.min_gap, self.metric = rows, min_gap, metric
        self.truth: Floats = rows["target"].to_numpy(np.float64)
        self.sign = 1 if metric in OF_ORDER else -1
        """A score times this is higher for better guesses."""
        self.mix: Mix = "ranks" if by_ranks else "logs" if metric == RMSLE else "mean"
        self._merits: dict[str, float] = {}
        if fault := self._fault():
            raise WhichNewerError(fault)

    @cached_property
    def groups(self) -> Groups:
        return intervals.groups_of(self.rows)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.truth, self.min_gap, groups=self.groups)

    def plain(self, models: Sequence[str]) -> "Judge":
        """One for whom a plain weighted mean scores as this one's blend does."""
        columns = {name: mixable(self.rows[name].to_numpy(), self.mix) for name in models}
        columns["target"] = np.log1p(self.truth) if self.metric == RMSLE else self.truth
        rows = pd.DataFrame(columns | ({} if self.groups is None else {"group": self.groups}))
        return Judge(rows, self.min_gap, RMSE if self.metric == RMSLE else self.metric)

    def score(self, guesses: Floats) -> float:
        if self.metric == PAIRS:
            return self.pairs.accuracy(guesses)
        if self.metric == AUC:
            yes = self.truth.sum()
            return float((ranks(guesses) @ self.truth / yes - (yes + 1) / 2) / (len(guesses) - yes))
        loss = self._losses(guesses).mean()
        return float(np.sqrt(loss) if self.metric in (RMSE, RMSLE) else loss)

    def merit(self, guesses: Floats) -> float:
        return self.sign * self.score(guesses)

    def best_of(self, models: Sequence[str]) -> str:
        for name in set(models) - self._merits.keys():
            self._merits[name] = self.merit(self.rows[name].to_numpy())
        return max(models, key=self._merits.__getitem__)

    def jackknife(self, guesses: Floats) -> Jackknife:
        """It leaves out a group at a time, where the rows have groups."""
        if self.metric == PAIRS:
            return self.pairs.jackknife(guesses)
        if self.metric == AUC:
            return _auc(self.truth, guesses, self.groups)
        if self.metric in (RMSE, RMSLE):
            return intervals.rmse(np.sqrt(self._losses(guesses)), self.groups)
        return intervals.mean(self._losses(guesses), self.groups)

    def interval(self, scored: Jackknife) -> Interval:
        return scored.interval(0, 1 if self.metric in OF_ORDER else np.inf)

    def lead(self, one: Jackknife, other: Jackknife) -> Interval:
        """How much better the first is, with a paired interval."""
        return (one - other if self.sign > 0 else other - one).interval()

    def is_better(self, one: Jackknife, other: Jackknife, by: float = 0) -> bool:
        """The test behind any claim of a lead. To order pairs better, beat a coin first."""
        is_skilled = self.metric not in OF_ORDER or self.interval(one).low > 0.5
        return bool(is_skilled and self.lead(one, other).low > by)

    def _losses(self, guesses: Floats) -> Floats:
        if self.metric == LOGLOSS:
            chances = np.where(self.truth == 1, guesses, 1 - guesses)
            return -np.log(chances.clip(LEAST_CHANCE, 1 - LEAST_CHANCE))
        if self.metric == RMSLE:
            return (mixable(guesses, "logs") - np.log1p(self.truth)) ** 2
        return np.abs(guesses - self.truth) if self.metric == MAE else (guesses - self.truth) ** 2

    def _fault(self) -> str | None:
        if self.metric not in METRICS:
            return f"There is no metric '{self.metric}'. Choose from: {', '.join(METRICS)}."
        title = METRICS[self.metric]
        if self.metric in (AUC, LOGLOSS) and not is_yes_or_no(self.truth):
            values = len(np.unique(self.truth))
            return f"{title} needs a truth of 0 or 1, and this one has {values:,} values."
        if self.metric == RMSLE and self.truth.min() < 0:
            return f"{title} needs a truth of 0 or more, and this one has {self.truth.min():g}."
        if self.mix == "ranks" and self.metric not in OF_ORDER:
            return f"A blend of ranks keeps only the order, so {title} cannot score it."
        return None


def _auc(truth: Floats, guesses: Floats, groups: Groups) -> Jackknife:
    """Over all pairs of a yes and a no, those within a group too, as competitions count them."""

    def right_pairs(within: Groups) -> Floats:
        """For each row. A rank among all, less that in its own class, counts the other class."""
        _, order = np.unique(guesses, return_inverse=True)
        part = np.zeros(len(truth), np.int64) if within is None else within.astype(np.int64)

        def below(parts: np.ndarray) -> Floats:
            sizes = np.bincount(parts)
            return ranks(parts * len(truth) + order) - (sizes.cumsum() - sizes)[parts]

        others_below = below(part) - below(2 * part + truth.astype(np.int64))
        return np.where(truth == 1, others_below, np.bincount(part, truth)[part] - others_below)

    right = pooled(right_pairs(None), groups)
    inside = 0 if groups is None else pooled(right_pairs(groups), groups) / 2
    yes, no, total = pooled(truth, groups), pooled(1 - truth, groups), right.sum() / 2
    with np.errstate(invalid="ignore", divide="ignore"):  # one group may hold a whole class
        left_out = (total - right + inside) / ((yes.sum() - yes) * (no.sum() - no))
    return Jackknife(total / (yes.sum() * no.sum()), left_out, int(min(yes.sum(), no.sum())))
