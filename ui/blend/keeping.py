"""Applying a blend to new rows, keeping it as blend.json, and bringing one back."""

from base64 import b64encode
from uuid import uuid4

import streamlit as st

from engine.blending.submission_checks import DoubtfulSubmission
from engine.blending.tuning import recorded
from engine.errors import WhichNewerError
from engine.run.blend_file import parse_blend
from engine.views.theme import SIDES
from engine.views.workbench import uploads
from engine.views.workbench.bench import Bench, Shares
from engine.views.workbench.view import Download

from ..mounting import mount
from ..text import plain
from . import shares


def show(bench: Bench, blends: dict[str, Shares]) -> None:
    if st.session_state.pop("has-loaded", False):  # its metric is outside this fragment
        st.rerun()
    st.header("Keep it and use it", anchor=False)
    side = st.segmented_control(
        "Which blend",
        SIDES,
        default="A",
        required=True,
        format_func="Blend {}".format,
        key="keep",
        label_visibility="collapsed",
    )
    applying, saving = st.columns([3, 2], border=True)
    with applying:
        _apply(bench, side, blends[side])
    with saving:
        st.file_uploader(
            f"**Load a blend.json** into {side}",
            [".json"],
            key="to-load",
            max_upload_size=1,
            on_change=_load,
            args=(bench, side),
        )
        if fault := st.session_state.get("to-load") and st.session_state.get("load-fault"):
            st.error(plain(fault))
        st.download_button(
            f"Save {side} as blend.json",
            lambda: recorded(bench.run, bench.trial, blends[side]).as_json(),
            "blend.json",
            "application/json",
            key="save-blend",
            on_click="ignore",
            icon=":material/download:",
        )


def _apply(bench: Bench, side: str, own: Shares) -> None:
    """A form, so that the click brings along a header that is typed but not yet entered."""
    limits: dict = {"type": uploads.TYPES, "max_upload_size": uploads.MOST_MEGABYTES}
    files = st.file_uploader(
        f"**Blend new rows** with {side}: a file for each model, or a table with a column for each",
        key="to-blend",
        accept_multiple_files=True,
        **limits,
    )
    sample = st.file_uploader("The sample submission, if there is one", key="like", **limits)
    with st.form("submitting", border=False):
        header = st.text_input(
            "Without a sample, a header: the columns to keep, then the blend's name",
            key="submission",
            placeholder="Id,SalePrice",
            disabled=bool(sample),
        )
        is_asked = st.form_submit_button(
            "Download" + f" the blend of {len(files)} files" * (len(files) > 1),
            key="save-blended",
            type="primary",
            icon=":material/download:",
            disabled=not files,
        )
    is_forced = st.session_state.get("anyway", False)
    if not ((is_asked or is_forced) and files):
        return
    try:
        with st.spinner("Blending…"):
            name, content, notes = uploads.blended(
                [(file.name, file.getvalue()) for file in files],
                (sample.name, sample.getvalue()) if sample else None,
                recorded(bench.run, bench.trial, own),
                header.strip(),
                is_forced,
            )
    except DoubtfulSubmission as error:
        st.error(plain(f"Nothing is written. {error.faults}"))
        st.button("That is meant: download anyway", "anyway")
        return
    except WhichNewerError as error:
        st.error(plain(str(error)))
        return
    for note in notes:
        st.warning(plain(note))
    st.caption(f":material/check: Saved as {plain(name)}.")
    mount(
        "workbench/download.js",
        Download(uuid4().hex, name, b64encode(content).decode()),
        "download",
    )


def _load(bench: Bench, side: str) -> None:
    st.session_state["load-fault"] = None
    if not (file := st.session_state["to-load"]):
        return
    try:
        blend = parse_blend(file.getvalue(), file.name)
        if unknown := [name for name, w in blend.weights.items() if w and name not in bench.models]:
            raise WhichNewerError(
                f"{file.name} gives weight to {', '.join(unknown)}, but the models here are "
                f"{', '.join(bench.models)}."
            )
        shares.choose(bench, side, blend.weights)
        if blend.metric in st.session_state["metrics"]:
            st.session_state.update(
                {"metric": blend.metric, "ranks": blend.mix == "ranks", "has-loaded": True}
            )
    except WhichNewerError as error:
        st.session_state["load-fault"] = str(error)
