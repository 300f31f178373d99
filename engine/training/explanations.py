"""The files of a run that serve explanations, made from its training papers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..corpus.keywords import index_terms
from ..corpus.reading import are_dated
from ..corpus.text import fingerprint
from ..daters import Ability, first_with
from ..explain import counting, neighbours, words
from ..run.folders import CONTRIBUTIONS
from ..scale import Scale
from .ensembles import FittedEnsemble


def word_files(
    papers: pd.DataFrame, scale: Scale, fits: Mapping[str, FittedEnsemble], deck_texts: list[str]
) -> dict[str, Any]:
    seen = papers[papers["split"].isin(["train", "extra"])]
    counts = counting.count_terms(seen.assign(target=scale.bins(seen["target"])))
    counts["push"] = np.float32("nan")
    if not (explainer := first_with(Ability.EXACT_WORDS, fits)):
        return {words.WORDS: counts}
    ridge, openings = fits[explainer].saved, seen["opening"][seen["split"] == "train"].tolist()
    terms = counts["term"].tolist()
    counts["push"] = counting.pushes(terms, openings, ridge.predict, scale.digits + 1)
    amounts = [(100 * ridge.explain(t) / scale.step).round().astype(np.int32) for t in deck_texts]
    table = pd.DataFrame({"fingerprint": list(map(fingerprint, deck_texts)), "hundredths": amounts})
    return {words.WORDS: counts, CONTRIBUTIONS: table}


def index_files(papers: pd.DataFrame, fits: Mapping[str, FittedEnsemble]) -> dict[str, Any]:
    if not (reader := first_with(Ability.VECTORS, fits)):
        return {}
    train = papers[papers["split"] == "train"]
    chosen = train.sample(min(len(train), neighbours.SIZE), random_state=0).sort_values("id")
    texts, background = chosen["opening"].tolist(), train["abstract"].tolist()
    keywords = index_terms(texts, background, neighbours.KEYWORDS)
    label = "date" if are_dated(papers) else "target"
    facts = chosen.filter(["id", label, "category", "caption", "link"]).assign(
        keywords=pd.Series(keywords, chosen.index)
    )
    vectors = fits[reader].members[0].apply("vectors", chosen, "the index of texts")
    return neighbours.Index.build(facts, vectors).files()
