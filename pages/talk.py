"""Talk: the slides, over the whole window. This page sends no request to arXiv."""

import streamlit as st

from engine.run import Run
from engine.views.markdown import Findings
from engine.views.talk.dialect import read_talk
from engine.views.talk.document import document
from engine.views.talk.slides import build
from ui import frame, loaders
from ui.room import stage


@loaders.per_run
def findings(run: Run) -> Findings:
    return Findings(run)


with frame.page(__file__) as run:
    with st.container(), st.spinner("Making the slides…"):
        talk = build(read_talk(), findings(run))
    stage.show(document(talk), talk.plan(run))
    with st.container(horizontal=True, gap="xsmall", key="exits"):
        st.page_link("pages/home.py", label="Leave the talk")
        st.page_link("pages/room.py", label="Room")
