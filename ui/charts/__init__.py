"""Plotly draws the charts of the app's own pages. Each is shown with its takeaway and its data."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.run import Run
from engine.tables.writing import to_csv

from ..text import plain
from .base import Chart


def show(chart: Chart, key: str, **options: Any) -> None:
    config = {"displayModeBar": False, "doubleClick": False}
    st.plotly_chart(chart.figure, key=key, config=config, alt=chart.takeaway, **options)
    takeaway(chart.takeaway, chart.data, key)


def takeaway(sentence: str, data: pd.DataFrame, key: str) -> None:
    """Show what stands under a chart: its point in a sentence, and a button for its data."""
    with st.container(horizontal=True, wrap=False, key=f"takeaway-{key}"):
        st.markdown(plain(sentence), width="stretch")
        st.download_button(
            "CSV",
            lambda: to_csv(data),
            f"{key}.csv",
            "text/csv",
            key=f"download-{key}",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )


def chosen_models(run: Run, at_first: list[str]) -> list[str]:
    """Give all of a run's models. If they are too many for a chart, let the visitor pick."""
    if len(at_first) == len(run.models):
        return at_first
    most = len(at_first)
    return (
        st.multiselect("Models", run.models, at_first, run.label, max_selections=most) or at_first
    )


def figures(metrics: dict[str, str], key: str) -> None:
    """Show a row of labelled numbers that stays a row on a phone."""
    with st.container(horizontal=True, key=f"figures-{key}"):
        for name, value in metrics.items():
            st.metric(name, value, width="content")
