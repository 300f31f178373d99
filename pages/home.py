"""The home page shows the first pair of a quiz, and under it the ways to the rest."""

import streamlit as st

from ui import frame, games

with frame.page(__file__) as run:
    stops = {
        "story": ("How it works", "From words to a guess, in one story of ten minutes."),
        "blend": ("Mix the models", "Choose how much each one counts, and see what it gains."),
        "talk": ("Give a talk", "Slides for a hall, and a room that votes by phone."),
    }
    if not run.has_model:
        stops = {}
    stops["make"] = ("Make your own", "Bring your texts, and get a quiz on them to hand out.")
    if run.has_texts:
        games.play(run, "pairs", may_leave=True)
    else:
        st.title(run.scale.question, anchor=False)
        st.markdown("This run holds the models' guesses but no texts, so there is no quiz.")
        stops = {"results": ("Results", "How good each model is, and how sure that is.")} | stops
    columns = st.container(key="tour").columns(len(stops), border=True)
    for column, (page, (title, line)) in zip(columns, stops.items(), strict=True):
        column.page_link(f"pages/{page}.py", label=f"**{title}** →")
        column.markdown(line)
