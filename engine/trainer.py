"""One recipe's daters on one corpus: fitting them, and judging them on the held-out texts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from . import recipes, runs, suiting
from .baselines import fit_baselines
from .daters import kind
from .daters.transformer import require_torch
from .evaluation import blending, calibration
from .evaluation.pairs import Pairs
from .evaluation.stacking import Stack, fit_stack
from .explain.words import WORDS, Words
from .explaining import word_files
from .fitting import Fitted, Progress
from .quiz.preparing import held_out_and_cards, kept_texts
from .scale import Scale
from .teaching.bank import Bank
from .teaching.ensembles import Ensemble
from .teaching.method import Method
from .teaching.student import is_slow
from .teaching.study import Study

_FACTS = ["id", "date", "exact_day", "year_only", "categories", "target", "keywords", "fingerprint"]


class Trainer:
    """`names` are the daters, and `settings` override their recipe's."""

    def __init__(
        self,
        papers: pd.DataFrame,
        scale: Scale,
        recipe: recipes.Recipe,
        daters: Sequence[str] | None,
        settings: Mapping[str, Mapping[str, Any]],
        progress: Progress,
    ) -> None:
        self.papers, self.scale, self.recipe, self.progress = papers, scale, recipe, progress
        self.names, self.settings = list(dict.fromkeys(daters or recipe.daters)), dict(settings)
        if "encoder" in self.names:  # further backbones come with the first
            further = (name for name in settings if kind(name) == "encoder")
            self.names = list(dict.fromkeys([*self.names, *further]))
        if backbone := settings.get("encoder", {}).get("backbone"):
            for name in ("frozen", "neighbours"):
                self.settings[name] = {"backbone": backbone, **settings.get(name, {})}

    def fit(
        self, papers: pd.DataFrame, method: Method, snippets: list[str] | None, prefix: str = ""
    ) -> dict[str, Ensemble]:
        stages = {name: self._stage(name) for name in self.names}
        teacher = self._stage(method.teacher) if method.teacher else None
        if snippets is not None or any(map(is_slow, stages.values())):
            require_torch()
        bank = None
        if snippets is not None:
            extra = any(stage.extra for stage in stages.values())
            labelled = papers if extra else papers[papers["split"] != "extra"]
            bank = Bank(snippets, labelled, method, self.progress)
        return {
            name: Ensemble(prefix + name, stage, papers, method, self.progress, bank, teacher)
            for name, stage in stages.items()
        }

    def judge(
        self, fits: dict[str, Ensemble], method: Method, baselines: bool
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """The manifest's entries and the files that come from held-out texts."""
        keeps_texts = not suiting.are_from_arxiv(self.papers)
        held_out, cards = held_out_and_cards(self.papers, self.scale, keeps_texts)
        for name, ensemble in fits.items():
            held_out[name] = ensemble.predict(held_out, "held-out texts")
            cards[name] = held_out[name]
            changed = cards["opening"] != held_out["opening"][cards.index]
            cards.loc[changed, name] = ensemble.predict(cards[changed], "cards")
        entries: dict[str, Any] = {"baselines": {}, "gap_rules": {}, "marks": ()}
        files: dict[str, Any] = {}
        if baselines:
            entries, files = fit_baselines(self.names, self._baseline, held_out)
        tune, deck = held_out.query("split == 'tune'"), cards.query("split == 'test'")
        stack = self._stack(fits, method, tune)
        self.progress("counting words", 0, 1)
        shown = [*deck["opening"], *([] if keeps_texts else held_out["opening"][deck.index])]
        files |= word_files(self.papers, self.scale, fits, shown)
        self.progress("counting words", 1, 1)
        files[runs.PREDICTIONS] = held_out[[*_FACTS, "split", *self.names, *entries["baselines"]]]
        files[runs.DECK] = deck[[*_FACTS, *self.names]]
        if keeps_texts:
            files[runs.TEXTS] = kept_texts(held_out)
        if method.bank:
            files[runs.OWN_STUDY] = self._study(fits, held_out, stack)
        return entries | self._fit_on_tune(tune, cards) | {
            "stack": stack and asdict(stack),
            "unusual_above": tune["opening"].map(Words(files[WORDS]).surprise).quantile(0.99),
        }, files

    def _stage(self, name: str, stage: recipes.Stage | None = None) -> recipes.Stage:
        stage = stage or self.recipe.stage(name)
        return suiting.suited_stage(stage, self.papers, self.settings.get(name, {}))

    def _baseline(self, name: str, stage: recipes.Stage) -> Fitted:
        return Fitted(name, self._stage(stage.dater, stage), self.papers, self.progress)

    def _stack(self, fits: dict[str, Ensemble], method: Method, tune: pd.DataFrame) -> Stack | None:
        if len(fits) < 2 or not (method.stack or self.recipe.stacked):
            return None
        if method.ensemble != "folds":
            return fit_stack(tune, self.names, "tune")
        guesses = {name: ensemble.out_of_fold() for name, ensemble in fits.items()}
        unseen = self.papers.query("split == 'train'").assign(**guesses)
        return fit_stack(unseen, self.names, "folds")

    def _study(
        self, fits: dict[str, Ensemble], held_out: pd.DataFrame, stack: Stack | None
    ) -> dict[str, Any]:
        study = Study("This run", self.papers, self.scale)
        for name, ensemble in fits.items():
            study.add_course(name, ensemble)
        if stack:
            study.add_together(held_out, stack)
        return study.record

    def _fit_on_tune(self, tune: pd.DataFrame, cards: pd.DataFrame) -> dict[str, Any]:
        """The blend's weights and its uncertainty. Cards may say less, so get their own odds."""
        truth, min_gap = tune["target"].to_numpy(), self.scale.min_gap
        weights = dict.fromkeys(self.names, 1)
        if self.recipe.tuned_blend:
            weights = blending.best_weights(Pairs(truth, min_gap), tune, self.names)
        guesses, from_cards = (blending.blend(t.loc[tune.index], weights) for t in (tune, cards))
        known = self.papers["target"][self.papers["split"] != "test"]
        uncertainty: dict[str, Any] = {
            "spread": calibration.fit_date_spread(truth, guesses, (known.min(), known.max())),
            "odds": calibration.fit_pair_odds(truth, guesses, min_gap),
            "keyword_odds": calibration.fit_pair_odds(truth, from_cards, min_gap),
        }
        fitted = {name: asdict(part) for name, part in uncertainty.items()}
        return {"blend": blending.shares(weights), "uncertainty": fitted}
