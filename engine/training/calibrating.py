"""Fit the blend, the stack and the uncertainty on the daters' guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..evaluation import blending, calibration
from ..evaluation.intervals import groups_of
from ..evaluation.pairs import Pairs
from ..evaluation.stacking import Stack, fit_stack
from ..scale import Scale

if TYPE_CHECKING:  # it brings scikit-learn, which takes as long to load as a small import to run
    from .ensembles import FittedEnsemble

_CLEARLY_WORSE = 0.002  # of pairs right


def weights_of(
    names: Sequence[str], tune: pd.DataFrame, min_gap: float, tuned: bool
) -> dict[str, float]:
    """Give equal weights, or else tuned ones.

    They are tuned if the recipe says so, or if fewer daters would do clearly better than all.
    """
    pairs = Pairs.of(tune, min_gap)

    def accuracy(members: Sequence[str]) -> float:
        return pairs.accuracy(blending.blend(tune, dict.fromkeys(members, 1)))

    fewer = [[name] for name in names]
    if len(names) > 2:
        fewer += [[other for other in names if other != name] for name in names]
    if tuned or max(map(accuracy, fewer)) - accuracy(names) > _CLEARLY_WORSE:
        return blending.normalised(blending.best_weights(pairs, tune, names))
    return blending.normalised(dict.fromkeys(names, 1))


def stack_of(fits: Mapping[str, "FittedEnsemble"], tune: pd.DataFrame) -> Stack:
    """Fit a stack on the out-of-fold guesses if there are folds, and otherwise on `tune`."""
    first = next(iter(fits.values()))
    if first.method.ensemble != "folds":
        return fit_stack(tune, list(fits), "tune")
    guesses = {name: ensemble.out_of_fold() for name, ensemble in fits.items()}
    return fit_stack(first.rows.query("split == 'train'").assign(**guesses), list(fits), "folds")


def uncertainty_of(
    weights: blending.Weights,
    tune: pd.DataFrame,
    cards: pd.DataFrame,
    known: "pd.Series[float]",
    scale: Scale,
    unseen: pd.DataFrame | None = None,
) -> dict[str, dict[str, Any]]:
    """Fit the spread over the `known` labels' range, and the odds for texts and for cards.

    The spread also learns from `unseen`: further rows, guessed by fits that had not read them.
    """
    truth, groups, min_gap = tune["target"].to_numpy(), groups_of(tune), scale.min_gap
    guesses, from_cards = (blending.blend(t.loc[tune.index], weights) for t in (tune, cards))
    values = np.unique(known).tolist() if scale.values else []
    rows = tune if unseen is None or unseen.empty else pd.concat([tune, unseen])
    spread = calibration.fit_date_spread(
        rows["target"].to_numpy(),
        blending.blend(rows, weights),
        (known.min(), known.max()),
        values,
        groups_of(rows),
    )
    return {
        "spread": asdict(spread),
        "odds": asdict(calibration.fit_pair_odds(truth, guesses, min_gap, groups)),
        "keyword_odds": asdict(calibration.fit_pair_odds(truth, from_cards, min_gap, groups)),
    }
