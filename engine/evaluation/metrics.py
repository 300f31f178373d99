"""A blend can be tuned for any of these metrics, which share one interface."""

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
ACCURACY = "accuracy"
METRICS = {
    PAIRS: "Pair accuracy",
    RMSE: "RMSE",
    MAE: "MAE",
    RMSLE: "RMSLE",
    AUC: "AUC",
    LOGLOSS: "Log loss",
    ACCURACY: "Accuracy",
}
OF_ORDER = (PAIRS, AUC)
"""These metrics count the pairs of rows that the guesses put in the right order."""
OF_ANY_SCALE = (PAIRS, AUC, ACCURACY)
"""These metrics ignore the scale of the guesses. Each is a share, and higher is better."""
LEAST_CHANCE = float(np.finfo(np.float64).eps)
"""Log loss clips probabilities here, as scikit-learn does, so that no loss is infinite."""


def is_yes_or_no(truth: Floats) -> bool:
    return bool(np.isin(truth, (0, 1)).all())


def metrics_for(rows: pd.DataFrame, models: Sequence[str], is_date: bool) -> list[str]:
    """List the metrics that suit the truth of these rows. The first is the default."""
    truth = rows["target"].to_numpy()
    if is_yes_or_no(truth):
        if any(holds_probabilities(rows[name].to_numpy()) for name in models):
            return [AUC, LOGLOSS, ACCURACY, RMSE]
        return [AUC, ACCURACY, RMSE]
    if truth.min() >= 0 and not is_date:
        return [PAIRS, RMSE, MAE, RMSLE]
    return [PAIRS, RMSE, MAE]


def best_threshold(truth: Floats, guesses: Floats) -> float:
    """Find the guess above which to answer yes, so that most rows of a yes or no come out right.

    It lies halfway between two guesses. Of several equally good places, it takes the middle one.
    """
    values, places = np.unique(guesses, return_inverse=True)
    gains = np.append(0, np.bincount(places, 1 - 2 * truth).cumsum())  # from saying no up to here
    best = np.flatnonzero(gains == gains.max())
    thresholds = np.r_[values[0] - 1, (values[:-1] + values[1:]) / 2, values[-1]]
    return float(thresholds[best[len(best) // 2]])


class Judge:
    """A judge scores guesses for some held-out rows, by one metric.

    Accuracy is the score of answers of 0 or 1, which `answers` makes from guesses.
    """

    def __init__(
        self, rows: pd.DataFrame, min_gap: float, metric: str = PAIRS, by_ranks: bool = False
    ) -> None:
        self.rows, self.min_gap, self.metric = rows, min_gap, metric
        self.truth: Floats = rows["target"].to_numpy(np.float64)
        self.sign = 1 if metric in OF_ANY_SCALE else -1
        """A score times the sign is higher for better guesses."""
        self.mix: Mix = "logs" if metric == RMSLE else "mean"
        if by_ranks:
            self.mix = "ranks"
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
        """Make a judge of the guesses' logarithms or ranks, which a plain weighted mean blends."""
        columns = {name: mixable(self.rows[name].to_numpy(), self.mix) for name in models}
        columns["target"] = np.log1p(self.truth) if self.metric == RMSLE else self.truth
        rows = pd.DataFrame(columns | ({} if self.groups is None else {"group": self.groups}))
        return Judge(rows, self.min_gap, RMSE if self.metric == RMSLE else self.metric)

    def answers(self, guesses: Floats, new: Floats | None = None) -> Floats:
        """Turn guesses into what the metric scores: 0 or 1 for accuracy, and else the guesses.

        The threshold is tuned on `guesses`, which are of this judge's rows. It is applied to
        `new`, or else to `guesses` themselves.
        """
        new = guesses if new is None else new
        if self.metric != ACCURACY:
            return new
        return (new > best_threshold(self.truth, guesses)).astype(np.float64)

    def score(self, guesses: Floats) -> float:
        if self.metric == ACCURACY:
            return float((guesses == self.truth).mean())
        if self.metric == PAIRS:
            return self.pairs.accuracy(guesses)
        if self.metric == AUC:
            yes = self.truth.sum()
            return float((ranks(guesses) @ self.truth / yes - (yes + 1) / 2) / (len(guesses) - yes))
        loss = self._losses(guesses).mean()
        return float(np.sqrt(loss) if self.metric in (RMSE, RMSLE) else loss)

    def merit(self, guesses: Floats) -> float:
        """Score guesses for a search: higher is always better, and any threshold is the best."""
        return self.sign * self.score(self.answers(guesses))

    def best_of(self, models: Sequence[str]) -> str:
        for name in set(models) - self._merits.keys():
            self._merits[name] = self.merit(self.rows[name].to_numpy())
        return max(models, key=self._merits.__getitem__)

    def jackknife(self, guesses: Floats) -> Jackknife:
        """Score the guesses on all rows, and again without each row or each group of rows."""
        if self.metric == ACCURACY:
            return intervals.share(guesses == self.truth, self.groups)
        if self.metric == PAIRS:
            return self.pairs.jackknife(guesses)
        if self.metric == AUC:
            return _auc(self.truth, guesses, self.groups)
        if self.metric in (RMSE, RMSLE):
            return intervals.rmse(np.sqrt(self._losses(guesses)), self.groups)
        return intervals.mean(self._losses(guesses), self.groups)

    def interval(self, scored: Jackknife) -> Interval:
        return scored.interval(0, 1 if self.metric in OF_ANY_SCALE else np.inf)

    def lead(self, one: Jackknife, other: Jackknife) -> Interval:
        """Say how much better the first score is than the second, with a paired interval."""
        return (one - other if self.sign > 0 else other - one).interval()

    def is_better(self, one: Jackknife, other: Jackknife, by: float = 0) -> bool:
        """Test whether the first score leads by more than `by`, beyond noise.

        A model that orders pairs must also beat a coin.
        """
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
        if self.metric in (AUC, LOGLOSS, ACCURACY) and not is_yes_or_no(self.truth):
            values = len(np.unique(self.truth))
            return f"{title} needs a truth of 0 or 1, and this one has {values:,} values."
        if self.metric == RMSLE and self.truth.min() < 0:
            return f"{title} needs a truth of 0 or more, and this one has {self.truth.min():g}."
        if self.mix == "ranks" and self.metric not in OF_ANY_SCALE:
            return f"A blend of ranks keeps only the order, so {title} cannot score it."
        return None


def _auc(truth: Floats, guesses: Floats, groups: Groups) -> Jackknife:
    """Compute the AUC and its jackknife. Pairs within a group count too, as in competitions."""

    def right_pairs(within: Groups) -> Floats:
        """Count each row's right pairs, from its rank among all and its rank in its own class."""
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
