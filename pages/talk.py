"""This page shows the slides over the whole window. It sends no request to arXiv."""

import streamlit as st

from engine.run import Run
from engine.views.markdown import Findings
from engine.views.talk.dialect import read_talk
from engine.views.talk.slides import build
from engine.views.talk.view import Exit
from ui import frame, loaders
from ui.room import stage


@loaders.per_run
def findings(run: Run) -> Findings:
    return Findings(run)


with frame.page(__file__) as run:
    with st.container(), st.spinner("Making the slides…"):
        talk = build(read_talk(), findings(run))
    exits = [Exit(talk.words["leave_talk"], page="home"), Exit(talk.words["room"], page="room")]
    stage.show(talk, talk.plan(run), exits)
