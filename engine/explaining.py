"""The files of a run that serve explanations, made from its training papers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .cache import remembered
from .corpus.keywords import index_terms
from .corpus.papers import are_dated
from .corpus.text import fingerprint
from .daters import EXACT
from .explain import counting, neighbours, words
from .runs import SHARES
from .scale import Scale
from .teaching.ensembles import Ensemble


def word_files(
    papers: pd.DataFrame, scale: Scale, fits: Mapping[str, Ensemble], deck_texts: list[str]
) -> dict[str, Any]:
    seen = papers[papers["split"].isin(["train", "extra"])]
    counts = counting.count_terms(seen.assign(target=scale.bins(seen["target"])))
    counts["push"] = np.float32("nan")
    if EXACT not in fits:
        return {words.WORDS: counts}
    ridge, openings = fits[EXACT].saved, seen["opening"][seen["split"] == "train"].tolist()
    terms = counts["term"].tolist()
    counts["push"] = counting.pushes(terms, openings, ridge.predict, scale.digits + 1)
    shares = [(100 * ridge.explain(t) / scale.step).round().astype(np.int32) for t in deck_texts]
    table = pd.DataFrame({"fingerprint": list(map(fingerprint, deck_texts)), "hundredths": shares})
    return {words.WORDS: counts, SHARES: table}


def index_files(papers: pd.DataFrame, fits: Mapping[str, Ensemble]) -> dict[str, Any]:
    reader = next((fits[name].fits[0] for name in neighbours.READERS if name in fits), None)
    if reader is None:
        return {}
    train = papers[papers["split"] == "train"]
    chosen = train.sample(min(len(train), neighbours.SIZE), random_state=0).sort_values("id")
    texts, background = chosen["opening"].tolist(), train["abstract"].tolist()
    keywords = remembered(index_terms, texts, background, neighbours.KEYWORDS)
    label = "date" if are_dated(papers) else "target"
    facts = chosen[["id", label, "category"]].assign(keywords=keywords)
    return neighbours.Index.build(facts, reader.vectors(chosen, "the index of texts")).files()
