"""Choose a run's weights, and judge them on rows that had no say in them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from ..errors import WhichNewerError
from ..evaluation.blending import Weights, rounded, with_weight
from ..evaluation.metrics import (
    ACCURACY,
    AUC,
    MAE,
    METRICS,
    OF_ANY_SCALE,
    Judge,
    best_threshold,
    metrics_for,
)
from ..evaluation.mixing import holds_probabilities, mixed
from ..evaluation.rescaling import Rescaling, is_on_another_scale
from ..run.blend_file import Blend, check_blend_file
from ..run.loading import Run, open_run
from ..tables.inputs import made_from
from .models import SPELLING
from .submission_checks import profiles
from .trials import CrossValidation, Trial

NO_UNIT = "units"
"""An imported truth has this unit, unless the user names one."""


def tune(
    run: Run | Path | str,
    metric: str | None = None,
    out: Path | str | None = None,
    ranks: bool | None = None,
    force: bool = False,
) -> Blend:
    """Find the best weights by "pairs", "rmse", "mae", "rmsle", "auc", "logloss" or "accuracy".

    The default is "auc" for a yes or no, and else "pairs". `ranks` blends the ranks of the guesses,
    which "auc" and "accuracy" do by themselves unless all guesses are probabilities. With `out`,
    the blend is saved there. `force` replaces a file that `tune` did not write.
    """
    run = run_to_blend(run)
    trial = trial_of(run, metric or suitable_metrics(run)[0], run.daters, ranks)
    output = check_blend_file(out, [run.folder], force) if out else None  # before the search
    found = recorded(run, trial, trial.best.weights)
    if output:
        output.write_bytes(found.as_json().encode())
    return found


def run_to_blend(given: Run | Path | str) -> Run:
    """Take a run or open its folder, and refuse one that has fewer than two models."""
    run = given if isinstance(given, Run) else open_run(given)
    if len(run.daters) < 2:
        has = f"one model, {run.daters[0]}" if run.daters else "too few documents for a model"
        raise WhichNewerError(f"This run has {has}: there is no blend to tune.")
    return run


def suitable_metrics(run: Run) -> list[str]:
    """List the metrics that suit the run's truth. The first is the default."""
    return metrics_for(run.predictions, run.daters, run.scale.is_date)


def needs_ranks(run: Run) -> bool:
    """Tell whether some model gives scores or ranks, so that only orders can be blended."""
    return not all(holds_probabilities(run.predictions[name].to_numpy()) for name in run.daters)


def has_folds(run: Run) -> bool:
    """Tell whether the run is judged by folds, as a table that came without a split is."""
    return "fold" in run.predictions and "fold" not in run.daters


def fitted_rows(run: Run) -> pd.DataFrame:
    """Give the rows that weights are fitted on."""
    return run.predictions if has_folds(run) else run.held_out("tune")


def trial_of(run: Run, metric: str, models: Sequence[str], ranks: bool | None = None) -> Trial:
    """Set up the fitting and judging of blends of these models."""
    if ranks is None:
        ranks = metric in (AUC, ACCURACY) and needs_ranks(run)
    fitted = Judge(fitted_rows(run), run.scale.min_gap, metric, ranks)
    if has_folds(run):
        trial: Trial = CrossValidation(fitted, models)
    else:
        trial = Trial(fitted, Judge(run.held_out("test"), run.scale.min_gap, metric, ranks), models)
    if not trial.able:
        raise WhichNewerError(
            f"{METRICS[metric]} needs probabilities, and no model's guesses lie between 0 and 1."
        )
    return trial


def recorded(run: Run, trial: Trial, weights: Weights) -> Blend:
    """Record weights with their scores, and with all that it takes to apply them to new rows."""
    weights = rounded({name: weights.get(name, 0) for name in trial.models})
    rows = fitted_rows(run)
    _check_scale(rows, weights, trial)
    found, single = trial.result(weights), trial.given({trial.single: 1})
    gain = trial.compare(found, single)
    scores = {
        "folds": trial.folds,
        "by_hand": not found.is_unseen,
        "blend": {"tune": found.fitted, "test": float(found.judged.value)},
        "best_single": {
            "name": trial.single,
            "tune": single.fitted,
            "test": float(single.judged.value),
        },
        "gain": {
            "tune": gain.on_tune,
            "test": gain.on_test.value,
            "low": gain.on_test.low if math.isfinite(gain.on_test.low) else None,
            "high": gain.on_test.high if math.isfinite(gain.on_test.high) else None,
            "winner": gain.winner,
            "survives": gain.survives,
        },
        "spare": trial.spare,
    }
    rescaled = {
        name: TypeAdapter(Rescaling).validate_python(entry["rescaled"])
        for name, entry in run.manifest["imported"].items()
        if entry["rescaled"] and weights.get(name)
    }
    as_they_came = rows[with_weight(weights)].assign(
        **{name: line.undo(rows[name].to_numpy()) for name, line in rescaled.items()}
    )
    tuned_on, inputs = profiles(as_they_came), made_from(run.folder)
    blend = Blend(weights, rescaled, trial.metric, scores, trial.mix, tuned_on, inputs)
    if trial.metric != ACCURACY:
        return blend
    threshold = best_threshold(trial.tune.truth, mixed(rows, weights, trial.mix))
    return replace(blend, threshold=threshold, labels=labels_of(run))


def labels_of(run: Run) -> tuple[str, str]:
    """Give the no and the yes of a run, as its truth spelt them most often."""
    rows = run.predictions
    if SPELLING not in rows:
        return "0", "1"
    no, yes = (rows[SPELLING][rows["target"] == answer].mode().iloc[0] for answer in (0, 1))
    return no, yes


def _check_scale(rows: pd.DataFrame, weights: Weights, trial: Trial) -> None:
    """Refuse a blend that is no guess of the truth, since its submission would be worthless."""
    if trial.metric in OF_ANY_SCALE:
        return
    truth, plain = rows["target"].to_numpy(), trial.tune.truth
    constant = np.full(len(truth), np.median(plain) if trial.metric == MAE else plain.mean())
    guesses = mixed(rows, weights, trial.mix)
    is_beaten = trial.given(weights).fitted > trial.tune.score(constant)
    if is_beaten and is_on_another_scale(truth, guesses):
        raise WhichNewerError(
            f"This blend guesses {guesses.min():.4g} to {guesses.max():.4g}, and the truth runs "
            f"from {truth.min():.4g} to {truth.max():.4g}: by {METRICS[trial.metric]}, a constant "
            "would beat it. Import the models with --rescale."
        )
