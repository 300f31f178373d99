"""Find what a run shows on its held-out texts, and which claims that bears out."""

import copy
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from ...evaluation import blending, calibration, phi
from ...evaluation.intervals import Floats, Interval
from ...evaluation.scores import Scorer, Scores
from ...evaluation.subsets import accuracy_within, eras
from ...run import BLEND, Run
from .migrations import LabelledVoice
from .script import Script
from .voice import Voice

_FEWEST_TEXTS = 20  # with fewer, an interval is itself too unsure to rest a claim on
_FEW_GROUPS = 20
_CLOSE_FIT = 0.05
_WIDEST_BAND = 0.2
_MOST_MIXED = 4
_GAIN_THAT_SHOWS = 0.001  # a tenth of a point, the last digit on a slide


class Lacking(Exception):
    """The run has nothing for this placeholder, so its section gives way. The message says why."""


def has_sigma(score: Scores) -> bool:
    """Tell whether σ can be fitted. Guesses that cannot be told from a coin's fit any σ at all."""
    return score.accuracy.low > 0.5 and bool(np.isfinite(score.sigma.high))


def rises(score: Scores) -> bool:
    """Tell whether some wider gap is shown to be easier than the smallest."""
    return has_sigma(score) and bool((score.by_gap["low"] > score.by_gap["high"].iloc[0]).any())


@dataclass(frozen=True)
class Mix:
    """A mix is two daters, with the accuracy on `tune` at each share of the second."""

    first: str
    second: str
    curve: pd.DataFrame

    @property
    def peak(self) -> int:
        return int(self.curve["accuracy"].argmax())

    @property
    def gain(self) -> float:
        return self.curve["accuracy"].max() - self.curve["accuracy"].iloc[[0, -1]].max()

    def guesses(self, rows: pd.DataFrame, stop: int) -> Floats:
        share = self.curve["share"].iloc[stop]
        return blending.blend(rows, {self.first: 1 - share, self.second: share})


