"""Apply a blend to new rows, save it or the report, and load a blend.json."""

from base64 import b64encode
from collections.abc import Callable
from uuid import uuid4

import streamlit as st

from engine.blending.submission_checks import DoubtfulSubmission
from engine.blending.tuning import recorded, suitable_metrics
from engine.errors import WhichNewerError
from engine.evaluation.blending import Weights
from engine.run.blend_file import parse_blend
from engine.views.theme import SIDES
from engine.views.workbench import export, uploads
from engine.views.workbench.bench import Bench, Shares
from engine.views.workbench.view import Download, Setting

from ..mounting import mount
from ..text import plain


def show(
    bench: Bench, blends: dict[str, Shares], in_use: Weights, order: Callable[[Setting], None]
) -> None:
    """Show the section under the workbench. `order` has the workbench take a setting."""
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
    submitting, saving = st.columns([3, 2])
    with submitting:
        show_submitting(bench, side, blends[side])
    with saving.container(border=True):
        st.markdown("**Show a colleague** both blends and the verdict, in one file.")
        st.caption(plain(f"Whoever gets the file can read {export.what_it_holds(bench.run)}"))
        st.download_button(
            "Save the report",
            lambda: export.report(bench, in_use, blends),
            "report.html",
            "text/html",
            key="save-report",
            on_click="ignore",
            icon=":material/download:",
        )
    with saving.container(border=True):
        st.file_uploader(
            f"**Load a blend.json** into {side}",
            [".json"],
            key="to-load",
            max_upload_size=1,
            on_change=_load,
            args=(bench, side, order),
        )
        if fault := st.session_state.get("to-load") and st.session_state.get("load-fault"):
            st.error(plain(fault))


def show_submitting(bench: Bench, name: str, shares: Shares) -> None:
    """Offer to apply a blend to new rows, and to save it as blend.json."""
    with st.container(border=True):
        _apply(bench, name, shares)
        st.download_button(
            f"Save {name} as blend.json",
            lambda: recorded(bench.run, bench.trial, shares).as_json(),
            "blend.json",
            "application/json",
            key="save-blend",
            on_click="ignore",
            icon=":material/download:",
        )


def _apply(bench: Bench, side: str, own: Shares) -> None:
    """Blend new rows. In a form, the click also sends a header that is typed but not entered."""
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
            f"Download the blend of {len(files)} files" if len(files) > 1 else "Download",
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
        st.button("It is right: download anyway", "anyway")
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


def _load(bench: Bench, side: str, order: Callable[[Setting], None]) -> None:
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
        tuned = blend if blend.metric in suitable_metrics(bench.run) else bench.trial
        blends = {side: bench.shares(blend.weights)}
        order(Setting(str(tuned.metric), tuned.mix == "ranks", blends))
    except WhichNewerError as error:
        st.session_state["load-fault"] = str(error)
