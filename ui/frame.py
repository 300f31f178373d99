"""The frame stands around every page, and gives it the run as this visitor has it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.dating.texts import why_no_weights
from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.model_card import REFIT

from . import entry, visitor
from .mounting import add_style
from .text import message_of, plain

_HERE = Path(__file__).parent
_NEED_TEXTS = ("quiz", "lives", "guess", "record", "classroom", "room", "lab")
_NEED_NO_MODEL = ("home", "quiz", "guess", "lives", "record", "classroom", "make")
_NEED_WEIGHTS = ("date", "words", "teaching")
_LAST_PAGE = "last-page"

pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


@contextmanager
def page(script: str, limits_open: bool = False) -> Iterator[Run]:
    """Give a page its run, its style and its footer, and show a user's error as a message."""
    if "routed" not in st.session_state:
        # A deep link as the first request skips the entry script, because Streamlit's legacy
        # router sees pages/. Any call of st.navigation turns that router off.
        st.navigation([st.Page(entry.configure, default=True), st.Page(script)], position="hidden")
        st.session_state["routed"] = True
        st.rerun()
    add_style(_HERE / "style.css")
    name = Path(script).stem
    try:
        run = visitor.run_on_show()
        if name != "blend" and visitor.is_upload_lost():  # that page also offers to upload it again
            stop_for_lost_predictions()
        if visitor.has_blend_to_restore() and not visitor.is_upload_lost():
            st.warning("**The link's blend does not fit this run,** so it has its own weights.")
        if lack := _lack(run, name):
            st.title("Nothing to show here for this run", anchor=False)
            st.info(lack)
            _footer(run, limits_open)
            st.stop()
        yield run.without_imported() if name in _NEED_WEIGHTS else run
    except (WhichNewerError, OSError) as error:
        st.error(plain(message_of(error)))
        _end()
        st.stop()
    if name == "make":  # it shows none of the run's figures
        _end()
    else:
        _footer(run, limits_open)
    if st.session_state.get(_LAST_PAGE) != name:
        # A page's first view loads and computes, and the C library would keep what that freed.
        st.session_state[_LAST_PAGE] = name
        pa.system_memory_pool().release_unused()


def stop_for_lost_predictions(offer_upload: Callable[[], None] | None = None) -> NoReturn:
    """End the page with no figure, since the app's own would pass for those of the link."""
    st.title("These predictions are not here", anchor=False)
    st.markdown(
        "This link is for predictions that the app does not have. Only the visitor who uploads "
        "them can see them, and only until the page is reloaded.\n\n"
        "- **If they are yours,** upload them again under Tune → Mix the models. The link's "
        "weights and metric then come back.\n"
        "- **If somebody sent you the link,** ask them to press **Save the report** instead.",
        width=760,
    )
    with st.container(horizontal=True):
        if offer_upload:
            offer_upload()
        st.button("Show the app's own run", "own-run", on_click=visitor.show_upload, args=(None,))
    _end()
    st.stop()


def _lack(run: Run, name: str) -> str | None:
    if not run.has_model and name not in _NEED_NO_MODEL:
        return (
            "This page is about a model, and this game has none: it has too little text to judge "
            "one by. Make it again with nine or more documents of about a page each, or choose "
            "other texts at the top."
        )
    if name in _NEED_TEXTS and not run.has_texts:
        return "This page needs texts, and the run has none. Import the table with a text column."
    if name in _NEED_WEIGHTS and not run.has_weights:
        return f"This page needs a model's weights. {plain(why_no_weights(run))}"
    return None


def _end() -> DeltaGenerator:
    """Make the footer's place. Even if empty, it marks a finished page for `driving.settle`."""
    footer = st.container(key="footer")
    footer.empty()  # a container that holds nothing is not drawn
    return footer


def _footer(run: Run, limits_open: bool) -> None:
    with _end():
        for note in run.manifest["notes"]:
            st.caption(f":material/info: {plain(note)}")
        if about := run.manifest["corpus"]["about"]:
            with st.expander("The data and the limits of these figures", limits_open):
                st.markdown(about.replace("## ", "#### "))
        if run.manifest["refit"]:
            st.caption(REFIT)
        if run.source.credit:
            st.caption(run.source.credit)
