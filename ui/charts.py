"""Putting a chart on a page, always with its takeaway and its data."""

import gc
from importlib import import_module
from typing import Any

import streamlit as st

from engine.run import Run
from engine.tables.writing import to_csv

from .figures.base import Chart, axis, figure, line
from .text import plain


def show(chart: Chart, key: str, **options: Any) -> None:
    config = {"displayModeBar": False, "doubleClick": False}
    st.plotly_chart(chart.figure, key=key, config=config, alt=chart.takeaway, **options)
    with st.container(horizontal=True, wrap=False, key=f"takeaway-{key}"):
        st.markdown(plain(chart.takeaway), width="stretch")
        st.download_button(
            "CSV",
            lambda: to_csv(chart.data),
            f"{key}.csv",
            "text/csv",
            key=f"download-{key}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


@st.cache_resource(show_spinner=False)
def warm_up() -> None:
    """Plotly loads its parts during the first chart. Have that done while the player reads."""
    first = figure([line((0, 1), (0, 1), "gray")], axis(""), axis(""), 100, shapes=[{}])
    import_module("plotly.tools")
    first.to_json()
    gc.freeze()  # or else a collection walks all that is imported, in the middle of some click


def chosen_models(run: Run, at_first: list[str]) -> list[str]:
    """All of a run's models, or if they are too many for a chart, those that the visitor picks."""
    if len(at_first) == len(run.models):
        return at_first
    most = len(at_first)
    return (
        st.multiselect("Models", run.models, at_first, run.label, max_selections=most) or at_first
    )


def figures(metrics: dict[str, str], key: str) -> None:
    """A row of labelled numbers that stays a row on a phone."""
    with st.container(horizontal=True, key=f"figures-{key}"):
        for name, value in metrics.items():
            st.metric(name, value, width="content")
