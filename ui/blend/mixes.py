"""Where the good blends lie: a triangle of all mixes, and the score against one model's share."""

from typing import Any

import streamlit as st

from engine.evaluation.blending import STEP, normalised
from engine.evaluation.metrics import PAIRS
from engine.views.figures.weights import Marked, in_words, weight_curves
from engine.views.theme import BLEND_COLOURS, SIDES
from engine.views.wording import mix

from .. import charts
from ..text import plain
from . import components, shares, trials
from .shares import Shares
from .trials import Bench


def show(bench: Bench, blends: dict[str, Shares]) -> None:
    st.header("Where the good blends lie", anchor=False)
    if len(bench.models) != 3:
        _curves(bench, blends)
        return
    left, right = st.columns(2, gap="large")
    with right:
        _curves(bench, blends)
    with left:
        _triangle(bench, blends)


def _curves(bench: Bench, blends: dict[str, Shares]) -> None:
    run, models = bench.run, bench.models
    model = sorted(models, key=lambda name: -run.weights.get(name, 0))[1]
    if len(models) > 2:
        model = st.selectbox("Vary the share of", models, models.index(model), run.label, width=260)
    marked = {
        side: Marked(trials.curve(bench, each, model), each[model] / 100)
        for side, each in blends.items()
    }
    chart = weight_curves(run.label(model), marked, bench.metric, run.scale)
    charts.show(chart, "weight-curve")


def _triangle(bench: Bench, blends: dict[str, Shares]) -> None:
    run, models = bench.run, bench.models
    st.segmented_control("A click sets blend", SIDES, default="A", required=True, key="click-sets")
    table = trials.mixes(run, bench.metric, models)
    grid, best = table.iloc[:-1], table.iloc[-1]
    merit = grid["score"] * (1 if bench.metric == PAIRS else -1)
    shades = 0.14 + 0.86 * merit.rank(pct=True) ** 2  # by rank: the top is too flat to see

    def picked() -> None:
        cell: Any = st.session_state["triangle"].get("picked")
        if cell in map(list, grid["shares"]):
            shares.choose(
                bench, st.session_state["click-sets"], dict(zip(models, cell, strict=True))
            )

    def worded(score: float) -> str:
        return in_words(score, bench.metric, run.scale)

    def described(cell: tuple[float, ...], score: float) -> str:
        weights = normalised(dict(zip(models, cell, strict=True)))
        return f"{mix(weights, run.label)}: {worded(score)}"

    takeaway = (
        f"On tune, {grid['as_good'].sum()} of these {len(grid)} mixes cannot be told from the "
        "best (★), by a 95% paired interval. They lie inside the line."
    )
    cells = zip(grid["shares"], grid["score"], grid["as_good"], shades, strict=True)
    data = {
        "models": [run.label(name) for name in models],
        "step": STEP,
        "cells": [
            {"shares": cell, "words": described(cell, score), "asGood": good, "shade": shade}
            for cell, score, good, shade in cells
        ],
        "best": best["shares"],
        "ends": [worded(grid["score"][int(place)]) for place in (merit.argmin(), merit.argmax())],
        "hint": f"★ {described(best['shares'], best['score'])}",
        "takeaway": takeaway,
        "blends": [
            {"side": side, "shares": list(blends[side].values()), "colour": BLEND_COLOURS[side]}
            for side in reversed(SIDES)
        ],
    }
    components.mount("triangle", "drawing", key="triangle", data=data, on_picked_change=picked)
    st.container(key="takeaway-triangle").markdown(plain(takeaway))