class Findings:
    """Findings are what a run shows on `test`, worked out on first use.

    Only a mix is chosen on `tune`.
    """

    def __init__(self, run: Run) -> None:
        self.run, self.scale = run, run.scale
        self.test, self.tune = (
            Scorer(run.held_out(s), run.scale.min_gap) for s in ("test", "tune")
        )
        self.accuracy = cache(self._accuracy)
        self.voice = Voice(run)

    def speaking(self, script: Script) -> "Findings":
        """Give the same findings, said in the words of this talk or story."""
        found = copy.copy(self)
        if script.labels:
            found.voice = LabelledVoice(self.run, script.words, script.labels)
        else:
            found.voice = Voice(self.run, script.words)
        return found

    def require(self, name: str) -> None:
        """Raise `Lacking` unless the run has a model of this name."""
        if name not in (BLEND, *self.run.models, *self.run.baselines):
            known = ", ".join([*self.run.models, *self.run.baselines])
            raise Lacking(f"the run has no model '{name}', only {known}")

    def require_measurable(self) -> None:
        if not self.measurable:
            raise Lacking("there are too few test texts to measure")

    def require_sigma(self) -> None:
        """Raise `Lacking` unless the test pairs tell σ to within a factor of two."""
        if not (has_sigma(self.scores) and self.scores.sigma.high < 2 * self.scores.sigma.value):
            raise Lacking("the test pairs leave σ open")

    def guesses(self, name: str) -> Floats:
        self.require(name)
        return self.test.rows[name].to_numpy()

    @property
    def few_groups(self) -> bool:
        return self.test.independent < min(_FEW_GROUPS, len(self.test.rows))

    @property
    def measurable(self) -> bool:
        return len(self.test.rows) >= _FEWEST_TEXTS and len(self.test.pairs) > 0

    def _accuracy(self, name: str) -> Interval:
        guesses = self.guesses(name)
        self.require_measurable()
        return self.test.pairs.jackknife(guesses).interval(0, 1)

    def beats_a_coin(self, name: str = BLEND) -> bool:
        return self.measurable and self.accuracy(name).low > 0.5

    def beats(self, one: Floats, other: Floats) -> bool:
        return self.measurable and self.test.difference(one, other).low > 0

    @cached_property
    def scores(self) -> Scores:
        self.require_measurable()
        return self.test.score(self.guesses(BLEND))

    @property
    def sigma(self) -> float:
        self.require_sigma()
        return self.scores.sigma.value

    @property
    def misfit(self) -> float:
        bands = self.scores.by_gap
        return phi.misfit(bands["gap"], bands["accuracy"], bands["pairs"], self.sigma)

    @property
    def curve_fits(self) -> bool:
        return rises(self.scores) and self.misfit < _CLOSE_FIT

    @cached_property
    def by_strength(self) -> list[str]:
        """List the run's daters, from the most accurate on `tune` down."""
        pairs, rows = self.tune.pairs, self.tune.rows
        return sorted(self.run.daters, key=lambda name: -pairs.accuracy(rows[name]))

    @cached_property
    def mix(self) -> Mix:
        """Find the best mix of two daters on `tune`, by preference one that gains on both of them.

        The two are members of the blend, if it has two.
        """
        if len(self.run.daters) < 2 or not self.measurable or not len(self.tune.pairs):
            raise Lacking("a mix needs two daters, and texts to measure it on")
        pairs, rows = self.tune.pairs, self.tune.rows
        members = [name for name in self.by_strength if self.run.weights.get(name)]
        best = (members if len(members) > 1 else self.by_strength)[:_MOST_MIXED]
        mixes = (
            Mix(a, b, blending.weight_curve(pairs, rows, {a: 1, b: 1}, b))
            for a, b in combinations([name for name in self.run.daters if name in best], 2)
        )
        return max(
            mixes, key=lambda mix: (mix.gain >= _GAIN_THAT_SHOWS, mix.curve["accuracy"].max())
        )

    @cached_property
    def mix_wins(self) -> bool:
        """Tell whether the mix that was chosen on `tune` beats both of its ends on `test`."""
        mix = self.mix
        mixed = mix.guesses(self.test.rows, mix.peak)
        ends = (self.guesses(name) for name in (mix.first, mix.second))
        return self.beats_a_coin() and all(self.beats(mixed, end) for end in ends)

    @cached_property
    def reliability(self) -> pd.DataFrame:
        if not self.beats_a_coin():
            raise Lacking("the model cannot be told from a coin")
        test, guesses = self.test, self.guesses(BLEND)
        return calibration.reliability(
            self.run.odds, test.truth, guesses, test.min_gap, test.groups
        )

    @property
    def sure_band(self) -> "pd.Series[float]":
        """Find a band of pairs on which the blend is fairly sure, and which is measured well."""
        bands = self.reliability
        known = bands[(bands["high"] - bands["low"]).between(1e-9, _WIDEST_BAND)]
        known = known[known[["confidence", "accuracy"]].max(axis=1) < 0.995]
        if known.empty:
            raise Lacking("too few pairs check how sure the model is")
        return known.iloc[len(known) * 2 // 3]

    def range_of(self, rows: pd.DataFrame) -> str:
        """Give the range of these rows' labels in words, from the lowest to the highest."""
        return self.scale.span(rows["target"].min(), rows["target"].max())

    @property
    def within_a_category(self) -> Interval | None:
        """Measure the accuracy on pairs of one category, if the run can measure it."""
        if not len(self.test.same_category):
            return None
        accuracy = self.scores.same_category_accuracy
        return accuracy if accuracy.low < accuracy.high else None

    @cached_property
    def within_eras(self) -> dict[str, Interval]:
        """Measure the accuracy within each third of the scale, by that third's range in words."""
        rows = self.test.rows
        thirds = eras(rows["target"], self.scale)
        table = accuracy_within(rows, thirds, [BLEND], self.scale.min_gap)
        return {
            self.range_of(rows[thirds == era["group"]]): Interval(*era[["accuracy", "low", "high"]])
            for _, era in table.iterrows()
            if era["low"] < era["high"]
        }

    @property
    def alike_is_harder(self) -> bool:
        """Tell whether each kind of texts that are alike is harder than all, and one clearly."""
        overall, kinds = self.accuracy(BLEND), list(self.within_eras.values())
        if self.within_a_category:
            kinds.append(self.within_a_category)
        is_one_clear = any(each.high < overall.low for each in kinds)
        are_all_below = all(each.value < overall.value for each in kinds)
        return self.beats_a_coin() and is_one_clear and are_all_below
