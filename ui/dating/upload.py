"""Dating every row of an uploaded table."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import WhichNewerError
from engine.run import BLEND, Run
from engine.run.batch import dated_chunks
from engine.tables.formats import SUFFIXES
from engine.tables.reading import Table, TooManyRows, name_rows, text_names
from engine.tables.writing import to_csv

from ..text import plain

MOST_MEGABYTES = 25
MOST_ROWS = 20_000
_SHOWN = 200


def show(run: Run) -> None:
    file = st.file_uploader(
        "A table with one text a row",
        [*SUFFIXES, ".txt", ".json"],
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
    bar = st.empty()

    def report(done: int, total: int) -> None:
        bar.progress(done / total, f"Reading: {done:,} of {total:,} rows")

    with TemporaryDirectory() as folder:
        path = Path(folder, "upload").with_suffix(Path(file.name).suffix)
        path.write_bytes(file.getvalue())
        try:
            table = Table(path, text_names(column), MOST_ROWS)
            return pd.concat(dated_chunks(run, table, column, report))
        except WhichNewerError as error:
            advice = " The command “whichnewer date” takes any number." * isinstance(
                error, TooManyRows
            )
            raise WhichNewerError(str(error).replace(str(path), file.name) + advice) from error
        finally:
            bar.empty()


def _result(run: Run, dated: pd.DataFrame, name: str) -> None:
    empty = dated.index[dated[BLEND].isna()]
    st.download_button(
        f"Download {len(dated):,} {'row' if len(dated) == 1 else 'rows'} with their guesses",
        lambda: to_csv(dated),
        f"{name}-dated.csv",
        "text/csv",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    if len(empty):
        st.warning(f"No text in {name_rows(empty)}: left without a guess.")
    results = [BLEND, "low", "high", *(name for name in run.models if name != BLEND)]
    own = dated.head(_SHOWN).drop(columns=results)
    own = own.loc[:, ~own.columns.duplicated()]  # a table on screen needs distinct names
    formats = {
        column: st.column_config.NumberColumn(format=f"%.{run.scale.digits}f") for column in results
    }
    st.dataframe(
        dated[results].head(_SHOWN).join(own),
        column_config=formats,
        alt="The rows, with their guesses",
    )
    if len(dated) > _SHOWN:
        st.caption(f"The first {_SHOWN} rows. The download has them all.")
