"""Keep the guesses that picked the decks `fooled` and `split`, so that links outlast new weights.

Each set of guesses that a run has had is an edition, numbered from 1. The run's folder holds the
earlier ones as `editions/N.npz`. An edition belongs to one deck, and is ignored with any other.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..evaluation.uncertainty import PairOdds
from ..run import BLEND, Run
from ..run.loading import open_run
from .deck import by_opening, deck_key, in_reserve
from .remembering import once_per_run

FOLDER = "editions"


@dataclass(frozen=True)
class Edition:
    """An edition holds the deck's guesses: first from the openings, and then from the keywords."""

    blends: Floats
    daters: Floats
    odds: list[PairOdds]

    def equals(self, other: "Edition") -> bool:
        return (
            np.array_equal(self.blends, other.blends)
            and np.array_equal(self.daters, other.daters)
            and _as_json(self.odds) == _as_json(other.odds)
        )


@once_per_run
def editions(run: Run) -> list[Edition]:
    """List the run's editions from the first on. The last is that of its present weights."""
    found: list[Edition] = []
    while stored := _read(run, len(found) + 1):
        found.append(stored)
    present = _present(run)
    if not found or not found[-1].equals(present):
        found.append(present)
    return found


def to_keep(folder: Path) -> dict[str, dict[str, Any]]:
    """Give the file that keeps the guesses of the run in a folder, before they are replaced."""
    try:
        run = open_run(folder)
        if not run.has_texts or not run.daters:
            return {}
        found = editions(run)
    except WhichNewerError:  # there is no run yet, or none that still opens
        return {}
    last = found[-1]
    arrays = {"blends": last.blends, "daters": last.daters, "odds": _as_json(last.odds)}
    return {f"{FOLDER}/{len(found)}.npz": arrays | {"deck": deck_key(run.deck)}}


def _present(run: Run) -> Edition:
    is_dealt = ~in_reserve(run.deck)
    tables = [by_opening(run)[is_dealt], run.deck[is_dealt]]
    return Edition(
        np.array([table[BLEND] for table in tables]),
        np.array([table[run.daters] for table in tables]),
        [run.odds, run.keyword_odds],
    )


def _read(run: Run, number: int) -> Edition | None:
    name = f"{FOLDER}/{number}.npz"
    if (path := run.files().get(name)) is None:
        return None
    try:
        with np.load(path) as stored:
            if str(stored["deck"]) != deck_key(run.deck):
                return None
            odds = [PairOdds(**each) for each in json.loads(str(stored["odds"]))]
            return Edition(stored["blends"], stored["daters"], odds)
    except (OSError, ValueError, KeyError, TypeError, BadZipFile) as error:
        raise WhichNewerError(f"The run in {run.folder} is damaged: cannot read {name}.") from error


def _as_json(odds: list[PairOdds]) -> str:
    return json.dumps([asdict(each) for each in odds])
