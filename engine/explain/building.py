"""The files of a run that serve explanations, made from its training papers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..cache import remembered
from ..corpus.keywords import index_terms
from ..corpus.text import fingerprint
from ..daters import EXACT
from ..fitting import Fitted
from ..runs import SHARES
from . import counting, neighbours, words


def explaining_files(
    papers: pd.DataFrame, fits: Mapping[str, Fitted], deck_texts: list[str]
) -> dict[str, Any]:
    seen = papers[papers["split"].isin(["train", "extra"])]
    train = seen[seen["split"] == "train"]
    counts = counting.count_terms(seen).assign(push=np.float32("nan"))
    files: dict[str, Any] = {words.WORDS: counts}
    if EXACT in fits:
        ridge, openings = fits[EXACT].fit.saved, train["opening"].tolist()
        counts["push"] = counting.pushes(counts["term"].tolist(), openings, ridge.predict)
        shares = [(100 * ridge.explain(text)).round().astype(np.int32) for text in deck_texts]
        files[SHARES] = pd.DataFrame(
            {"fingerprint": map(fingerprint, deck_texts), "hundredths": shares}
        )
    if reader := next((fits[name] for name in neighbours.READERS if name in fits), None):
        files |= _index(train, reader).files()
    return files


def _index(train: pd.DataFrame, reader: Fitted) -> neighbours.Index:
    chosen = train.sample(min(len(train), neighbours.SIZE), random_state=0).sort_values("id")
    texts, background = chosen["opening"].tolist(), train["abstract"].tolist()
    keywords = remembered(index_terms, texts, background, neighbours.KEYWORDS)
    facts = chosen[["id", "date", "category"]].assign(keywords=keywords)
    return neighbours.Index.build(facts, reader.vectors(chosen, "the index of papers"))
