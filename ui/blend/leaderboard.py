"""Show the leaderboard on the Results page."""

import streamlit as st

from engine.evaluation.blending import format_weights
from engine.run import Run
from engine.views.workbench.leaderboard import leaderboard

from ..loaders import per_run
from ..text import plain
from . import metric


@st.fragment
def show(run: Run) -> None:
    st.header("Leaderboard", anchor=False)
    table = per_run(leaderboard)(run, metric.switch(run))
    shown = table.assign(Model=table["Model"].map(plain)).reset_index(drop=True)
    st.container(key="leaderboard").table(shown, border="horizontal")
    st.caption(
        f"On the same test {run.scale.items}, with 95% intervals. The distance from the first is "
        "paired, and so surer than two scores' own intervals make it look. Among many models, the "
        "first has had some luck."
    )
    if run.has_texts:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            rivals = [name for name in table.index if name in run.daters]
            rival = st.selectbox("Play the quiz against", rivals, format_func=run.label, width=260)
            if st.button("Play", "play-rival", type="primary"):
                link = {"blend": format_weights({rival: 100})}
                st.switch_page("pages/quiz.py", query_params=link)
