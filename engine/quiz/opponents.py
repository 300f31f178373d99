"""Novices are models that have read only a few texts, for a newcomer to beat. They get no noise."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..daters import dater_class
from ..run import Run
from ..run.folders import OPPONENTS

if TYPE_CHECKING:
    import pandas as pd

    from ..daters.base import Dater

NAMES = {100: "The beginner", 1000: "The apprentice"}
"""Each name stands under the number of texts that its model has read."""
DATER = "tfidf"
GUESSES = f"{OPPONENTS}/guesses.parquet"


@dataclass(frozen=True)
class Novice:
    texts_read: int
    folder: Path
    guesses: "pd.Series[float]"
    """The novice's guesses for the deck's texts stand under their ids."""

    @cached_property
    def dater(self) -> "Dater":
        return dater_class(DATER).load(self.folder)


def novices(run: Run) -> list[Novice]:
    """List a run's novices, the weakest first. A small run has fewer, and an imported one none."""
    if GUESSES not in run.files():
        return []
    guesses = run.source.read(GUESSES).set_index("id")
    return [
        Novice(count, run.folder / OPPONENTS / str(count), guesses[str(count)])
        for count in NAMES
        if str(count) in guesses
    ]
