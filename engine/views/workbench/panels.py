"""The views of the live panels and of the triangle."""

from base64 import b64encode
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...evaluation.blending import STEP
from ...evaluation.metrics import METRICS, PAIRS, is_yes_or_no
from ...evaluation.pairs import slack
from ...evaluation.scores import Scorer
from ...scale import round_number
from ..theme import BLEND_COLOURS, SIDES, colour
from ..wording import mix
from .bench import Bench, Shares
from .verdicts import digits_of, in_words, unit_of
from .view import Axis, Bands, Cell, Model, Panel, Rows, Side, Triangle


def rows(bench: Bench) -> Rows:
    sample, scale, is_logs = bench.sample.rows, bench.run.scale, bench.trial.mix == "logs"
    truth = bench.trial.tune.truth
    low, high = truth.min() - np.ptp(truth) / 50, truth.max() + np.ptp(truth) / 50
    least, most = np.quantile(sample[bench.models], [0.001, 0.999])
    room = (high - low) / 4  # a model on another scale must not squeeze the others into a line
    limits = float(np.clip(least, low - room, high)), float(np.clip(most, low, high + room))
    guess = {"mean": "Guess", "logs": "Guess, log", "ranks": "Rank of the guess"}[bench.trial.mix]
    bands = None
    if is_yes_or_no(truth):
        limits = max(0.0, float(least)), min(1.0, float(most))
    else:
        min_gap = round_number(truth.std() / 4) if is_logs else scale.min_gap
        pairs = Scorer(sample, min_gap).banded
        unit = "log" if is_logs else unit_of("mae", scale) or scale.quantity
        groups = None if pairs.groups is None else pairs.groups.tolist()
        edges, counts = (pairs.edges - slack(min_gap)).tolist(), pairs.counts.tolist()
        bands = Bands(f"Gap ({unit})", edges, counts, pairs.mean_gaps.tolist(), groups)
    if (bands and bench.trial.mix == "ranks") or limits[0] >= limits[1]:
        limits = float(least), float(most) + (least == most)
    return Rows(
        stamp=bench.stamp,
        truth=_packed(sample["target"]),
        guesses=[_packed(sample[name]) for name in bench.models],
        true_axis=Axis(f"True {scale.label}{', log' * is_logs}", (float(low), float(high))),
        guess_axis=Axis(guess, limits),
        is_date=scale.is_date,
        bands=bands,
    )


def panel(
    bench: Bench, side: str, blends: dict[str, Shares], locked: Collection[str], heard: float | None
) -> Panel:
    run, metric = bench.run, bench.metric
    unit = ", ".join(filter(None, [METRICS[metric], unit_of(metric, run.scale)]))
    return Panel(
        stamp=bench.stamp,
        own=_side(side, blends),
        other=_side(next(each for each in SIDES if each != side), blends),
        models=[Model(run.label(name), colour(name, run)) for name in bench.models],
        locked=[place for place, name in enumerate(bench.models) if name in locked],
        heard=heard,
        metric=bench.trial.tune.metric,
        unit=f"{'pairs right' if metric == PAIRS else unit} on {bench.fitted}",
        digits=digits_of(metric, run.scale),
        exact=bench.result(blends[side]).fitted if bench.is_sampled else None,
    )


def triangle(bench: Bench, blends: dict[str, Shares]) -> Triangle:
    run, models = bench.run, bench.models
    grid, best = bench.mixes.iloc[:-1], bench.mixes.iloc[-1]
    merit = grid["score"] * bench.sample.sign
    shades = 0.14 + 0.86 * merit.rank(pct=True) ** 2  # by rank: the top is too flat to see

    def worded(score: float) -> str:
        return in_words(score, bench.metric, run.scale)

    def described(shares: Sequence[float], score: float) -> str:
        return f"{mix(dict(zip(models, shares, strict=True)), run.label)}: {worded(score)}"

    cells = zip(grid["shares"], grid["score"], grid["as_good"], shades, strict=True)
    return Triangle(
        models=[run.label(name) for name in models],
        step=STEP,
        cells=[
            Cell(each, described(each, score), good, shade) for each, score, good, shade in cells
        ],
        best=best["shares"],
        ends=[worded(grid["score"][int(place)]) for place in (merit.argmin(), merit.argmax())],
        hint=f"★ {described(best['shares'], best['score'])}",
        takeaway=(
            f"On {bench.fitted}, {grid['as_good'].sum()} of these {len(grid)} mixes cannot be told "
            "from the best (★), by a 95% paired interval. They lie inside the line."
        ),
        blends=[_side(side, blends) for side in reversed(SIDES)],
    )


def _side(side: str, blends: dict[str, Shares]) -> Side:
    return Side(side, BLEND_COLOURS[side], list(blends[side].values()))


def _packed(values: ArrayLike) -> str:
    """To the last bit, so that the browser finds the engine's ties."""
    return b64encode(np.asarray(values, "<f8").tobytes()).decode()
