"""What the entry script sets up for every page: the tab's title, and the choice of run."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.folders import find_runs
from engine.scale import Scale

from . import loaders
from .text import plain

RUN = "run"
"""The parameter that names the run on show. Its widget keeps it from page to page."""
_ICON = (Path(__file__).parent / "icon.svg").read_text("utf-8")


def scale() -> Scale:
    """That of the run on show. If there is none, the page will say so."""
    try:
        return chosen_run().scale
    except WhichNewerError:
        return Scale()


def configure() -> None:
    """For the entry script, whose widgets outlive a change of page."""
    st.session_state["routed"] = True
    with suppress(WhichNewerError):  # the page will say that there is no run
        _switch()
    st.set_page_config(scale().question, _ICON, layout="wide")
    st.logo(_ICON, size="large")


def chosen_run() -> Run:
    return loaders.run(st.session_state.get(RUN))


def _switch() -> None:
    names, asked = list(find_runs()), st.query_params.get(RUN)
    if asked and asked not in names:
        st.warning(plain(f"There is no run “{asked}” here. Choose from: {', '.join(names)}."))
    if len(names) > 1:
        st.segmented_control(
            "Run",
            names,
            default=names[0],
            required=True,
            key=RUN,
            bind="query-params",
            label_visibility="collapsed",
        )
