"""This page shows how any term is used along the scale. It also hosts the word game."""

import streamlit as st

from engine.views.words.page import words_page
from ui import frame, games
from ui.loaders import per_run
from ui.mounting import mount_with_files


def switch(to_game: bool) -> None:
    if to_game:
        st.query_params["play"] = "1"
    else:
        st.query_params.pop("play", None)


with frame.page(__file__) as run:
    if run.words is not None and "play" in st.query_params:
        games.play(run, "words")
        st.button("Back to the words", on_click=switch, args=(False,))
    elif made := per_run(words_page)(run):
        view, files = made
        with st.container(horizontal=True, vertical_alignment="center", key="page-header"):
            st.title(view.title, anchor=False, width="stretch")
            question = f"Play: which word is {run.scale.comparative}?"
            st.button(question, type="primary", on_click=switch, args=(True,))
        mount_with_files("words/app.js", view, files, "words", run.identity)
    else:
        st.title("Words", anchor=False)
        st.info("This run holds no counts of words. Train it again to get them.")
