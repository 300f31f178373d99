"""These defaults follow from the training texts and their labels."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .. import scale
from ..corpus.labelled import Warn, are_dated
from ..corpus.splits import SPLITS, TooFewToJudge
from ..corpus.target import Target
from ..daters.neural.base import missing_for_training
from ..errors import WhichNewerError
from ..evaluation.pairs import Pairs
from ..scale import Scale
from ..sources.base import Source
from . import recipes

_TOKENS_A_WORD = 1.4
_FEWEST_TOKENS, _MOST_TOKENS = 112, 512
_SMALL = 10_000


def are_passages(rows: pd.DataFrame) -> bool:
    """Tell whether rows were cut from documents. Only such rows say where they `start`."""
    return "start" in rows


def scale_for(rows: pd.DataFrame, target: Target, source: type[Source]) -> Scale:
    """Find a corpus's scale. A table with no named column gets the published gap of two years."""
    given: dict[str, Any] = {
        name: getattr(target, name) for name in ("min_gap", "comparative", "quantity", "unit")
    }
    if target.column is None and target.min_gap is None and not are_passages(rows):
        given["min_gap"] = Scale.min_gap
    named = scale.NO_WORD.sub(" ", (target.column or "").lower())[:40].strip()
    named = "" if named in ("target", "label", "y") else named
    given["quantity"] = target.quantity or (source.quantity if are_dated(rows) else named or None)
    given["item"] = target.item or ("passage" if are_passages(rows) else source.item)
    labels = rows["target"][rows["split"] == "train"].to_numpy()
    found = scale.from_labels(labels, are_dated(rows), **given)
    for split in [split for split in SPLITS if (rows["split"] == split).any()]:
        if not len(Pairs.of(rows[rows["split"] == split], found.min_gap)):
            fault = TooFewToJudge if target.min_gap is None else WhichNewerError
            raise fault(
                f"No two {found.items} of the {split} split are {found.smallest_gap} "
                "apart, so there are no pairs to compare. Give a smaller --min-gap."
            )
    return found


def recipe_for(rows: pd.DataFrame, has_chosen_daters: bool, warn: Warn) -> str:
    """Name the recipe that suits a corpus, if the caller has named none."""
    if not has_chosen_daters and missing_for_training():
        warn("torch is not installed, so only the daters that need none are trained.")
        return "quick"
    if are_passages(rows):
        return "quick"
    return "fast" if are_dated(rows) or len(rows) > _SMALL else "small"


def stage_for(stage: recipes.Stage, rows: pd.DataFrame, given: Mapping[str, Any]) -> recipes.Stage:
    """Apply the `given` settings, and give a transformer room for nine texts in ten."""
    stage = stage.with_settings(given)
    if "max_tokens" in stage.settings or "max_tokens" not in stage.unfitted().get_params():
        return stage
    words = rows["opening"][rows["split"] == "train"].str.count(" ").quantile(0.9) + 1
    tokens = np.clip(16 * math.ceil(_TOKENS_A_WORD * words / 16), _FEWEST_TOKENS, _MOST_TOKENS)
    return stage.with_settings({"max_tokens": int(tokens)})
