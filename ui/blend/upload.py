"""A visitor's own predictions become the run on show, for that visitor alone."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import WhichNewerError
from engine.tables.reading import TEXT_COLUMNS, Table, find_column

from .. import frame
from ..text import plain
from . import files

_TRUTH = ["target", "truth", "y_true", "y", "label", "actual", "true", "year", "date"]


def button() -> None:
    if st.button("Your own predictions", "upload", icon=":material/upload:"):
        _dialog()


@st.dialog("Blend your own models", width="medium")
def _dialog() -> None:
    file = st.file_uploader(
        "A table with the truth and a column for each model, such as out-of-fold predictions",
        files.TYPES,
        key="predictions",
        max_upload_size=files.MOST_MEGABYTES,
    )
    if file is None:
        st.caption(
            "Only you will see it, until you reload the page. Without a column `split`, half of "
            f"the rows tune and half judge. For over {files.MOST_ROWS:,} rows, run "
            "`whichnewer import`."
        )
        return
    try:
        _form(file, _first_rows(file))
    except WhichNewerError as error:
        st.error(plain(str(error)))


def _first_rows(file: UploadedFile) -> pd.DataFrame:
    if st.session_state.get("peeked", ("",))[0] != file.file_id:
        with st.spinner("Reading…"), files.on_disk(file) as path:
            st.session_state["peeked"] = (
                file.file_id,
                next(Table(path, (), files.MOST_ROWS).chunks()),
            )
    return st.session_state["peeked"][1]


def _form(file: UploadedFile, table: pd.DataFrame) -> None:
    from engine.training.importing import Columns, import_predictions
    from engine.training.importing.columns import RESERVED, likely_models

    names = [name for name in table.columns.unique() if name]

    def pick(title: str, usual: list[str], empty: str) -> str | None:
        found = find_column(table, usual)
        return st.selectbox(title, names, names.index(found) if found else None, placeholder=empty)

    with st.container(horizontal=True):
        target = pick("The truth", _TRUTH, "Choose a column")
        group = pick("Groups that stay together", ["group"], "None")
        text = pick("Texts, for the quiz", list(TEXT_COLUMNS), "None")
    if target is None:
        return
    taken = [name for name in (target, group, text, find_column(table, ["id"])) if name]
    likely = [name for name in dict.fromkeys(likely_models(table, taken)) if name not in RESERVED]
    models = st.multiselect("The models", [name for name in names if name not in taken], likely)
    rescale = st.checkbox("Rescale a model that is on another scale, such as ranks or z-scores")
    if not st.button("Open it", "open-upload", type="primary", disabled=not models):
        return
    folder, notes = TemporaryDirectory(prefix="whichnewer-"), list[str]()
    columns = Columns(target, None if models == likely else models, text, group=group)
    with st.spinner("Tuning…"), files.on_disk(file) as path:
        run = import_predictions(
            path, Path(folder.name, "upload"), columns, rescale=rescale, warn=notes.append
        )
    notes = [note.replace("--rescale", "uploading with “Rescale”") for note in notes]
    frame.show_upload(frame.Upload(run, folder, notes))
    st.session_state["upload-notes"] = notes
    st.rerun()


def notes() -> None:
    """What the import had to say, once. It stays at hand in the frame."""
    for note in st.session_state.pop("upload-notes", ()):
        st.warning(plain(note))
