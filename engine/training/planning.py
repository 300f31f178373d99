"""Settle which daters to fit and how, and then fit them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from ..corpus.labelled import Warn
from ..daters import Ability, can, entry
from ..daters.neural.base import require_torch
from ..errors import WhichNewerError
from . import defaults, recipes
from .ensembles import Fit, FittedEnsemble, fit_ensemble
from .fitting import Progress, fit_stage
from .method import Method
from .preparing import Prepared
from .pseudo_labels import student, unlabelled

Fits = dict[str, FittedEnsemble]


@dataclass(frozen=True)
class Wishes:
    """Wishes are what the caller asked for. Whatever is left empty follows from the corpus."""

    daters: Sequence[str]
    recipe: str | None
    settings: recipes.Settings
    method: Method
    baselines: bool
    has_more: bool

    def check_names(self) -> None:
        """Refuse a misspelt name before the corpus is read."""
        recipes.recipe(self.recipe or "fast")
        for name in self.daters:
            entry(name)


@dataclass(frozen=True)
class Plan:
    """A plan names the daters that a run will have, and the stage by which each is fitted."""

    recipe_name: str
    names: list[str]
    stages: dict[str, recipes.Stage]
    """There is a stage for each of `names`, and one for a teacher."""
    method: Method

    @property
    def recipe(self) -> recipes.Recipe:
        return recipes.recipe(self.recipe_name)

    @property
    def uses_extra(self) -> bool:
        return any(self.stages[name].extra for name in self.names)

    @property
    def is_stacked(self) -> bool:
        return len(self.names) > 1 and (self.method.stack or self.recipe.stacked)

    @property
    def needs_torch(self) -> bool:
        return self.method.has_bank or any(can(name, Ability.BACKBONE) for name in self.stages)


def make_plan(corpus: Prepared, wishes: Wishes, warn: Warn) -> Plan:
    """Fill in the defaults for this corpus, and refuse what cannot be trained on it."""
    method, settings = wishes.method, wishes.settings
    has_chosen = bool(wishes.daters or settings or method.has_bank)
    recipe_name = wishes.recipe or defaults.recipe_for(corpus.rows, has_chosen, warn)
    recipe = recipes.recipe(recipe_name)
    names = recipe.daters(wishes.daters, settings)
    if defaults.are_passages(corpus.rows) and not wishes.daters:
        # Such a run compares whole documents, and the lookalikes of passages add nothing to that.
        names = [name for name in names if not can(name, Ability.LOOKS_UP)]
    stages = {
        name: defaults.stage_for(recipe.stage(name), corpus.rows, settings.get(name, {}))
        for name in ([*names, method.teacher] if method.teacher else names)
    }
    plan = Plan(recipe_name, names, stages, method)
    needs_dates = wishes.baselines or any(can(name, Ability.YEAR_CHANCES) for name in names)
    if needs_dates and not corpus.scale.is_date:
        raise WhichNewerError("The baselines and year classes are for dates alone.")
    if plan.needs_torch:
        require_torch()
    if wishes.has_more and not plan.uses_extra:
        raise WhichNewerError(
            f"In the recipe '{recipe_name}' these daters learn from the corpus alone, so they have "
            "no use for --more. Choose --recipe best, or add the texts to the corpus."
        )
    return plan


def fit_daters(
    plan: Plan, rows: pd.DataFrame, snippets: list[str] | None, progress: Progress, prefix: str = ""
) -> Fits:
    """Fit each dater on the real labels or, with unlabelled `snippets`, as a teacher's student."""
    fit: Fit = fit_stage
    method = plan.method
    if snippets is not None:
        labelled = rows if plan.uses_extra else rows.query("split != 'extra'")
        found = unlabelled.search(snippets, labelled, method, progress)
        fit = partial(student.teach, found, method, plan.stages.get(method.teacher or ""))
    return {
        name: fit_ensemble(fit, prefix + name, plan.stages[name], rows, method, progress)
        for name in plan.names
    }
