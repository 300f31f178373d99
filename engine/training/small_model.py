"""Measure the cut-down dater that a browser runs when the run's own are too large for it."""

from collections.abc import Mapping

import pandas as pd

from ..daters import Ability, can
from ..daters.ensemble import Ensemble
from ..daters.ngram import portable
from ..evaluation.pairs import Pairs
from ..run.folders import SMALL
from ..scale import Scale
from .ensembles import FittedEnsemble


def small_model_files(
    fitted: Mapping[str, FittedEnsemble], held_out: pd.DataFrame, scale: Scale
) -> dict[str, pd.DataFrame]:
    """Cut each large dater on n-grams, and keep the guesses of the one that is best on `tune`.

    They are stored because a run may not hold its held-out texts, and so cannot measure it later.
    """
    tables = []
    for name in (name for name in fitted if can(name, Ability.NGRAMS)):
        fits = portable.fits_of(fitted[name].saved)
        if not portable.is_small(fits):
            count = portable.ngrams_that_fit(fits)
            smaller = Ensemble([portable.cut(fit, count) for fit in fits])
            guesses = scale.within(smaller.predict(held_out["opening"].tolist()))
            tables.append(held_out[["id"]].assign(dater=name, ngrams=count, guess=guesses))
    if not tables:
        return {}
    is_tune = held_out["split"] == "tune"
    pairs = Pairs.of(held_out[is_tune], scale.min_gap)
    best = max(tables, key=lambda table: pairs.accuracy(table["guess"][is_tune]))
    return {SMALL: best.astype({"guess": "float32"})}
