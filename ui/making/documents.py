"""In step 1, a visitor brings the documents, sees what was read, and mends their dates."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import streamlit as st

from engine.corpus.documents.dated import LABEL, ORIGIN
from engine.corpus.documents.folder import listed
from engine.corpus.documents.formats import FORMATS
from engine.errors import WhichNewerError
from engine.making.collection import Collection, collect, is_dated, unreadable_dates
from engine.making.unpacking import Upload, unpack

from .. import entry
from ..desk import Desk, Draft, games
from ..text import message_of, plain
from . import jobs

_DROPS, _EDITOR, _ERROR = "make-drops", "make-documents", "make-upload-error"
_MOST_NAMED = 30
_ROW, _MOST_ROWS = 35, 10  # pixels, and rows on show at once


def show(desk: Desk) -> None:
    st.subheader("1. Bring your texts", anchor=False)
    draft = desk.draft
    is_first = draft.collection is None
    with st.container() if is_first else st.expander("Add more files"):
        uploads = _uploaders(desk)
    if uploads:
        _take(desk, uploads)
        _put_away_earlier_game(draft)
        st.session_state[_DROPS] = st.session_state.get(_DROPS, 0) + 1  # which empties them
        st.rerun()
    if error := st.session_state.pop(_ERROR, ""):
        st.error(plain(error))
    if draft.collection:
        _documents(draft, draft.collection)
        _left_out(draft, draft.collection)
        st.button("Start again with other files", on_click=_start_again, args=(desk,))


def chosen_documents(draft: Draft, collection: Collection) -> pd.DataFrame:
    """Give the documents that are ticked, with their dates as mended."""
    documents = collection.documents.assign(**{LABEL: collection.dates(draft.typed_dates)})
    return documents[~documents.index.isin(draft.unused)]


def _start_again(desk: Desk) -> None:
    desk.start_again()
    _put_away_earlier_game(desk.draft)


def _put_away_earlier_game(draft: Draft) -> None:
    """Keep another game's cards and downloads from standing under these files."""
    on_show = entry.parameters().get(entry.RUN)
    if on_show in games() and on_show != draft.game:
        entry.choose(None)


def _uploaders(desk: Desk) -> list[Upload]:
    drop, megabytes = st.session_state.get(_DROPS, 0), desk.limits.megabytes
    left, right = st.columns(2)
    files = left.file_uploader(
        "Documents, a zip or a table",
        accept_multiple_files=True,
        key=f"make-files-{drop}",
        max_upload_size=megabytes,
    )
    in_folder = right.file_uploader(
        "Or a whole folder",
        accept_multiple_files="directory",
        key=f"make-folder-{drop}",
        max_upload_size=megabytes,
    )
    st.caption(
        "Put each document's year in its name, as in “1863 Gettysburg.docx”, or type it in "
        "afterwards. A table needs a text and a date in each row.  \n"
        f"Documents may be {FORMATS}. The limits are {desk.limits.in_words()}.",
    )
    return [Upload(file.name, file.getvalue()) for file in (*files, *in_folder)]


def _take(desk: Desk, uploads: list[Upload]) -> None:
    """Read the new files together with the earlier ones. If that fails, those stay as they were."""
    draft, bar = desk.draft, st.progress(0, "Unpacking")
    folder = TemporaryDirectory(prefix="whichnewer-files-")

    def report(done: int, total: int) -> None:
        bar.progress(done / max(1, total), f"Reading: {done:,} of {total:,} files")

    try:
        with jobs.turn(desk.limits):
            shutil.copytree(draft.folder.name, folder.name, dirs_exist_ok=True)
            title, refused = unpack(uploads, Path(folder.name), desk.limits)
            earlier_tables = draft.collection.tables if draft.collection else []
            collection = collect(Path(folder.name), desk.limits, report, earlier_tables)
    except (WhichNewerError, OSError) as error:
        folder.cleanup()
        st.session_state[_ERROR] = message_of(error)
    else:
        draft.folder.cleanup()
        draft.folder, draft.collection, draft.error = folder, collection, ""
        draft.changes += 1
        draft.title, draft.refused = draft.title or title, draft.refused | refused


def _documents(draft: Draft, collection: Collection) -> None:
    if collection.documents.empty:
        st.warning(f"None of these files can be read. Documents may be {FORMATS}.")
        return
    names = collection.in_order()
    found = collection.documents.loc[names]
    is_typed = found.index.isin(draft.typed_dates)
    table = pd.DataFrame(
        {
            "Use": ~found.index.isin(draft.unused),
            "Date": collection.dates(draft.typed_dates)[names],
            "Document": names,
            "Date from": found[ORIGIN].mask(is_typed, "you"),
            "First words": collection.first_words[names],
        }
    )
    key = f"{_EDITOR}-{Path(draft.folder.name).name}"

    def keep_edits() -> None:
        draft.changes += 1
        for row, edits in st.session_state[key]["edited_rows"].items():
            name = names[int(row)]
            if "Date" in edits:
                draft.typed_dates[name] = (edits["Date"] or "").strip()
            if "Use" in edits:
                draft.unused = draft.unused - {name} if edits["Use"] else draft.unused | {name}

    _count(chosen_documents(draft, collection)[LABEL])
    st.data_editor(
        table.reset_index(drop=True),
        key=key,
        on_change=keep_edits,
        hide_index=True,
        height=_ROW * (min(len(table), _MOST_ROWS) + 1) + 3,
        disabled=True if draft.training else ["Document", "Date from", "First words"],
        column_config={
            "Use": st.column_config.CheckboxColumn(width=70),
            "Date": st.column_config.TextColumn(width=150, max_chars=40),
            "Document": st.column_config.TextColumn(width=230),
            "Date from": st.column_config.TextColumn(width=120),
            "First words": st.column_config.TextColumn(width="large"),
        },
        alt="The documents that were read, with their dates",
    )


def _count(dates: "pd.Series[str]") -> None:
    """Say how many documents have a date, and name those whose date makes no sense."""
    try:
        dated, unreadable = int(is_dated(dates).sum()), unreadable_dates(dates)
    except WhichNewerError as error:
        st.warning(plain(str(error)))
        return
    counts = f"**{dated:,} with a date**"
    if dated < len(dates):
        counts += f", and **{len(dates) - dated:,} without**"
    st.markdown(f"Documents: {counts}. Double-click a date to type or change it.")
    if unreadable:
        named = listed([f"“{dates[name]}” ({name})" for name in unreadable])
        st.warning(plain(f"Not understood as a date: {named}. Write it like 1863 or 1863-11-19."))


def _left_out(draft: Draft, collection: Collection) -> None:
    passed_over = draft.refused | collection.passed_over
    for what, reasons in (
        ("Passed over", passed_over),
        ("Only partly read", collection.partly_read),
    ):
        by_reason: dict[str, list[str]] = {}
        for name, reason in sorted(reasons.items(), key=lambda item: _as_people_sort(item[0])):
            by_reason.setdefault(reason, []).append(name)
        lines = [
            f"- **{plain(listed(names, _MOST_NAMED))}**: {plain(reason)}."
            for reason, names in by_reason.items()
        ]
        if lines:
            st.expander(f"{what}: {len(reasons):,}", expanded=True).markdown("\n".join(lines))
    for note in collection.notes:
        st.caption(plain(note))


def _as_people_sort(name: str) -> str:
    """Give a key by which "row 5" comes before "row 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
