"""Train a teacher on real labels, and a student on its pseudo-labels, round by round.

Everything here sees training texts and unlabelled ones, and nothing that is held out.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...corpus.splits import folds, kept_together
from ...daters import Ability, can
from ..fitting import Fitted, Progress, fit_stage
from ..method import Method
from ..recipes import Stage
from .filtering import Filter
from .noise import with_noise
from .unlabelled import Unlabelled

_INNER_FOLDS = 4
_ASIDE_ONE_IN, _MOST_ASIDE = 10, 400
_LOW_RATE = 0.4  # of the dater's own, on pseudo-labels


@dataclass(frozen=True)
class Lesson:
    """One round has the teacher's filter, its verdict on each match, and the student."""

    filter: Filter
    matches: pd.DataFrame
    student: Fitted


@dataclass(frozen=True)
class _Teacher:
    whole: Fitted
    inner: dict[int, Fitted]
    """There is a fit without each inner fold. A transformer has no such fits."""


class Course:
    """A course makes the fits of one dater on one training `part`.

    A teacher's errors come from inner folds of the part. A transformer is too slow for those: it
    sets a tenth aside, which picks its checkpoints and shows its errors.
    """

    def __init__(
        self,
        name: str,
        stage: Stage,
        part: pd.DataFrame,
        unlabelled: Unlabelled,
        progress: Progress,
    ) -> None:
        self.name, self.stage, self.part = name, stage, part
        self.unlabelled, self.progress = unlabelled, progress
        one_in = max(_ASIDE_ONE_IN, len(part) // _MOST_ASIDE)
        self._aside = folds(kept_together(part), one_in, "aside") == 1
        self._fold = folds(kept_together(part), _INNER_FOLDS, "inner")

    def on_real_labels(self) -> Fitted:
        return self._fit(self.name, self.stage, self.part)

    def lessons(self, first_teacher: Stage, method: Method) -> list[Lesson]:
        fit = partial(self._fit, f"{self.name}'s teacher", first_teacher)
        teacher = _Teacher(fit(self.part), self._inner(first_teacher, lambda part, _: fit(part)))
        lessons: list[Lesson] = []
        for number in range(1, method.rounds + 1):
            learn = partial(self._learn, teacher, self._filter(teacher), method, number > 1)
            lessons.append(learn(self.part, None))
            if number < method.rounds:
                inner = self._inner(self.stage, learn)
                teacher = _Teacher(lessons[-1].student, {n: i.student for n, i in inner.items()})
        return lessons

    def student(
        self, part: pd.DataFrame, matches: pd.DataFrame, method: Method, noisy: bool = False
    ) -> Fitted:
        """Fit a student on the matches' `guess`, and then on the real labels.

        A dater that is not trained in steps learns both at once.
        """
        name, stage = f"{self.name}'s student", self.stage
        chosen = matches.drop_duplicates("snippet").sort_values("snippet")
        texts, dater = self.unlabelled.snippets[chosen["snippet"]].tolist(), stage.unfitted()
        if not texts:
            return self._fit(name, stage, part)
        if noisy:
            report = partial(self.progress, "replacing words")
            texts = with_noise(texts, method.masker, method.masked_share, report)
        noise = {"dropout": True} if noisy and "dropout" in dater.get_params() else {}
        pseudo = pd.DataFrame({"opening": texts, "target": chosen["guess"].to_numpy()})
        if not dater.in_steps:
            return self._fit(name, stage.with_settings(noise), part, pseudo=pseudo)
        rate = _LOW_RATE * dater.get_params()["learning_rate"]
        gently = {**stage.settings, **noise, "epochs": method.pseudo_epochs, "learning_rate": rate}
        first = fit_stage(
            f"{name}, on pseudo-labels",
            Stage(stage.dater, gently),
            pseudo.assign(split="train"),
            self.progress,
            check=self.part[self._aside],
        )
        return self._fit(name, stage, part, start=first)

    def _learn(
        self,
        teacher: _Teacher,
        sieve: Filter,
        method: Method,
        noisy: bool,
        part: pd.DataFrame,
        fold: int | None,
    ) -> Lesson:
        matches = self.unlabelled.retrieve(part)
        places, back = np.unique(matches["snippet"], return_inverse=True)
        labeller = teacher.whole if fold is None else teacher.inner.get(fold, teacher.whole)
        guesses = labeller.predict(
            pd.DataFrame({"opening": self.unlabelled.snippets[places]}), "unlabelled texts"
        )
        matches = sieve.judge(matches.assign(guess=guesses[back]))
        if not method.filtered:
            matches = matches.assign(kept=True, kept_if_shrunk=True)
        return Lesson(sieve, matches, self.student(part, matches[matches["kept"]], method, noisy))

    def _filter(self, teacher: _Teacher) -> Filter:
        unseen = [(self.part[self._fold == n], fit) for n, fit in teacher.inner.items()]
        unseen = unseen or [(self.part[self._aside], teacher.whole)]
        truth = np.concatenate([rows["target"] for rows, _ in unseen])
        guesses = np.concatenate([fit.predict(rows, "inner fold") for rows, fit in unseen])
        return Filter.fit(truth, guesses)

    def _inner(self, stage: Stage, make: Callable[[pd.DataFrame, int], Any]) -> dict[int, Any]:
        numbers = () if can(stage.dater, Ability.BACKBONE) else np.unique(self._fold).tolist()
        return {n: make(self.part[self._fold != n], n) for n in numbers}

    def _fit(self, name: str, stage: Stage, part: pd.DataFrame, **more: Any) -> Fitted:
        if can(stage.dater, Ability.BACKBONE):  # then `part` is the whole
            part, more["check"] = self.part[~self._aside], self.part[self._aside]
        return fit_stage(name, stage, part, self.progress, **more)


@dataclass(frozen=True)
class Student(Fitted):
    """This is the last round's student, with how it came about."""

    course: Course
    lessons: list[Lesson]


def teach(
    unlabelled: Unlabelled,
    method: Method,
    teacher: Stage | None,
    name: str,
    stage: Stage,
    part: pd.DataFrame,
    progress: Progress,
) -> Student:
    """Fit a stage through a teacher's pseudo-labels. By default the dater teaches itself."""
    course = Course(name, stage, part, unlabelled, progress)
    lessons = course.lessons(teacher or stage, method)
    return Student(**vars(lessons[-1].student), course=course, lessons=lessons)
