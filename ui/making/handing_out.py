"""In steps 4 and 5, a visitor plays the game and downloads it."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine.dating.range_wording import range_in_words
from engine.errors import WhichNewerError
from engine.making.games import MadeGame, free_name
from engine.making.limits import Limits
from engine.run import BLEND, Run
from engine.storage import Report
from engine.tables.writing import to_csv
from engine.views.site.publishing import games_as_one_file, zipped_site
from engine.views.site.section import Wishes

from .. import visitor
from ..text import plain
from . import jobs


class _Export(NamedTuple):
    what: str
    use: str
    suffix: str
    mime: str
    make: Callable[[Run, Wishes, Report], bytes]


_EXPORTS = [
    _Export(
        "the file",
        "**One file.** Mail it, or put it on your course platform. It opens in any browser, and "
        "needs no internet.",
        ".html",
        "text/html",
        games_as_one_file,
    ),
    _Export(
        "the site",
        "**A site, as a zip.** Put it on a web host, and everybody plays from a link.",
        ".zip",
        "application/zip",
        zipped_site,
    ),
]


def play(game: MadeGame, run: Run) -> None:
    st.subheader("4. Play it", anchor=False)
    if visitor.shows_upload():
        st.info("The other pages show the predictions that you uploaded. Close them at the top.")
    else:
        if st.button("Play the game", type="primary", icon=":material/play_arrow:"):
            st.switch_page("pages/home.py")
        st.caption("Every page now shows this game. To change that, use the switch at the top.")
    if (undated := game.undated()) is not None:
        _undated(game, run, undated)


def download(game: MadeGame, run: Run, limits: Limits, is_outdated: bool) -> None:
    st.subheader("5. Hand it out", anchor=False)
    if is_outdated:
        st.warning("This game lacks your changes in step 1. Press **Make it again** in step 2.")
        return
    for column, export in zip(st.columns(len(_EXPORTS), border=True), _EXPORTS, strict=True):
        with column:
            st.markdown(export.use)
            _offer(game, run, export, limits)
    st.markdown(
        "At the end of the game, each player gets a short result to send you. To rank them, open "
        "the file or the site yourself, and paste them all under **Class**. This app can rank "
        "them too, unless you have changed the cards since."
    )
    st.page_link("pages/classroom.py", label="**Rank your class** →")


def _offer(game: MadeGame, run: Run, export: _Export, limits: Limits) -> None:
    """Make the file when it is asked for, and anew after any change to the game."""
    key, place = f"make-export{export.suffix}", st.empty()
    if st.session_state.get(key, ("",))[0] != run.identity:
        if not place.button(f"Prepare {export.what}", key=f"{key}-prepare"):
            return

        def report(done: int, total: int) -> None:
            place.progress(done / max(1, total), "Dealing the games…")

        report(0, 1)
        try:
            with jobs.turn(limits):
                st.session_state[key] = run.identity, export.make(run, Wishes(game.title), report)
        except WhichNewerError as error:
            place.error(plain(str(error)))
            st.button("Go back", key=f"{key}-back")
            return
    content, name = st.session_state[key][1], free_name(game.title, ()) + export.suffix
    place.download_button(
        f"Download {export.what} ({len(content) / 10**6:.1f} MB)",
        content,
        name,
        export.mime,
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def _undated(game: MadeGame, run: Run, dates: pd.DataFrame) -> None:
    st.markdown(
        "**The model's dates for your undated documents.** Each range is meant to hold the true "
        "date four times in five."
    )

    shown = pd.DataFrame({"Document": dates["file"], "Guess": "", "Range": ""})
    for row, (guess, low, high) in dates[[BLEND, "low", "high"]].dropna(subset=BLEND).iterrows():
        shown.at[row, "Guess"] = run.scale.point(guess)
        shown.at[row, "Range"] = range_in_words(run.scale, low, high)
    if (dates["caution"] != "").any():
        shown["Caution"] = dates["caution"]
    st.dataframe(shown, hide_index=True, alt="The undated documents, with the model's dates")
    st.download_button(
        "Download these dates",
        to_csv(dates).encode("utf-8-sig"),
        f"{free_name(game.title, ())}-dates.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )
