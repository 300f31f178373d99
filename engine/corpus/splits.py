"""Divide texts by their fingerprints: alike on every machine, with equal texts on one side.

No label has a say, so a held-out label cannot reach a model through the division.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import WhichNewerError
from .text import fingerprint

SPLITS = ("train", "tune", "test")
FEWEST_IN_SPLIT = 10
_FEWEST_FOR_A_GAME = 20
FEWEST_GROUPS = 3  # in a split
FEWEST_DOCUMENTS = 4
"""A game needs at least this many dated documents, though they are too few to judge a model by."""


class TooFewToJudge(WhichNewerError):
    """The texts cannot fill three splits. Passages of a few documents may still make a game."""


def split_by_hash(fingerprints: "pd.Series[str]") -> "pd.Series[str]":
    """Put 70% of the texts into `train`, 10% into `tune` and 20% into `test`.

    In a small table, `tune` and `test` first get as many as they need, in the order of the hashes.
    """
    tenth = fingerprints.map(lambda digits: int(digits, 16) % 10)
    split = np.select([tenth < 7, tenth < 8], SPLITS[:2], "test")
    least = {"tune": FEWEST_IN_SPLIT, "test": _FEWEST_FOR_A_GAME}
    counts = {name: fingerprints[split == name].nunique() for name in least}
    if any(counts[name] < fewest for name, fewest in least.items()):
        ends = np.cumsum([max(counts[name], fewest) for name, fewest in least.items()])
        rank = fingerprints.rank(method="dense")
        split = np.select([rank <= end for end in ends], list(least), "train")
    return pd.Series(split, fingerprints.index)


def split_by_group(groups: "pd.Series[str]") -> "pd.Series[str]":
    """Put 65% of the groups into `train`, 15% into `tune` and 20% into `test`.

    The order of their names' hashes decides. `tune` gets more than it does of single texts, because
    its groups are all that calibration has.
    """
    sizes = groups.value_counts().sort_index(key=lambda names: names.map(fingerprint))
    if len(sizes) < len(SPLITS) * FEWEST_GROUPS:
        raise TooFewToJudge(
            f"There are {len(sizes)} documents or groups, and a fair test needs "
            f"{len(SPLITS) * FEWEST_GROUPS}: each stays whole, to learn from or to judge by."
        )
    split, start = pd.Series("train", sizes.index), 0
    for name, share, rows in (("tune", 0.15, FEWEST_IN_SPLIT), ("test", 0.2, _FEWEST_FOR_A_GAME)):
        enough = int(np.searchsorted(sizes.iloc[start:].cumsum(), rows)) + 1
        count = max(FEWEST_GROUPS, round(share * len(sizes)), enough)
        split.iloc[start : (start := start + count)] = name
    return groups.map(split)


def kept_together(rows: pd.DataFrame) -> "pd.Series[str]":
    """Give what must stay in one split or fold: each row's group, or else its text."""
    return rows["group" if "group" in rows else "fingerprint"]


def folds(fingerprints: "pd.Series[str]", count: int, salt: str) -> NDArray[np.int64]:
    """Give each text a fold. Folds are of like size, and another `salt` divides them afresh."""
    order = fingerprints.map(lambda digits: fingerprint(salt + digits)).rank(method="dense")
    return np.asarray(order % count, np.int64)
