"""Decide which sides of its range are open, for a text of one passage.

The rule needs only the guess and a model's vocabulary, so the text box can repeat it in
`web/dating/range.js`. A longer document has more evidence, and a rule of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..daters import Ability, can
from ..evaluation.intervals import Floats
from ..evaluation.sampling import sample_rows
from ..evaluation.uncertainty import COVERAGE
from ..run.stored import BLEND, StoredRun

if TYPE_CHECKING:
    from ..daters.ngram.base import SparseDater

_INSIDE = 0.15
"""A text is well inside the known range if it is this share of it away from both ends."""
_OPEN_EARLIER, _OPEN_LATER = 0.03, 0.10
"""At most these shares of such texts get each open side. Late texts are the commoner case."""
_OPEN_BY_ONE_SIGN = 0.015
"""So many more get the later side for their guess alone, and as many for their unseen terms."""
_PULL_EARLIER, _PULL_LATER = 0.25, 1.0
"""One standard deviation of unseen terms counts as so many of the model's usual misses.

Unseen terms mostly mean "later", as a language gains more words than it loses.
"""
_LEAST_DEVIATION = 0.05
"""A few new names are no sign of another time, even where the dated texts are all alike."""
_ROWS_TO_FIT = 2000


@dataclass(frozen=True)
class Side:
    """A side is open if `guess + pull * unseen` lies beyond its `limit`."""

    pull: float
    limit: float


@dataclass(frozen=True)
class PassageSides:
    earlier: Side
    later: Side
    latest_guess: float
    most_unseen: float
    """A text that passes one of these two may be later, whatever the other says."""
    counter: "SparseDater | None"
    """This dater counts a text's unseen terms. Without one, the guess alone decides."""

    def opened(
        self, low: Floats, high: Floats, guesses: Floats, passages: Sequence[str]
    ) -> tuple[Floats, Floats]:
        """Give the ends of some ranges, with NaN on each side that the evidence cannot bound."""
        unseen = self.counter.unseen_share(passages) if self.counter else 0
        may_be_earlier = guesses + self.earlier.pull * unseen < self.earlier.limit
        may_be_later = guesses + self.later.pull * unseen > self.later.limit
        may_be_later |= (guesses > self.latest_guess) | (unseen > self.most_unseen)
        return np.where(may_be_earlier, np.nan, low), np.where(may_be_later, np.nan, high)


def fit_sides(run: StoredRun, tune: pd.DataFrame, counter: "SparseDater | None") -> PassageSides:
    """Fit the limits on the rows of `tune`, which have a model's `guess`."""
    tune = sample_rows(tune, _ROWS_TO_FIT)
    usual_miss = float(np.quantile((tune["guess"] - tune["target"]).abs(), COVERAGE))
    first, last = run.spread.dates
    margin = _INSIDE * (last - first)
    inside = tune[tune["target"].between(first + margin, last - margin)]
    inside = inside if len(inside) else tune
    passages = held_out_texts(run, inside)
    # Unseen terms speak of time only. After a refit, the daters have seen the terms of `tune`.
    if not run.scale.is_date or run.manifest["refit"] or not all(passages):
        counter = None
    guesses = inside["guess"].to_numpy()
    unseen = counter.unseen_share(passages) if counter else np.zeros(len(inside))
    deviation = max(float(unseen.std()), _LEAST_DEVIATION)
    unit = usual_miss / deviation if counter else 0
    latest_guess = max(np.quantile(guesses, 1 - _OPEN_BY_ONE_SIGN), last - usual_miss)
    most_unseen = max(np.quantile(unseen, 1 - _OPEN_BY_ONE_SIGN), unseen.mean() + 2 * deviation)

    def side(pull: float, share_below: float, end: float, outermost: Callable[..., float]) -> Side:
        """Set the limit beyond most texts from well inside, and within a usual miss of the end."""
        seldom_passed = np.quantile(guesses + pull * unseen, share_below)
        return Side(pull, float(outermost(seldom_passed, end + pull * unseen.mean())))

    return PassageSides(
        side(-_PULL_EARLIER * unit, _OPEN_EARLIER, first + usual_miss, min),
        side(_PULL_LATER * unit, 1 - _OPEN_LATER, last - usual_miss, max),
        float(latest_guess),
        float(most_unseen) if counter else 1,
        counter,
    )


def held_out_texts(run: StoredRun, rows: pd.DataFrame) -> list[str]:
    """Give the text of each held-out row, or "" where the run does not have it."""
    found = {} if run.source.is_remote else run.source.look_up(rows["id"].tolist()).texts
    return [found.get(each, "") for each in rows["id"]]


_fitted: WeakKeyDictionary[StoredRun, PassageSides] = WeakKeyDictionary()


def sides_of(run: StoredRun) -> PassageSides | None:
    """Fit the rule for a run's blend, once. Only a run on documents leaves a side open."""
    if run.scale.is_rating or not run.has_pooling:
        return None
    if run not in _fitted:
        from ..daters.ngram.portable import fits_of  # SciPy is slow to import

        names = [name for name, share in run.weights.items() if share and can(name, Ability.NGRAMS)]
        counter = fits_of(run.dater(names[0]))[0] if names else None
        _fitted[run] = fit_sides(
            run, run.held_out("tune").rename(columns={BLEND: "guess"}), counter
        )
    return _fitted[run]
