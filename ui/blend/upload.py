"""A visitor's own predictions become the run on show, for that visitor alone."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st

from engine.blending.columns import id_column, likely_models
from engine.blending.imported_rows import FEWEST_GROUPS, Columns
from engine.blending.importing import import_predictions
from engine.blending.models import RESERVED
from engine.blending.names import listed, says_truth
from engine.errors import WhichNewerError
from engine.evaluation.rescaling import on_another_scale
from engine.tables.labels import KINDS, KindInDoubt
from engine.tables.reading import TEXT_COLUMNS, find_column
from engine.views.workbench import uploads

from .. import visitor
from ..text import plain


def button() -> None:
    if st.button("Your own predictions", "upload", icon=":material/upload:"):
        _dialog()


@st.dialog("Blend your own models", width="medium")
def _dialog() -> None:
    given = st.file_uploader(
        "The truth and your out-of-fold predictions: one table, or a table or .npy for each model",
        uploads.TYPES,
        accept_multiple_files=True,
        key="predictions",
        max_upload_size=uploads.MOST_MEGABYTES,
    )
    if not given:
        st.caption(
            "Only you will see them. If you reload the page, you will have to upload them again. "
            f"For over {uploads.MOST_ROWS:,} rows, run `whichnewer import`."
        )
        return
    files, ids = [(file.name, file.getvalue()) for file in given], [file.file_id for file in given]
    try:
        with st.spinner("Reading…"):
            tables = _first_rows(files, ids)
        _form(files, ids, tables)
    except KindInDoubt:
        st.session_state["kind-in-doubt"] = ids
        st.rerun(scope="fragment")
    except WhichNewerError as error:
        st.error("  \n".join(map(plain, str(error).splitlines())))


def _first_rows(files: uploads.Files, ids: list[str]) -> dict[str, pd.DataFrame]:
    """Give the start of each file by its name. Each is read once, though they arrive one by one."""
    known, kept = st.session_state.get("peeked", {}), {}
    for key, file in zip(ids, files, strict=True):
        kept[key] = known[key] if key in known else uploads.first_rows(file)
    st.session_state["peeked"] = kept
    return {name: kept[key] for key, (name, _) in zip(ids, files, strict=True)}


def _form(files: uploads.Files, ids: list[str], tables: Mapping[str, pd.DataFrame]) -> None:
    first = next(filter(says_truth, tables), next(iter(tables)))
    if len(tables) > 1 and not says_truth(first):
        first = st.selectbox("The file with the truth", list(tables))
    table, files = tables[first], sorted(files, key=lambda file: file[0] != first)
    names = [name for name in table.columns.unique() if name]

    def pick(title: str, found: str | None) -> str | None:
        options = [None, *names]
        return st.selectbox(title, options, options.index(found), lambda name: name or "None")

    truth = uploads.likely_truth(table, [each for each in tables.values() if each is not table])
    groups = find_column(table, ["group"])
    if groups and table[groups].nunique() < FEWEST_GROUPS:  # it is rather a feature
        groups = None
    with st.container(horizontal=True):
        place = names.index(truth) if truth else None
        target = st.selectbox("The truth", names, place, placeholder="Choose a column")
        group = pick("Groups that stay together", groups)
        text = pick("Texts, for the quiz", find_column(table, TEXT_COLUMNS))
    if target is None:
        return
    models = likely = [name for name in tables if name != first]
    if len(tables) == 1:
        taken = [name for name in (target, group, text, id_column(table)) if name]
        likely = [
            name for name in dict.fromkeys(likely_models(table, taken)) if name not in RESERVED
        ]
        models = st.multiselect("The models", [name for name in names if name not in taken], likely)
    elif says_truth(first):
        st.caption(plain(f"For {target}: {len(models)} files of guesses, beside {first}."))
    kind = None
    if st.session_state.get("kind-in-doubt") == ids:
        kind = st.radio("The truth could be either. It is a", KINDS[::-1], horizontal=True)
    columns = Columns(
        target, None if models == likely else models, text or "", None, group or "", kind
    )
    _offer_to_open(files, ids, columns, has_models=bool(models))


def _offer_to_open(
    files: uploads.Files, ids: list[str], columns: Columns, has_models: bool
) -> None:
    """Show the button that imports. If a model is on another scale, ask what to do about it."""
    job = (ids, columns)
    asked, odd = st.session_state.get("on-another-scale", (None, []))
    if asked == job:
        st.warning(
            plain(f"On another scale than the truth, as ranks or z-scores would be: {listed(odd)}.")
            + " They add little to a blend, unless a line is fitted for each."
        )
        with st.container(horizontal=True):
            rescale = st.button("Rescale and open", type="primary")
            keep = st.button("Open as it is")
        if rescale or keep:
            _show(_imported(files, columns, rescale))
    elif st.button("Open it", type="primary", disabled=not has_models):
        upload = _imported(files, columns, False)
        if odd := on_another_scale(upload.run.held_out("tune"), upload.run.imported):
            upload.folder.cleanup()
            st.session_state["on-another-scale"] = job, odd
            st.rerun(scope="fragment")
        _show(upload)


def _imported(files: uploads.Files, columns: Columns, rescale: bool) -> visitor.Upload:
    folder, said = TemporaryDirectory(prefix="whichnewer-"), list[str]()
    with st.spinner("Tuning…"), uploads.on_disk(files) as paths:
        given = [paths[0], paths[0].parent]  # as a folder, which may hold the test files too
        out = Path(folder.name, "upload")
        run = import_predictions(given, out, columns, rescale=rescale, warn=said.append)
    return visitor.Upload(run, folder, [uploads.without_folder(note, paths) for note in said])


def _show(upload: visitor.Upload) -> None:
    visitor.show_upload(upload)
    st.session_state["upload-notes"] = upload.notes
    st.rerun()


def notes() -> None:
    """Show what the import had to say, once. The frame keeps it at hand."""
    if said := st.session_state.pop("upload-notes", None):
        st.warning(plain(" ".join(said)))
