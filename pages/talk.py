"""This page shows the slides over the whole window. It sends no request to arXiv."""

import streamlit as st

from engine.views.talk.dialect import read_talk
from engine.views.talk.slides import build
from engine.views.talk.view import Exit
from ui import explaining, frame
from ui.room import stage

with frame.page(__file__) as run:
    with st.container(), st.spinner("Making the slides…"):
        talk = build(read_talk(), explaining.findings(run))
    exits = [Exit(talk.words["leave_talk"], page="home"), Exit(talk.words["room"], page="room")]
    stage.show(talk, talk.plan(run), exits)
