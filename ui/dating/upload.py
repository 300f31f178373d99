"""Take an uploaded file: a document is handed on, and every row of a table is dated."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.corpus.documents.document import Document
from engine.corpus.documents.folder import TO_CONVERT, Folder, holds_documents
from engine.corpus.documents.formats import READERS
from engine.corpus.pasted import bare
from engine.corpus.sentences import opening
from engine.dating.tables import CAUTION, Doubts, dated_chunks
from engine.errors import WhichNewerError
from engine.run import BLEND, Run
from engine.tables.formats import SUFFIXES
from engine.tables.reading import Table, TooLarge, column_named, text_names
from engine.tables.writing import with_distinct_names, write_table

from ..text import plain
from .text_box import MOST_CHARACTERS

MOST_MEGABYTES = 25
MOST_ROWS = 20_000
_MOST_CHARACTERS = 100_000_000
_SHOWN = 200
_LETTER_WIDTH = 7  # pixels
_USUAL = {".pdf", ".docx", ".txt"}


@dataclass(frozen=True)
class Dated:
    name: str
    content: bytes
    """The content is the table with its guesses, in the format that came in."""
    rows: int
    first_rows: pd.DataFrame
    warnings: list[str]
    notes: list[str]


def show(run: Run) -> str | None:
    """Date a table here. A document's text is returned."""
    file = st.file_uploader(
        "A document (PDF, Word, text, Markdown, HTML or TEI), or a table with one text a row",
        [".pdf", ".docx", ".txt", *SUFFIXES, ".json", *sorted({*READERS, *TO_CONVERT} - _USUAL)],
        max_upload_size=MOST_MEGABYTES,
    )
    if file is None:
        st.caption(
            f"A table may have {MOST_ROWS:,} rows. For more, or for a folder of documents, run "
            "`whichnewer date`."
        )
        return None
    if st.session_state.get("document", (None,))[0] != file.file_id:
        st.session_state["document"] = file.file_id, _document(file)
    if (document := st.session_state["document"][1]) is None or (
        file.name.lower().endswith(".txt") and st.toggle("Read it as a table instead")
    ):
        _table(run, file)
        return None
    if document.unread:
        st.warning(plain(f"Only a part of {file.name} was read: {document.unread}."))
    return document.text


def _document(file: UploadedFile) -> Document | None:
    """Read an uploaded document. A table gives None."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload" + Path(file.name).suffix.lower())
        path.write_bytes(file.getvalue())
        try:
            if not holds_documents(path):
                return None
            document, *others = dict(Folder(path).read()).values()
        except WhichNewerError as error:
            raise WhichNewerError(str(error).replace(str(path), file.name)) from error
    if others:
        raise WhichNewerError(
            f"{file.name} holds {len(others) + 1:,} texts, and this page dates one. The command "
            "“whichnewer date” gives a row for each."
        )
    if len(text := document.text) > MOST_CHARACTERS:
        raise WhichNewerError(
            f"{file.name} has {len(text):,} characters, and this page reads {MOST_CHARACTERS:,}. "
            "The command “whichnewer date” takes longer documents."
        )
    return document


def _table(run: Run, file: UploadedFile) -> None:
    is_workbook = file.name.lower().endswith(".xlsx")
    with st.container(horizontal=True):
        hint = "sentences, abstract, text or excerpt"
        column = st.text_input("The text's column", placeholder=hint, width=360).strip()
        hint = "all that share a header"
        sheet = st.text_input("The sheet", placeholder=hint, width=240) if is_workbook else ""
    job = (run.identity, file.file_id, column, sheet)
    if st.session_state.get("dated-job") != job:
        try:
            st.session_state["dated"] = _date(run, file, column, sheet.strip() or None)
        except WhichNewerError as error:
            st.error(plain(str(error)))
            return
        st.session_state["dated-job"] = job
    _result(run, st.session_state["dated"])


def _date(run: Run, file: UploadedFile, column: str, sheet: str | None) -> Dated:
    bar, doubts, name = st.empty(), Doubts(), Path(file.name)

    def report(done: int, total: int) -> None:
        bar.progress(done / total, f"Reading: {done:,} of {total:,} rows")

    def for_a_page(message: str) -> str:
        return message.replace(str(path), file.name).replace(" --sheet picks one.", "")

    with TemporaryDirectory() as folder:
        path, out = (Path(folder, stem + name.suffix.lower()) for stem in ("upload", "dated"))
        path.write_bytes(file.getvalue())
        names = text_names(column)
        try:
            table = Table(path, names, MOST_ROWS, most_characters=_MOST_CHARACTERS, sheet=sheet)
            dated = pd.concat(dated_chunks(run, table, column, doubts, report, out.suffix))
            write_table([dated], out, table.dialect)
        except WhichNewerError as error:
            message = for_a_page(str(error))
            if isinstance(error, TooLarge):
                message += " The command “whichnewer date” takes any size."
            raise WhichNewerError(message) from error
        finally:
            bar.empty()
        texts = pd.concat(chunk[column_named(table, names)] for chunk in table.chunks())
        return Dated(
            f"{name.stem}-dated{out.suffix}",
            out.read_bytes(),
            len(dated),
            dated.head(_SHOWN),
            doubts.in_words(),
            [*map(for_a_page, table.notes), *_not_read(run, texts)],
        )


def _not_read(run: Run, texts: "pd.Series[str]") -> list[str]:
    sentences, left_out, cut = run.manifest["sentences"], Counter[str](), 0
    for text, rows in Counter(texts).items():
        found = bare(text)
        left_out.update(dict.fromkeys(found.left_out if found.text else (), rows))
        if not run.reads_whole and opening(found.text, sentences) != opening(found.text, 0):
            cut += rows
    first = f"{sentences} sentences" if sentences > 1 else "sentence"
    notes = [f"Not read in {_rows(rows)}: {what}." for what, rows in left_out.items()]
    if cut:
        notes.append(f"Cut in {_rows(cut)}: the models read only the first {first}.")
    return notes


def _width_of(cells: "pd.Series[str]") -> int:
    """Give the pixels that the longest cell needs. The table itself measures only a few rows."""
    return max(80, _LETTER_WIDTH * max(map(len, cells), default=0) + 20)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _result(run: Run, dated: Dated) -> None:
    st.download_button(
        f"Download {_rows(dated.rows)} with their guesses",
        dated.content,
        dated.name,
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    if dated.warnings:
        st.warning("  \n".join(map(plain, dated.warnings)))
    if dated.notes:
        st.caption("  \n".join(map(plain, dated.notes)))
    rows = with_distinct_names(dated.first_rows)
    others = [name for name in run.models if name != BLEND] if len(run.models) > 1 else []
    results, cautions = [BLEND, "low", "high"], [CAUTION] if dated.warnings else []
    own = rows.drop(columns=[*run.columns, CAUTION]).astype("str").fillna("")
    shown = rows[results + others].map(run.scale.point, na_action="ignore").astype("str").fillna("")
    st.dataframe(
        pd.concat([shown[results], rows[cautions], own, shown[others]], axis=1).rename(index=str),
        column_config={CAUTION: st.column_config.TextColumn(width=_width_of(rows[CAUTION]))},
        placeholder="",
        alt="The rows, with their guesses",
    )
    st.caption(
        f"The column {BLEND} is the best guess. Four times in five, the truth lies between low and "
        "high."
    )
    if dated.rows > _SHOWN:
        st.caption(f"The first {_SHOWN} rows. The download has them all.")
