"""The frame stands around every page, and gives it the run as this visitor has it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, NoReturn

import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.dating.texts import why_no_weights
from engine.errors import WhichNewerError
from engine.evaluation.blending import Weights, format_weights, parse_weights
from engine.run import Run
from engine.run.model_card import REFIT
from engine.views.wording import mix

from . import entry
from .mounting import add_style, mount
from .text import message_of, plain

_HERE = Path(__file__).parent
_NEED_TEXTS = ("quiz", "lives", "guess", "record", "classroom", "room", "lab")
_NEED_NO_MODEL = ("home", "quiz", "guess", "lives", "record", "classroom", "make")
_NEED_WEIGHTS = ("date", "words", "teaching")
_UPLOAD, _BLENDS, _LAST_PAGE = "own-upload", "own-blends", "last-page"
_USE, _UPLOADED = "use", "upload"
"""These parameters tell the session after a reload what the visitor had."""
pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps all that a scan of the corpus took


class Upload(NamedTuple):
    """An upload lives in one visitor's session, and its folder goes when that does."""

    run: Run
    folder: TemporaryDirectory[str]
    notes: list[str]


@contextmanager
def page(script: str, limits_open: bool = False) -> Iterator[Run]:
    """Give a page its run, its style and its footer, and show a user's error as a message."""
    if "routed" not in st.session_state:
        # A deep link as the first request skips the entry script, because Streamlit's legacy
        # router sees pages/. Any call of st.navigation turns that router off.
        st.session_state["routed"] = True
        st.navigation([st.Page(entry.configure, default=True), st.Page(script)], position="hidden")
        st.rerun()
    add_style(_HERE / "style.css")
    name = Path(script).stem
    try:
        run = _visitors_run()
        if name != "blend" and is_upload_lost():  # that page also offers to upload it again
            stop_for_lost_predictions()
        if _USE in st.query_params and _BLENDS not in st.session_state and not is_upload_lost():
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


def show_upload(upload: Upload | None) -> None:
    """Show this run on the visitor's pages from now on. None brings back the app's own."""
    if earlier := st.session_state.get(_UPLOAD):
        st.session_state.get(_BLENDS, {}).pop(earlier.run.identity, None)
        earlier.folder.cleanup()
    st.session_state[_UPLOAD] = upload


def use_blend(run: Run, weights: Weights | None) -> None:
    """Use these weights for the run on this visitor's pages from now on. None undoes that."""
    blends = st.session_state.setdefault(_BLENDS, {})
    blends.pop(run.stored.identity, None)
    if weights:
        blends[run.stored.identity] = run.stored.with_blend(weights)


def has_chosen_upload() -> bool:
    """Tell whether this visitor has uploaded predictions, or has chosen to do without."""
    return _UPLOAD in st.session_state


def shows_upload() -> bool:
    return bool(st.session_state.get(_UPLOAD))


def is_upload_lost() -> bool:
    """Tell whether the address is that of an upload which this session does not have."""
    return _UPLOADED in st.query_params and not has_chosen_upload()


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
        st.button("Show the app's own run", "own-run", on_click=show_upload, args=(None,))
    _end()
    st.stop()


def _visitors_run() -> Run:
    upload: Upload | None = st.session_state.get(_UPLOAD)
    run = upload.run if upload else entry.chosen_run()
    if _USE in st.query_params and _BLENDS not in st.session_state:
        with suppress(WhichNewerError):  # `page` says so
            use_blend(run, parse_weights(st.query_params[_USE], run.daters))
    own: Run | None = st.session_state.get(_BLENDS, {}).get(run.stored.identity)
    _keep_in_address(upload, own)
    if not upload and not own:
        return run
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="visitors"):
        if upload:
            st.html(
                "<style>.st-key-switch { display: none !important; }</style>"
            )  # it has no say now
            file = plain(run.manifest["corpus"]["file"])
            st.caption(f":material/lock: Showing **{file}**, to you alone.", width="content")
            if upload.notes:
                count = len(upload.notes)
                with st.popover(f"{count} notes" if count > 1 else "1 note", type="tertiary"):
                    st.markdown("\n".join(f"- {plain(note)}" for note in upload.notes))
            st.button(
                "Close it", "close-upload", on_click=show_upload, args=(None,), type="tertiary"
            )
        if own:
            words = plain(mix(own.weights, own.label))
            if sum(map(bool, own.weights.values())) > 3:
                words = f"{sum(map(bool, own.weights.values()))} models"
            st.caption(f":material/tune: Using **your blend**: {words}.", width="content")
            st.button("Undo", "drop-blend", on_click=use_blend, args=(run, None), type="tertiary")
    return own or run


def _keep_in_address(upload: Upload | None, own: Run | None) -> None:
    """Write into the address the run, and what the visitor has chosen or undone in this session."""
    kept: dict[str, str | None] = {**entry.parameters()}
    if _UPLOAD in st.session_state:
        kept[_UPLOADED] = "1" if upload else None
    if _BLENDS in st.session_state:
        weights = own.weights if own else {}
        kept[_USE] = format_weights({name: 100 * w for name, w in weights.items() if w}) or None
    mount("app/address.js", kept, "address")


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
