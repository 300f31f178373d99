"""Talk: the slides, over the whole window. This page sends no request to arXiv."""

import streamlit as st

from engine import config
from engine.run import Run
from ui import frame, loaders
from ui.talk import audience
from ui.talk.document import document
from ui.talk.slide import Slide
from ui.talk.story import Story


@loaders.per_run
def story(run: Run) -> list[Slide]:
    return Story(run).slides()


with frame.page(__file__) as run:
    with st.spinner("Making the slides…"):
        slides = audience.with_round(story(run), run, audience.choose_round(run, online=False))
    st.html(config.PROJECT / "ui" / "talk" / "page.css")
    st.container(key="stage").iframe(document(slides, run), height=720, alt="The slides")
    with st.container(horizontal=True, gap="xsmall", key="exits"):
        st.page_link("pages/home.py", label="Leave the talk")
        st.page_link("pages/room.py", label="Room")
