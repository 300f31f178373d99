"""What stands around every page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import streamlit as st

from engine.corpus.arxiv import ACKNOWLEDGEMENT
from engine.errors import WhichNewerError
from engine.runs import Run

from . import loaders
from .text import plain

_HERE = Path(__file__).parent
_ICON = (_HERE / "icon.svg").read_text("utf-8")
pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


def configure() -> None:
    st.session_state["routed"] = True
    st.set_page_config("Which Is Newer?", _ICON, layout="wide")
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
    except WhichNewerError as error:
        st.error(plain(str(error)))
        st.stop()
    with st.container(key="footer"):
        if about := run.manifest["corpus"]["about"]:
            with st.expander("The data and the limits of these figures", limits_open):
                st.markdown(about.replace("## ", "#### "))
        st.caption(ACKNOWLEDGEMENT)
