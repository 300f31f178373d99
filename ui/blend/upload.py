"""A visitor's own predictions become the run on show, for that visitor alone."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import WhichNewerError
from engine.evaluation.rescaling import on_another_scale
from engine.tables.reading import TEXT_COLUMNS, Table, find_column

from .. import frame
from ..text import plain
from . import files

if TYPE_CHECKING:  # it brings scikit-learn, which the page can do without until a file comes
    from engine.training.importing import Columns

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
    from engine.training.importing import Columns
    from engine.training.importing.columns import RESERVED, likely_models, listed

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
    columns = Columns(target, None if models == likely else models, text or "", group=group or "")
    asked, odd = st.session_state.get("on-another-scale", (None, []))
    if asked == (file.file_id, columns):
        st.warning(
            plain(f"On another scale than the truth, as ranks or z-scores would be: {listed(odd)}.")
            + " That spoils RMSE, MAE and blends. A line fitted on tune mends it."
        )
        with st.container(horizontal=True):
            rescale, keep = (
                st.button("Rescale and open", type="primary"),
                st.button("Open as it is"),
            )
        if rescale or keep:
            _show(_imported(file, columns, rescale))
    elif st.button("Open it", type="primary", disabled=not models):
        upload = _imported(file, columns, False)
        if odd := on_another_scale(upload.run.papers("tune"), upload.run.imported):
            upload.folder.cleanup()
            st.session_state["on-another-scale"] = (file.file_id, columns), odd
            st.rerun(scope="fragment")
        _show(upload)


def _imported(file: UploadedFile, columns: "Columns", rescale: bool) -> frame.Upload:
    from engine.training.importing import import_predictions

    folder, said = TemporaryDirectory(prefix="whichnewer-"), list[str]()
    with st.spinner("Tuning…"), files.on_disk(file) as path:
        out = Path(folder.name, "upload")
        run = import_predictions(path, out, columns, rescale=rescale, warn=said.append)
    return frame.Upload(run, folder, said)


def _show(upload: frame.Upload) -> None:
    frame.show_upload(upload)
    st.session_state["upload-notes"] = upload.notes
    st.rerun()


def notes() -> None:
    """What the import had to say, once. It stays at hand in the frame."""
    if said := st.session_state.pop("upload-notes", None):
        st.warning(plain(" ".join(said)))
