"""What stands around every page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import streamlit as st

from engine.corpus.arxiv import ACKNOWLEDGEMENT
from engine.errors import WhichNewerError
from engine.files import in_words
from engine.model_card import REFIT
from engine.runs import Run
from engine.scale import Scale

from . import loaders
from .text import plain

_HERE = Path(__file__).parent
_ICON = (_HERE / "icon.svg").read_text("utf-8")
pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


def scale() -> Scale:
    """That of the run on show. If there is none, the page will say so."""
    try:
        return loaders.run().scale
    except WhichNewerError:
        return Scale()


def configure() -> None:
    st.session_state["routed"] = True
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
        run = loaders.run()
        yield run
    except (WhichNewerError, OSError) as error:
        st.error(plain(in_words(error) if isinstance(error, OSError) else str(error)))
        st.stop()
    with st.container(key="footer"):
        if about := run.manifest["corpus"]["about"]:
            with st.expander("The data and the limits of these figures", limits_open):
                st.markdown(about.replace("## ", "#### "))
        if run.manifest.get("refit"):
            st.caption(REFIT)
        if run.scale.item == "paper":
            st.caption(ACKNOWLEDGEMENT)
