"""Blend: weigh the daters, and see whether the difference is real."""

import streamlit as st

from ui import frame
from ui.blend import differences, workbench

with frame.page(__file__) as run:
    items = run.scale.items
    st.title("Blend models that err differently", anchor=False)
    intro, more = st.columns([3, 1], vertical_alignment="center")
    intro.markdown(
        f"A blend is a weighted mean of the guesses. Choose weights by the **tune** {items}. The "
        f"**test** {items} only judge: weights picked for their test figure would flatter it."
    )
    daters = list(run.daters)
    if baselines := [
        name for name, b in run.baselines.items() if b["gives_year"] and b["on_ladder"]
    ]:
        daters += more.multiselect(
            "Add baselines",
            baselines,
            format_func=run.label,
            key="with",
            placeholder="Add baselines",
            label_visibility="collapsed",
            bind="query-params",
        )
    if len(daters) < 2:
        st.info("This run has one model. Train it with two or more `--daters` to blend them.")
    else:
        workbench.show(run, daters)
        differences.show(run, daters)
