"""Make the files of a run that serve explanations, from its training texts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..daters import Ability, first_with
from ..explain import counting, lookalikes, term_counts
from ..scale import Scale
from .ensembles import FittedEnsemble


def word_files(
    rows: pd.DataFrame, scale: Scale, fits: Mapping[str, FittedEnsemble]
) -> dict[str, Any]:
    seen = rows[rows["split"].isin(["train", "extra"])]
    counts = counting.count_terms(seen.assign(target=scale.bins(seen["target"])))
    counts["push"] = np.float32("nan")
    if explainer := first_with(Ability.EXACT_WORDS, fits):
        ridge, openings = fits[explainer].saved, seen["opening"][seen["split"] == "train"].tolist()
        terms = counts["term"].tolist()
        counts["push"] = counting.pushes(terms, openings, ridge.predict, scale.digits + 1)
    return {term_counts.WORDS: counts}


def lookalike_files(
    fits: Mapping[str, FittedEnsemble], held_out: pd.DataFrame, deck: pd.DataFrame
) -> dict[str, Any]:
    """Find the lookalikes of the deck's `test` texts, both as texts and as the cards show them."""
    name, cards = first_with(Ability.LOOKS_UP, fits), deck[deck["split"] == "test"]
    if name is None or cards.empty:
        return {}
    texts = [*held_out["opening"][cards.index], *cards["opening"]]
    return {lookalikes.CARD_LOOKALIKES: lookalikes.card_table(fits[name].saved, texts)}
