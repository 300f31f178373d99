"""Build the view of the workbench from a run and its benches."""

from base64 import b64encode
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from ...blending.tuning import fitted_rows, has_folds, needs_ranks, suitable_metrics
from ...evaluation.blending import Weights
from ...evaluation.intervals import groups_of
from ...evaluation.metrics import ACCURACY, AUC, MAE, METRICS, PAIRS, is_yes_or_no
from ...evaluation.pairs import slack
from ...evaluation.sampling import sample_rows
from ...evaluation.scores import Scorer
from ...run import Run
from ...scale import round_number
from ...storage import digest
from ..theme import BLEND_COLOURS, SIDES, colour
from .bench import Bench, Shares
from .score_wording import IN_PERCENT, digits_of, gain_unit, unit_of
from .view import Axis, Bands, Choice, Model, Numbers, Rows, Side, Split, Trial, Workbench

LIVE_ROWS = 4000
"""A browser can score and redraw this many rows within a frame."""
_ROWS_FOR_A_KEY = 100
_MIXED = {"mean": "the guesses", "logs": "the guesses' logarithms", "ranks": "the guesses' ranks"}
_GUESS = {"mean": "Guess", "logs": "Guess, log", "ranks": "Rank of the guess"}


def workbench(benches: Sequence[Bench], starts: Sequence[Mapping[str, Shares]]) -> Workbench:
    """Make the view of some benches on the same models. `starts` has each one's first blends."""
    run, models = benches[0].run, benches[0].models
    trials = [_trial(bench, start) for bench, start in zip(benches, starts, strict=True)]
    return Workbench(
        key=key_of(run),
        stamp=digest(run.identity, models),
        models=[Model(name, run.label(name), colour(name, run)) for name in models],
        sides=[Side(side, BLEND_COLOURS[side]) for side in SIDES],
        fitted_on=benches[0].fitted,
        is_date=run.scale.is_date,
        live_rows=LIVE_ROWS,
        choices=list(dict.fromkeys([*choices_of(run), *(trial.choice for trial in trials)])),
        trials=trials,
    )


def whole_workbench(first: Bench, in_use: Weights, blends: Mapping[str, Shares]) -> Workbench:
    """Make a view that needs no server. It opens on `first`, with any of `blends` set."""
    run, opened = first.run, _choice(first)
    others = [choice for choice in choices_of(run) if choice != opened]
    benches = [first, *(Bench(run, first.models, each.metric, each.ranks) for each in others)]
    return workbench(benches, [bench.starts(in_use) | dict(blends) for bench in benches])


def choices_of(run: Run) -> list[Choice]:
    """List what a visitor can tune for. The first is the default."""
    choices = []
    for metric in suitable_metrics(run):
        ways = [False]
        if metric in (AUC, ACCURACY):
            ways = [True] if needs_ranks(run) else [False, True]
        choices += [Choice(metric, ranks, METRICS[metric]) for ranks in ways]
    return choices


def key_of(run: Run) -> str:
    """Name a run's predictions for a link, so that its weights are never taken for another's.

    A run that can be trained anew keeps its key. Imported guesses have a key of their own.
    """
    if run.trained and run.manifest["source"] != "own":
        return run.manifest["source"]
    guesses = sample_rows(run.predictions, _ROWS_FOR_A_KEY)[sorted(run.imported)]
    written = guesses.to_csv(float_format="%.8g", index=False, lineterminator=" ")
    return digest(run.manifest["corpus"]["fingerprint"], written)[:8]


def rows_of(run: Run, models: Sequence[str]) -> Rows:
    """Pack the truth and the guesses of all held-out rows, with no id and no text."""
    if has_folds(run):
        return Rows(_split(fitted_rows(run), models, with_folds=True), None)
    return Rows(*(_split(run.held_out(split), models) for split in ("tune", "test")))


def _split(rows: pd.DataFrame, models: Sequence[str], with_folds: bool = False) -> Split:
    rows = rows.sort_values(["target", *models[:1]])
    groups = groups_of(rows)
    independent = len(rows) if groups is None else groups.max() + 1
    return Split(
        truth=_packed(rows["target"]),
        guesses=[_packed(rows[name]) for name in models],
        groups=None if groups is None else _packed(groups),
        folds=_packed(pd.factorize(rows["fold"], sort=True)[0]) if with_folds else None,
        student=float(stdtrit(max(independent - 1, 1), 0.975)),
    )


