"""Measure what each step of the method was worth, as figures that a run keeps for its page."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ...daters import label
from ...evaluation import intervals
from ...evaluation.intervals import Floats, Interval, Jackknife
from ...evaluation.pairs import Pairs
from ...evaluation.stacking import Stack
from ...scale import Scale
from ..ensembles import FittedEnsemble
from ..fitting import Fitted
from ..method import FILTERED, UNFILTERED
from .student import Student

REAL, TOGETHER = "Real labels only", "together"


class Study:
    """Judge each step on `test`: dates by the pairs that are right, and numbers by RMSE."""

    def __init__(self, title: str, rows: pd.DataFrame, scale: Scale, note: str = "") -> None:
        self.scale, self.test = scale, rows[rows["split"] == "test"]
        self.record: dict[str, Any] = {
            "title": title,
            "note": note,
            "scale": asdict(scale),
            "labelled": int((rows["split"] == "train").sum()),
            "judged": len(self.test),
            "funnels": {},
            "steps": [],
        }

    def add_course(
        self, name: str, ensemble: FittedEnsemble, others: Mapping[str, list[Fitted]] | None = None
    ) -> None:
        """Compare each round, and any `others`, with the dater on real labels alone."""
        members = students(ensemble)
        arms = {REAL: [member.course.on_real_labels() for member in members]}
        for number in range(ensemble.method.rounds):
            first = FILTERED if ensemble.method.filtered else UNFILTERED
            title = f"Round {number + 1}, with noise" if number else first
            arms[title] = [member.lessons[number].student for member in members]
        before = {later: earlier for earlier, later in pairwise(list(arms)[1:])}
        arms |= others or {}
        if UNFILTERED in arms:
            before[FILTERED] = UNFILTERED
        guesses = {
            title: replace(ensemble, members=fits).predict(self.test, "test")
            for title, fits in arms.items()
        }
        self.add(name, sampling(ensemble), guesses, before)
        self.record["funnels"][name] = self._funnel(members)

    def add(
        self, name: str, how: str, guesses: Mapping[str, Floats], before: Mapping[str, str]
    ) -> None:
        """Add a step's guesses for `test`.

        Its gain is over the first step, and over the one `before` it.
        """
        figures = {title: self._figure(each, self.test) for title, each in guesses.items()}
        base = next(iter(figures.values()))
        for title, figure in figures.items():
            step: dict[str, Any] = {"model": name, "how": how, "step": title}
            step["figure"] = figure.interval()
            step["gain"] = None if figure is base else self._gain(figure, base)
            if earlier := before.get(title):
                step |= {"before": earlier, "own_gain": self._gain(figure, figures[earlier])}
            self.record["steps"].append(step)

    def add_together(self, held_out: pd.DataFrame, stack: Stack) -> None:
        """Compare the mean and the stack with the dater that is best on `tune`."""
        tune, test = (held_out[held_out["split"] == split] for split in ("tune", "test"))
        sign, names = (-1 if self.scale.is_date else 1), list(stack.weights)
        names.sort(key=lambda name: sign * self._figure(tune[name].to_numpy(), tune).value)
        guesses = {f"{label(name)} alone": test[name].to_numpy() for name in names}
        guesses |= {"Their mean": test[names].mean(axis=1).to_numpy(), "Stack": stack.predict(test)}
        self.add(TOGETHER, f"stacked on {stack.fitted_on}", guesses, {})

    def _gain(self, figure: Jackknife, base: Jackknife) -> Interval:
        return (figure - base if self.scale.is_date else base - figure).interval()

    def _figure(self, guesses: Floats, rows: pd.DataFrame) -> Jackknife:
        truth = rows["target"].to_numpy()
        if self.scale.is_date:
            return Pairs.of(rows, self.scale.min_gap).jackknife(guesses)
        return intervals.rmse(guesses - truth, intervals.groups_of(rows))

    def _funnel(self, members: list[Student]) -> dict[str, Any]:
        """Describe the first round's filter. It counts distinct snippets, in the mean member."""
        lessons = [member.lessons[0] for member in members]
        matches = pd.concat([lesson.matches for lesson in lessons])
        by_bin = matches.groupby(self.scale.bins(matches["target"]))[["kept", "kept_if_shrunk"]]
        return {
            "bank": len(members[0].course.unlabelled.snippets),
            "retrieved": round(np.mean([each.matches["snippet"].nunique() for each in lessons])),
            "kept": round(np.mean([e.matches.query("kept")["snippet"].nunique() for e in lessons])),
            "slope": np.mean([lesson.filter.slope for lesson in lessons]),
            "tolerance": np.mean([lesson.filter.tolerance for lesson in lessons]),
            "has_errors": bool(matches["error"].notna().any()),
            "by_bin": by_bin.mean()
            .round(4)
            .assign(matches=by_bin.size() / len(lessons))
            .reset_index(names="bin")
            .to_dict("list"),
        }


def of_run(
    rows: pd.DataFrame,
    scale: Scale,
    fits: Mapping[str, FittedEnsemble],
    held_out: pd.DataFrame,
    stack: Stack | None,
) -> dict[str, Any]:
    study = Study("This run", rows, scale)
    for name, ensemble in fits.items():
        study.add_course(name, ensemble)
    if stack:
        study.add_together(held_out, stack)
    return study.record


def students(ensemble: FittedEnsemble) -> list[Student]:
    return [member for member in ensemble.members if isinstance(member, Student)]


def sampling(ensemble: FittedEnsemble) -> str:
    kinds = {"folds": "{} folds", "bootstrap": "{} bootstrap samples", "all": "one split"}
    return kinds[ensemble.method.ensemble].format(len(ensemble.members))
