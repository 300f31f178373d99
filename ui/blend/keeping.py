"""Keeping a blend as blend.json, bringing one back, and applying one to a table."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import WhichNewerError
from engine.run.blend_file import Blend, parse_blend
from engine.run.guesses import blend_table
from engine.run.tuning import recorded
from engine.tables.reading import Table
from engine.views.theme import SIDES

from ..text import plain
from . import files, shares, trials
from .shares import Shares
from .trials import Bench

_WRITTEN = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson")


def show(bench: Bench, blends: dict[str, Shares]) -> None:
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
    judges = [trials.judge(bench.run, split, bench.metric) for split in ("tune", "test")]

    def record() -> Blend:
        return recorded(bench.run, blends[side], *judges)

    applying, saving = st.columns(2, border=True)
    with applying:
        table = st.file_uploader(
            f"**Blend a table** that has a column for each model of {side}",
            files.TYPES,
            key="to-blend",
            max_upload_size=files.MOST_MEGABYTES,
        )
        header = st.text_input(
            "For a submission, its header: the columns to keep, then the blend's name",
            key="submission",
            placeholder="Id,SalePrice",
        ).strip()
        job = (table and table.file_id, bench.run.identity, blends[side], header)
        if table and st.session_state.get("blended-job") != job:
            blended = _blended(table, record(), header)
            st.session_state.update({"blended": blended, "blended-job": job})
        if table:
            _offer(*st.session_state["blended"])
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
            lambda: record().as_json(),
            "blend.json",
            "application/json",
            key="save-blend",
            on_click="ignore",
            icon=":material/download:",
        )


def _load(bench: Bench, side: str) -> None:
    st.session_state["load-fault"] = None
    if not (file := st.session_state["to-load"]):
        return
    try:
        weights = parse_blend(file.getvalue(), file.name).weights
        if unknown := [name for name in weights if weights[name] and name not in bench.models]:
            raise WhichNewerError(
                f"{file.name} gives weight to {', '.join(unknown)}, but the models here are "
                f"{', '.join(bench.models)}."
            )
        shares.choose(bench, side, weights)
    except WhichNewerError as error:
        st.session_state["load-fault"] = str(error)


def _blended(file: UploadedFile, blend: Blend, header: str) -> tuple[str, bytes | None, list[str]]:
    """The result's name and content, in the format that came in, and what there is to say."""
    notes: list[str] = []
    suffix = Path(file.name).suffix.lower()
    name = f"{Path(file.name).stem[:80]}-blended{suffix if suffix in _WRITTEN else '.csv'}"
    try:
        with files.on_disk(file) as path:
            Table(path, (), files.MOST_ROWS)
            blend_table(path, blend, path.with_name(name), notes.append, submission=header or None)
            return name, path.with_name(name).read_bytes(), notes
    except WhichNewerError as error:
        return name, None, [str(error)]


def _offer(name: str, content: bytes | None, notes: list[str]) -> None:
    for note in notes:
        (st.warning if content else st.error)(plain(note))
    if content:
        st.download_button(
            f"Download {plain(name)}",
            content,
            name,
            key="save-blended",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
