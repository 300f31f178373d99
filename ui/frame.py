"""What stands around every page."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import streamlit as st

from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.folders import find_runs
from engine.run.model_card import REFIT
from engine.scale import Scale
from engine.storage import in_words

from . import loaders
from .text import plain

RUN = "run"
"""The parameter that names the run on show. Its widget keeps it from page to page."""
_HERE = Path(__file__).parent
_ICON = (_HERE / "icon.svg").read_text("utf-8")
pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


def scale() -> Scale:
    """That of the run on show. If there is none, the page will say so."""
    try:
        return _chosen().scale
    except WhichNewerError:
        return Scale()


def configure() -> None:
    """For the entry script, whose widgets outlive a change of page."""
    st.session_state["routed"] = True
    with suppress(WhichNewerError):  # the page will say that there is no run
        _switch()
    st.set_page_config(scale().question, _ICON, layout="wide")
    st.logo(_ICON, size="large")


@contextmanager
def page(script: str, limits_open: bool = False) -> Iterator[Run]:
    """Give a page its run, its style and its footer, and show a user's error as a message."""
    if "routed" not in st.session_state:
        # A deep link as the first request skips the entry script, because Streamlit's legacy
        # router sees pages/. Any call of st.navigation turns that router off.
        configure()
        st.navigation([st.Page(configure, default=True), st.Page(script)], position="hidden")
        st.rerun()
    st.html(_HERE / "style.css")
    try:
        run = _chosen()
        yield run
    except (WhichNewerError, OSError) as error:
        st.error(plain(in_words(error) if isinstance(error, OSError) else str(error)))
        st.stop()
    with st.container(key="footer"):
        if about := run.manifest["corpus"]["about"]:
            with st.expander("The data and the limits of these figures", limits_open):
                st.markdown(about.replace("## ", "#### "))
        if run.manifest["refit"]:
            st.caption(REFIT)
        if run.source.credit:
            st.caption(run.source.credit)


def _chosen() -> Run:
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