def _packed(values: ArrayLike) -> Numbers:
    """Take four bytes for each number if that loses nothing, and else eight."""
    exact = np.asarray(values, "<f8")
    with np.errstate(over="ignore"):
        short = exact.astype("<f4")
    if np.array_equal(short, exact):
        return Numbers(4, b64encode(short.tobytes()).decode())
    return Numbers(8, b64encode(exact.tobytes()).decode())


def _choice(bench: Bench) -> Choice:
    return Choice(bench.metric, bench.trial.mix == "ranks", METRICS[bench.metric])


def _trial(bench: Bench, starts: Mapping[str, Shares]) -> Trial:
    trial, metric, scale = bench.trial, bench.metric, bench.run.scale
    true_axis, guess_axis = _axes(bench)
    score_name, lead_unit = METRICS[metric], f"in {METRICS[metric]}"
    if metric == PAIRS:
        score_name = "Pairs right"
    if metric in IN_PERCENT:
        lead_unit = gain_unit(metric, scale)
    elif unit := unit_of(metric, scale):
        score_name, lead_unit = f"{score_name} ({unit})", f"{unit} of {score_name}"
    parts = trial.parts if trial.folds else []
    return Trial(
        choice=_choice(bench),
        mix=trial.mix,
        scored_as=trial.tune.metric,
        least_gap=scale.min_gap - slack(scale.min_gap),
        starts=[list(starts[side].values()) for side in SIDES],
        best=list(bench.best({}).values()),
        without_each_fold=[list(bench.shares(part.weights).values()) for part in parts],
        stacked=list(bench.stacked.values()),
        true_axis=true_axis,
        guess_axis=guess_axis,
        bands=_bands(bench),
        score_name=score_name,
        lead_unit=lead_unit,
        digits=digits_of(metric, scale),
        is_percent=metric in IN_PERCENT,
        method=_method(bench),
    )


def _axes(bench: Bench) -> tuple[Axis, Axis]:
    """Span the truth and the guesses. A model on another scale must not squeeze the others."""
    truth, mix = bench.trial.tune.truth, bench.trial.mix
    guesses = sample_rows(bench.trial.tune.rows, LIVE_ROWS)[bench.models]
    least, most = np.quantile(guesses, [0.001, 0.999]).tolist()
    margin, room = np.ptp(truth) / 50, np.ptp(truth) / 4
    low, high = float(truth.min() - margin), float(truth.max() + margin)
    span = float(np.clip(least, low - room, high)), float(np.clip(most, low, high + room))
    if is_yes_or_no(truth):
        span = max(0, least), min(1, most)
    if mix == "ranks" or span[0] >= span[1]:
        span = least, most if most > least else least + 1
    title = f"True {bench.run.scale.label}"
    return Axis(f"{title}, log" if mix == "logs" else title, (low, high)), Axis(_GUESS[mix], span)


def _bands(bench: Bench) -> Bands | None:
    """Choose the bands of the gap as the page Gap does, or on the logarithms if those are mixed."""
    rows, scale = bench.trial.tune.rows, bench.run.scale
    if is_yes_or_no(bench.trial.tune.truth):
        return None
    min_gap, unit = scale.min_gap, unit_of(MAE, scale) or scale.quantity
    if bench.trial.mix == "logs":
        min_gap, unit = round_number(rows["target"].std() / 4), "log"
    edges = Scorer(rows, min_gap).banded.edges - slack(min_gap)
    return Bands(f"Gap ({unit})", edges.tolist())


def _method(bench: Bench) -> str:
    """Say how the figures come about."""
    items, trial = bench.run.scale.items, bench.trial
    sentences = [f"A blend is a weighted mean of {_MIXED[trial.mix]}."]
    if bench.metric == ACCURACY:
        sentences.append(
            "It answers yes above a threshold, the dashed line. A search for the top accuracy "
            "would fit noise, so tuning tries only the weights for AUC, those for RMSE and each "
            "model alone."
        )
    if trial.folds:
        sentences.append(
            f"The weights are tuned on all {items}. To judge them, the tuning is repeated "
            f"{trial.folds} times, each time without the fold that it is then scored on."
        )
    else:
        sentences.append(
            f"“Tune” is a set of {len(trial.tune.truth):,} {items} to choose the weights by. "
            f"“Test” is {len(trial.test.truth):,} others, to judge your choice. If you choose by "
            "those, their score will be too good."
        )
    if len(trial.tune.truth) > LIVE_ROWS:
        sentences.append(
            f"During a drag, the figures use a sample of {LIVE_ROWS:,}. At rest they use all rows."
        )
    return " ".join(sentences)
