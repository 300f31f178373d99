"""On this page a visitor weighs any models, and sees whether the difference is real."""

import streamlit as st

from engine.views.workbench.export import TITLE
from ui import frame
from ui.blend import differences, lost, upload, workbench
from ui.mounting import add_style

with frame.page(__file__) as run:
    if lost.is_for_other_predictions(run):
        frame.stop_for_lost_predictions(upload.button)
    add_style(workbench.STYLE)
    models = list(run.daters)
    baselines = [name for name, b in run.baselines.items() if b["gives_year"] and b["on_ladder"]]
    with st.container(horizontal=True, vertical_alignment="center", key="blend-head"):
        st.title(TITLE, anchor=False)
        if baselines:
            models += st.multiselect(
                "Add baselines",
                baselines,
                format_func=run.label,
                key="with",
                placeholder="Baselines",
                label_visibility="collapsed",
                bind="query-params",
                width=130,
            )
        upload.button()
    upload.notes()
    if len(models) < 2:
        st.info(
            "This run has one model, and a blend needs two. Train it with more `--daters`, add "
            "some with `whichnewer import --run`, or upload your own predictions."
        )
    else:
        differences.show(workbench.show(run, models))
