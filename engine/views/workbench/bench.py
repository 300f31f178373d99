"""A bench holds what the engine works out about the blends of one run, for one metric."""

from collections.abc import Sequence
from functools import cached_property

from ...blending.trials import Comparison, Result
from ...blending.tuning import fitted_rows, trial_of
from ...evaluation.blending import FINEST, Weights, percentages
from ...evaluation.stacking import fit_stack
from ...run import Run

Shares = dict[str, float]
"""Shares are a per cent for each of the bench's models, in their order."""


class Bench:
    """A bench is some models of a run, and a metric. All visitors share what it has worked out."""

    def __init__(self, run: Run, models: Sequence[str], metric: str, ranks: bool | None) -> None:
        self.run, self.models, self.metric = run, list(models), metric
        self.trial = trial_of(run, metric, models, ranks)
        self.fitted = "all rows" if self.trial.folds else "tune"
        """This is the name of the rows that weights are fitted on."""

    def shares(self, weights: Weights) -> Shares:
        """Turn weights in any proportion into per cents that a link holds exactly."""
        parts = percentages({name: weights.get(name, 0) for name in self.models}, FINEST)
        return {name: 100 * part / FINEST for name, part in parts.items()}

    def starts(self, in_use: Weights) -> dict[str, Shares]:
        """Start A on the blend in use, or on the best if all rows fit, and B on the best model."""
        own = [name for name in self.trial.able if name in self.run.daters]
        is_free = self.trial.folds and in_use == self.run.stored.weights
        return {
            "A": self.shares(self.trial.best.weights if is_free else in_use),
            "B": self.shares({self.trial.tune.best_of(own): 1}),
        }

    def best(self, locked: Shares) -> Shares:
        """Find the best shares that leave the locked ones as they are."""
        shares = {name: share / 100 for name, share in locked.items()}
        return self.shares(self.trial.around(shares) if locked else self.trial.best.weights)

    @cached_property
    def stacked(self) -> Shares:
        """Give the proportions of the run's own stack if it is of these models, or fit one."""
        stack, rows = self.run.stack, fitted_rows(self.run).reset_index(drop=True)
        if stack is None or list(stack.weights) != self.models or self.trial.mix != "mean":
            keys = rows["fingerprint" if self.run.trained else "id"]
            stack = fit_stack(self.trial.tune.rows.assign(fingerprint=keys), self.models, "tune")
        return self.shares(
            stack.weights if any(stack.weights.values()) else dict.fromkeys(self.models, 1)
        )

    @cached_property
    def additions(self) -> dict[str, Comparison]:
        """Compare the best blend with the best one without each model."""
        trial = self.trial

        def without(model: str) -> Result:
            others = [name for name in trial.able if name != model]
            return trial.search(others) if others and trial.best.weights.get(model) else trial.best

        return {model: trial.compare(trial.best, without(model)) for model in self.models}
