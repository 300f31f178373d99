"""Talk: the slides, over the whole window. This page sends no request to arXiv."""

import streamlit as st

from engine.cli.launch import chosen_talk
from engine.run import Run
from ui import frame, loaders
from ui.room import stage
from ui.talk.document import document
from ui.talk.findings import Findings
from ui.talk.script import OURS, read_script
from ui.talk.slides import build


@loaders.per_run
def findings(run: Run) -> Findings:
    return Findings(run)


with frame.page(__file__) as run:
    with st.container(), st.spinner("Making the slides…"):
        talk = build(read_script(chosen_talk() or OURS), findings(run))
    stage.show(document(talk), talk.plan(run))
    with st.container(horizontal=True, gap="xsmall", key="exits"):
        st.page_link("pages/home.py", label="Leave the talk")
        st.page_link("pages/room.py", label="Room")
