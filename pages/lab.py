"""On this page a visitor trains a model in their browser, blends it and plays against it."""

import streamlit as st

from engine.errors import WhichNewerError
from engine.views.lab.page import TITLE, lab
from ui import frame
from ui.loaders import per_run
from ui.mounting import mount_with_files
from ui.text import plain

with frame.page(__file__) as run:
    st.title(TITLE, anchor=False)
    try:
        view, files, _ = per_run(lab)(run)
    except WhichNewerError as lack:
        st.info(plain(str(lack)))
    else:
        mount_with_files("lab/app.js", view, files, "lab", run.identity)
