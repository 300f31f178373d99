"""The files of a run that serve explanations, made from its training texts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..corpus.keywords import index_terms
from ..corpus.labelled import are_dated
from ..daters import Ability, first_with
from ..explain import counting, neighbours, term_counts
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


def index_files(rows: pd.DataFrame, fits: Mapping[str, FittedEnsemble]) -> dict[str, Any]:
    if not (reader := first_with(Ability.VECTORS, fits)):
        return {}
    train = rows[rows["split"] == "train"]
    chosen = train.sample(min(len(train), neighbours.SIZE), random_state=0).sort_values("id")
    texts, background = chosen["opening"].tolist(), train["abstract"].tolist()
    keywords = index_terms(texts, background, neighbours.KEYWORDS)
    label = "date" if are_dated(rows) else "target"
    facts = chosen.filter(["id", label, "category", "caption", "link"]).assign(
        keywords=pd.Series(keywords, chosen.index)
    )
    vectors = fits[reader].members[0].apply("vectors", chosen, "the index of texts")
    return neighbours.Index.build(facts, vectors).files()
