"""Predicted against true: a scatter for each dater and the blend."""

from functools import partial

import streamlit as st

from engine.evaluation.pairs import Pairs
from engine.evaluation.shrinkage import fit_line
from engine.quiz.dealing import ALL_FIELDS
from ui import charts, frame, papers
from ui.figures.scatter import predicted_against_true
from ui.text import number, percent
from ui.theme import colour, named


def read_clicked(chart: str) -> None:
    if points := st.session_state[chart]["selection"]["points"]:
        st.session_state["reading"] = [points[0]["point_index"]]


with frame.page(__file__) as run:
    st.title("Guesses shrink to the middle, and still rank", anchor=False)
    st.markdown(
        f"A dot is a test {run.scale.item}: **click one to read it.** A perfect model would follow "
        "the dashed line. An unsure one hedges toward the middle, which flattens the slope and "
        "adds to the error, but does not change the order of two guesses."
    )
    test = run.papers("test")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields = [ALL_FIELDS, *sorted(test["field"].unique())]
        field = ALL_FIELDS
        if len(fields) > 2:
            field = st.selectbox("Field", fields, key="field", bind="query-params", width=230)
        shown = test if field == ALL_FIELDS else test[test["field"] == field]
        at_random = st.button(f"Read a random {run.scale.item}", icon=":material/casino:")
        st.caption(f"{len(shown):,} {run.scale.items}", width="content")

    truth = shown["target"].to_numpy()
    pairs = Pairs(truth, run.scale.min_gap)
    abreast = 2 if len(run.models) == 4 else min(3, len(run.models))
    for first in range(0, len(run.models), abreast):
        columns = st.columns(abreast, gap="medium")
        for name, column in zip(run.models[first : first + abreast], columns, strict=False):
            predicted = shown[name].to_numpy()
            line, accuracy = fit_line(truth, predicted), pairs.accuracy(predicted)
            chart = predicted_against_true(shown, predicted, accuracy, colour(name), run)
            metrics = {
                "Slope": number(line.slope, 2),
                f"MAE ({run.scale.unit})": run.scale.number(line.mae, 1),
                "Pairs right": percent(accuracy),
            }
            with column:
                st.html(f'<h3 class="named">{named(name)}</h3>')
                charts.figures(metrics, name)
                key = f"{name}-{field}"
                charts.show(
                    chart, key, on_select=partial(read_clicked, key), selection_mode="points"
                )

    if clicked := st.session_state.pop("reading", None):
        papers.dialog(run, shown.iloc[clicked])
    elif at_random:
        papers.dialog(run, shown.sample())
