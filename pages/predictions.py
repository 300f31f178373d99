"""This page draws the guesses against the truth, for each dater and the blend."""

from dataclasses import replace

import streamlit as st

from engine.evaluation.pairs import Pairs
from engine.evaluation.sampling import sample_rows
from engine.evaluation.shrinkage import fit_line
from engine.quiz.dealing import ALL_FIELDS
from engine.views.figures.ordering import shrinks
from engine.views.theme import colour, named
from engine.views.wording import number, percent
from ui import charts, excerpts, explaining, frame, loaders
from ui.blend import taps
from ui.charts.base import Chart
from ui.charts.scatter import predicted_against_true

MOST_DOTS = 1500


with frame.page(__file__) as run:
    claim = "Guesses shrink to the middle, and still rank"
    explaining.opening(
        claim if shrinks(explaining.findings(run)) else "Predicted against true",
        "A perfect model would put every dot on the dashed line. One that is unsure plays safe, "
        "and guesses nearer to the middle. That flattens the cloud, but swaps no two guesses. "
        f"Each dot is a test {run.scale.item}: **click one for a closer look.**",
        "order",
    )
    test, models = run.held_out("test"), charts.chosen_models(run, loaders.foremost(run))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields = [ALL_FIELDS, *sorted(test["field"].unique())]
        field = ALL_FIELDS
        if len(fields) > 2:
            field = st.selectbox("Field", fields, key="field", bind="query-params", width=230)
        shown = test if field == ALL_FIELDS else test[test["field"] == field]
        at_random = st.button(f"Open a random {run.scale.item}", icon=":material/casino:")
        count = f"{len(shown):,} {run.scale.items}"
        if len(shown) > MOST_DOTS:
            count += f". All are measured, and a sample of {MOST_DOTS:,} is drawn."
        st.caption(count, width="content")

    truth, pairs = shown["target"].to_numpy(), Pairs.of(shown, run.scale.min_gap)
    dots, clouds = sample_rows(shown, MOST_DOTS), list[Chart]()
    drawn = shown.index.get_indexer(dots.index).tolist()
    abreast = 2 if len(models) in (1, 4) else min(3, len(models))
    for first in range(0, len(models), abreast):
        columns = st.columns(abreast, gap="medium")
        for name, column in zip(models[first : first + abreast], columns, strict=False):
            predicted = shown[name].to_numpy()
            line, accuracy = fit_line(truth, predicted), pairs.jackknife(predicted).interval(0, 1)
            chart = predicted_against_true(
                shown, predicted, drawn, accuracy, colour(name, run), run
            )
            metrics = {
                "Slope": number(line.slope, 2),
                f"MAE ({run.scale.unit})": run.scale.number(line.mae, 1),
                "Pairs right": percent(accuracy.value),
            }
            with column:
                st.html(f'<h3 class="named">{named(name, run)}</h3>')
                charts.figures({k: v for k, v in metrics.items() if v != "n/a"}, name)
                with taps.cloud(len(clouds)):
                    charts.show(chart, f"{name}-{field}")
            clouds.append(replace(chart, data=chart.data.iloc[drawn]))

    st.caption(
        "The slope is how far a guess moves when the truth moves by one: 1 for a perfect model. "
        "The MAE is the average error."
    )
    explaining.onward("gap", "Which pairs are hard?")

    if (dot := taps.tapped(clouds)) is not None:
        excerpts.dialog(run, dots.iloc[[dot]])
    elif at_random:
        excerpts.dialog(run, shown.sample())
