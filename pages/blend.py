"""Blend: weigh any models, and see whether the difference is real."""

import streamlit as st

from ui import frame
from ui.blend import differences, live, metric, upload, workbench

with frame.page(__file__) as run:
    st.html(workbench.STYLE)
    models = run.daters
    baselines = [name for name, b in run.baselines.items() if b["gives_year"] and b["on_ladder"]]
    with st.container(horizontal=True, vertical_alignment="center", key="blend-head"):
        st.title("Blend models that err differently", anchor=False)
        if len(models + baselines) > 1:
            chosen = metric.switch(run)
            ranks = metric.ranks(run, chosen)
        if baselines:
            models += st.multiselect(
                "Add baselines",
                baselines,
                format_func=run.label,
                key="with",
                placeholder="Add baselines",
                label_visibility="collapsed",
                bind="query-params",
                width=155,
            )
        upload.button()
    upload.notes()
    if len(models) < 2:
        frame.say_what_is_lost()
        st.info(
            "This run has one model, and a blend needs two. Train it with more `--daters`, add "
            "some with `whichnewer import --run`, or upload your own predictions."
        )
    else:
        bench = workbench.bench_of(run, models, chosen, ranks)
        live.send_rows(bench)
        workbench.show(bench)
        differences.show(bench)
