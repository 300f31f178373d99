"""Blend: weigh the daters, and see whether the difference is real."""

import streamlit as st

from ui import frame
from ui.blend import differences, workbench

with frame.page(__file__) as run:
    st.title("Blend daters that err differently", anchor=False)
    if len(run.daters) < 2:
        st.info("This run has one dater. Train it with two or more to blend them.")
    else:
        st.markdown(
            "A blend is a weighted mean of the guesses. Choose weights by the **tune** papers. The "
            "**test** papers only judge: weights picked for their test figure would flatter it."
        )
        workbench.show(run)
        differences.show(run)
