"""Dating every row of an uploaded table."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.batch import date_table
from engine.corpus.tables import name_rows, read_table, require_column, text_names, to_csv
from engine.errors import WhichNewerError
from engine.runs import BLEND, Run

from ..text import plain

MOST_MEGABYTES = 25
MOST_ROWS = 20_000
_SHOWN = 200


def show(run: Run) -> None:
    file = st.file_uploader(
        "A table with one text a row",
        ["csv", "tsv", "txt", "parquet"],
        max_upload_size=MOST_MEGABYTES,
    )
    column = st.text_input(
        "The text's column", placeholder="sentences, abstract, text or excerpt", width=360
    ).strip()
    if file is None:
        st.caption(f"Up to {MOST_ROWS:,} rows. For more, run `whichnewer date FILE -o OUT.csv`.")
        return
    job = (run.identity, file.file_id, column)
    if st.session_state.get("dated-job") != job:
        try:
            st.session_state["dated"] = _date(run, file, column)
        except WhichNewerError as error:
            st.error(plain(str(error)))
            return
        st.session_state["dated-job"] = job
    _result(run, st.session_state["dated"], Path(file.name).stem)


def _date(run: Run, file: UploadedFile, column: str) -> pd.DataFrame:
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload").with_suffix(Path(file.name).suffix)
        path.write_bytes(file.getvalue())
        try:
            table = read_table(path, text_names(column))
        except WhichNewerError as error:
            raise WhichNewerError(str(error).replace(str(path), file.name)) from error
    texts = require_column(table, text_names(column))
    if len(table) > MOST_ROWS:
        raise WhichNewerError(
            f"{file.name} has {len(table):,} rows, and this page dates up to {MOST_ROWS:,}. "
            "The command “whichnewer date” has no such limit."
        )
    bar = st.progress(0.0)

    def report(done: int, total: int) -> None:
        bar.progress(done / total, f"Dating: {done:,} of {total:,} texts")

    dated = date_table(run, table, texts, report)
    bar.empty()
    return dated


def _result(run: Run, dated: pd.DataFrame, name: str) -> None:
    empty = dated.index[dated[BLEND].isna()]
    st.download_button(
        f"Download {len(dated):,} {'row' if len(dated) == 1 else 'rows'} with their dates",
        lambda: to_csv(dated),
        f"{name}-dated.csv",
        "text/csv",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    if len(empty):
        st.warning(f"No text in {name_rows(empty)}: left without a date.")
    results = [BLEND, "low", "high", *run.daters]
    own = dated.head(_SHOWN).drop(columns=results)
    own = own.loc[:, ~own.columns.duplicated()]  # a table on screen needs distinct names
    years = {column: st.column_config.NumberColumn(format="%.1f") for column in results}
    st.dataframe(dated[results].head(_SHOWN).join(own), column_config=years, alt="The dated rows")
    if len(dated) > _SHOWN:
        st.caption(f"The first {_SHOWN} rows. The download has them all.")
