"""Every dater offers the interface that is defined here."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from ..storage import Report, silent

Floats = NDArray[np.float64]
MOST_LEFT_OUT = 150


@dataclass(frozen=True)
class Job:
    """A job tells a long fit where to keep its checkpoint, and to whom to report its steps.

    `start` is the folder of an earlier, finished job, whose weights this one goes on from. `check`
    has texts and targets by which to keep the best checkpoint. The last `guessed` training texts
    have pseudo-labels. `hints` gives, for some texts, what each word adds to another dater's guess.
    `strata` numbers each text's category, if the weights undo an uneven draw from those.
    `facts` has columns such as `id`, by which a dater can later name a text. No guess uses them.
    """

    folder: Path | None = None
    report: Report = silent
    start: Path | None = None
    check: tuple[list[str], list[float]] | None = None
    guessed: int = 0
    hints: Callable[[Sequence[str]], list[Floats]] | None = None
    strata: Sequence[int] | None = None
    facts: Mapping[str, Sequence[Any]] | None = None


class Dater(RegressorMixin, BaseEstimator, ABC):
    """A dater is a scikit-learn regressor from text to a number.

    It saves as plain data, never as a pickle.
    """

    revision: ClassVar[int] = 1
    """Raise this to retire cached fits, when the same settings would train to other weights by
    more than a solver's tolerance."""
    layout: ClassVar[int] = 1
    """Raise this when only the saved files change: a fit is saved anew from its checkpoint."""
    in_steps: ClassVar[bool] = False
    """A fit in steps can go on from another's weights, and has checkpoints to choose from."""
    device_: str = "cpu"
    """The last `fit` ran on this device."""

    def fit(
        self,
        texts: Iterable[str],
        targets: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        job: Job | None = None,
    ) -> Self:
        """Learn the texts' targets. Rows are matched by position, whatever index a Series has."""
        texts, targets = list(texts), np.asarray(targets, np.float64)
        weights = np.ones(len(texts)) * np.asarray(1 if sample_weight is None else sample_weight)
        check_consistent_length(texts, targets)
        self._fit(texts, targets, weights, job or Job())
        return self

    def predict(self, texts: Iterable[str]) -> Floats:
        """Guess a number for each text, whatever the other texts are. Threads may share a dater."""
        return self._predict(self._ready(texts))

    def explain(self, text: str) -> Floats:
        """Say for each of `text.split()` how much later the guess is with it than without.

        Words past the first MOST_LEFT_OUT get 0.
        """
        words = text.split()
        rest = [" ".join(words[:n] + words[n + 1 :]) for n in range(len(words))[:MOST_LEFT_OUT]]
        whole, *without = self.predict([text, *rest])
        return np.pad(whole - np.array(without), (0, len(words) - len(without)))

    def hints(self, texts: Sequence[str]) -> list[Floats]:
        """Give each text's `explain`, or something near it that is quicker for many texts."""
        return [self.explain(text) for text in texts]

    def _ready(self, texts: Iterable[str]) -> list[str]:
        check_is_fitted(self)
        return list(texts)

    @abstractmethod
    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None: ...

    @abstractmethod
    def _predict(self, texts: list[str]) -> Floats: ...

    @abstractmethod
    def _save_weights(self, folder: Path) -> None: ...

    @abstractmethod
    def _load_weights(self, folder: Path) -> None: ...

    def identity(self) -> dict[str, Any]:
        """List everything that decides the fitted weights, apart from the data."""
        return {"revision": self.revision, **self.get_params()}

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "settings.json").write_text(json.dumps(self.get_params(), indent=2) + "\n")
        self._save_weights(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        dater = cls(**json.loads((folder / "settings.json").read_bytes()))
        dater._load_weights(folder)
        return dater
