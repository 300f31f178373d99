"""Fitting the quiz's weaker opponents."""

from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from ..quiz.opponents import DATER, GUESSES, NAMES
from ..run.folders import OPPONENTS
from ..storage import silent
from .fitting import fit_stage
from .recipes import RECIPES

_LEAD = 2  # how many times as much the run's own model has read, at least


def opponent_files(rows: pd.DataFrame) -> dict[str, pd.DataFrame | Path]:
    """The quick recipe's ridge, on the first few of the shuffled `train` texts."""
    train = rows.query("split == 'train'").sample(frac=1, random_state=0)
    test, stage = rows.query("split == 'test'"), RECIPES["quick"].stage(DATER)
    guesses, files = test[["id"]].copy(), dict[str, pd.DataFrame | Path]()
    for count in (count for count in NAMES if _LEAD * count <= len(train)):
        try:
            fitted = fit_stage("", stage, train[:count], silent)
        except WhichNewerError:  # so few texts share nothing to learn from
            continue
        guesses[str(count)] = fitted.predict(test, "").astype("float32")
        files |= {f"{OPPONENTS}/{count}/{file.name}": file for file in fitted.fit.weights.iterdir()}
    return files and files | {GUESSES: guesses}
