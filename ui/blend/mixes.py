"""Where the good blends lie: a triangle of all mixes, and the score against one model's share."""

import streamlit as st

from engine.views.theme import SIDES
from engine.views.workbench import panels
from engine.views.workbench.bench import Bench, Shares
from ui.charts.weights import weight_curves

from .. import charts
from ..mounting import mount
from ..text import plain
from . import shares


def show(bench: Bench, blends: dict[str, Shares]) -> None:
    st.header("Where the good blends lie", anchor=False)
    run, models = bench.run, bench.models
    left, right = st.columns(2, gap="large") if len(models) == 3 else (None, st.container())
    with right:
        model = sorted(models, key=lambda name: -run.weights.get(name, 0))[1]
        if len(models) > 2:
            model = st.selectbox(
                "Vary the share of", models, models.index(model), run.label, width=260
            )
        charts.show(weight_curves(bench, blends, model), "weight-curve")
    if left:
        with left:
            _triangle(bench, blends)


def _triangle(bench: Bench, blends: dict[str, Shares]) -> None:
    st.segmented_control("A click sets blend", SIDES, default="A", required=True, key="click-sets")
    view = panels.triangle(bench, blends)

    def picked() -> None:
        cell = st.session_state["triangle"].get("picked")
        if cell in [each.shares for each in view.cells]:
            weights = dict(zip(bench.models, cell, strict=True))
            shares.choose(bench, st.session_state["click-sets"], weights)

    mount("workbench/triangle.js", view, "triangle", on_picked_change=picked)
    st.container(key="takeaway-triangle").markdown(plain(view.takeaway))
