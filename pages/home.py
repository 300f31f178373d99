"""Home: the headline figure and a way into the quiz."""

import streamlit as st

from engine.run import BLEND, Run
from ui import frame, loaders
from ui.text import percent, percent_range, two_texts
from ui.theme import named


def tour_stops(run: Run) -> dict[str, tuple[str, str]]:
    word = run.scale.word
    first = "counting dollar signs" if run.baselines else "guessing"
    return {
        "date": (
            word("Date a text", "Score a text"),
            "Paste a text, and see which words give it away.",
        ),
        "words": (
            "Words",
            f"Trace any term through the {word('years', 'scale')}, or play with two.",
        ),
        "talk": ("Talk", "Slides for a hall, and a room that votes by phone."),
        "predictions": (
            "Predicted against true",
            f"Why guesses that are {word('years', 'far')} off still rank.",
        ),
        "blend": ("Blend", "Mix the models yourself, then play against your mix."),
        "results": ("Results", f"Every approach, from {first} to our best."),
    }


with frame.page(__file__) as run:
    scale, scores = run.scale, loaders.scores(run)
    blend, test = scores[BLEND], loaders.scorer(run, "test")
    with st.container(key="hero"):
        pitch, figure = st.columns([3, 2], gap="large", vertical_alignment="center")
    with pitch:
        st.title(scale.question, anchor=False)
        st.markdown(
            f"{two_texts(run)}. Can you tell which is "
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
            f"All pairs of {len(test.papers):,} unseen {scale.items} that are {scale.min_gap:g} "
            f"or more {scale.unit} apart; 95% interval {percent_range(blend.accuracy)}."
            + (f" Within one category: {percent(same)}." if len(test.same_category) else "")
        )
    tour = st.container(key="tour")
    columns = [column for _ in range(2) for column in tour.columns(3, border=True)]
    for column, (page, (title, line)) in zip(columns, tour_stops(run).items(), strict=True):
        column.page_link(
            f"pages/{page}.py", label=f"**{title}**", icon=":material/east:", icon_position="right"
        )
        column.markdown(line)
