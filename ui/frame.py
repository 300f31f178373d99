"""What stands around every page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import streamlit as st

from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.model_card import REFIT
from engine.storage import in_words

from . import entry
from .text import plain

_HERE = Path(__file__).parent
pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


@contextmanager
def page(script: str, limits_open: bool = False) -> Iterator[Run]:
    """Give a page its run, its style and its footer, and show a user's error as a message."""
    if "routed" not in st.session_state:
        # A deep link as the first request skips the entry script, because Streamlit's legacy
        # router sees pages/. Any call of st.navigation turns that router off.
        st.session_state["routed"] = True
        st.navigation([st.Page(entry.configure, default=True), st.Page(script)], position="hidden")
        st.rerun()
    st.html(_HERE / "style.css")
    try:
        run = entry.chosen_run()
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
