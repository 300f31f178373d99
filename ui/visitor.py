"""A visitor can upload predictions, or choose a blend. Their pages then show that run instead."""

from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import NamedTuple

import streamlit as st

from engine.errors import WhichNewerError
from engine.evaluation.blending import Weights, format_weights, parse_weights, with_weight
from engine.run import Run
from engine.views.wording import mix

from . import entry
from .mounting import mount
from .text import plain

_UPLOAD, _BLENDS = "own-upload", "own-blends"
_USE, _UPLOADED = "use", "upload"
"""These parameters tell the session after a reload what the visitor had."""
_MOST_NAMED = 3


class Upload(NamedTuple):
    """An upload lives in one visitor's session, and its folder goes when that does."""

    run: Run
    folder: TemporaryDirectory[str]
    notes: list[str]


def run_on_show() -> Run:
    """Give the run as this visitor has it, and show a line on what is their own about it."""
    upload: Upload | None = st.session_state.get(_UPLOAD)
    run = upload.run if upload else entry.chosen_run()
    if has_blend_to_restore():
        with suppress(WhichNewerError):  # the frame says so
            use_blend(run, parse_weights(st.query_params[_USE], run.daters))
    own: Run | None = st.session_state.get(_BLENDS, {}).get(run.stored.identity)
    _keep_in_address(upload, own)
    if upload or own:
        with st.container(
            horizontal=True, vertical_alignment="center", gap="small", key="visitors"
        ):
            if upload:
                _about_upload(upload)
            if own:
                _about_blend(own)
    return own or run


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


def has_blend_to_restore() -> bool:
    """Tell whether the address names a blend that this session has not taken up."""
    return _USE in st.query_params and _BLENDS not in st.session_state


def _about_upload(upload: Upload) -> None:
    st.html("<style>.st-key-switch { display: none !important; }</style>")  # it has no say now
    file = plain(upload.run.manifest["corpus"]["file"])
    st.caption(f":material/lock: Showing **{file}**, to you alone.", width="content")
    if count := len(upload.notes):
        with st.popover(f"{count} notes" if count > 1 else "1 note", type="tertiary"):
            st.markdown("\n".join(f"- {plain(note)}" for note in upload.notes))
    st.button("Close it", "close-upload", on_click=show_upload, args=(None,), type="tertiary")


def _about_blend(run: Run) -> None:
    count = len(with_weight(run.weights))
    words = f"{count} models" if count > _MOST_NAMED else plain(mix(run.weights, run.label))
    st.caption(f":material/tune: Using **your blend**: {words}.", width="content")
    st.button("Undo", "drop-blend", on_click=use_blend, args=(run, None), type="tertiary")


def _keep_in_address(upload: Upload | None, own: Run | None) -> None:
    """Write into the address the run, and what the visitor has chosen or undone in this session."""
    kept: dict[str, str | None] = {**entry.parameters()}
    if _UPLOAD in st.session_state:
        kept[_UPLOADED] = "1" if upload else None
    if _BLENDS in st.session_state:
        weights = own.weights if own else {}
        kept[_USE] = format_weights({name: 100 * w for name, w in weights.items() if w}) or None
    mount("app/address.js", kept, "address")
