"""Home: the headline figure and a way into the quiz."""

import streamlit as st

from engine.runs import BLEND
from ui import frame, loaders
from ui.text import percent, percent_range
from ui.theme import named

TOUR = {
    "pages/date.py": ("Date a text", "Paste an abstract, and see which words give it away."),
    "pages/words.py": ("Words", "Trace any term through the years, or play with two."),
    "pages/talk.py": ("Talk", "Slides for a hall, and a room that votes by phone."),
    "pages/predictions.py": (
        "Predicted against true",
        "Why guesses that are years off still rank.",
    ),
    "pages/blend.py": ("Blend", "Mix the models yourself, then play against your mix."),
    "pages/results.py": ("Results", "Every approach, from counting dollar signs to our best."),
}

with frame.page(__file__) as run:
    scale, scores = run.scale, loaders.scores(run)
    blend, test = scores[BLEND], loaders.scorer(run, "test")
    with st.container(key="hero"):
        pitch, figure = st.columns([3, 2], gap="large", vertical_alignment="center")
    with pitch:
        st.title("Which Is Newer?", anchor=False)
        st.markdown(
            "Two research papers, two sentences of each. Can you tell which is "
            f"{scale.comparative} more often than a machine can?"
        )
        if st.button("Play", type="primary", icon=":material/play_arrow:", key="play"):
            st.switch_page("pages/quiz.py")
    with figure:
        daters = "".join(
            f"<span>{named(name)} <b>{percent(scores[name].accuracy.value)}</b></span>"
            for name in run.daters
        )
        st.html(
            f'<div class="headline"><strong>{percent(blend.accuracy.value)}</strong>'
            "<p>of pairs right: the score of our models, blended. A coin gets half.</p>"
            f'<div class="scores">{daters}</div></div>'
        )
        same = blend.same_category_accuracy.value
        st.caption(
            f"All pairs of {len(test.papers):,} unseen papers that are {scale.min_gap:g} or more "
            f"{scale.unit} apart; 95% interval {percent_range(blend.accuracy)}."
            + (f" Within one category: {percent(same)}." if len(test.same_category) else "")
        )
    tour = st.container(key="tour")
    columns = [column for _ in range(2) for column in tour.columns(len(TOUR) // 2, border=True)]
    for column, (page, (title, line)) in zip(columns, TOUR.items(), strict=True):
        column.page_link(page, label=f"**{title}**", icon=":material/east:", icon_position="right")
        column.markdown(line)
