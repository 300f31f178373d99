"""Predicted against true: a scatter for each dater and the blend."""

import streamlit as st

from engine.evaluation.intervals import Z95
from engine.evaluation.pairs import Pairs
from engine.evaluation.sampling import sample_rows
from engine.evaluation.shrinkage import fit_line
from engine.quiz.dealing import ALL_FIELDS
from engine.run import Run
from engine.views.figures.base import Chart
from engine.views.figures.scatter import predicted_against_true
from engine.views.theme import colour, named
from engine.views.wording import number, percent
from ui import charts, frame, loaders, papers
from ui.blend import taps

MOST_DOTS = 10_000


@loaders.per_run
def shrinks_and_ranks(run: Run) -> bool:
    test = loaders.scorer(run, "test")
    guesses = test.papers[run.leader].to_numpy()
    line = fit_line(test.truth, guesses)
    slope_error = line.scatter / test.truth.std() / test.independent**0.5
    return test.beats_a_coin(guesses) and line.slope + Z95 * slope_error < 1


with frame.page(__file__) as run:
    claim = "Guesses shrink to the middle, and still rank"
    st.title(claim if shrinks_and_ranks(run) else "Predicted against true", anchor=False)
    st.markdown(
        f"A dot is a test {run.scale.item}: **click one for a closer look.** "
        "A perfect model would follow the dashed line. "
        "An unsure one hedges toward the middle, which flattens the slope and "
        "adds to the error, but does not change the order of two guesses."
    )
    test, models = run.papers("test"), charts.chosen_models(run, loaders.foremost(run))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields = [ALL_FIELDS, *sorted(test["field"].unique())]
        field = ALL_FIELDS
        if len(fields) > 2:
            field = st.selectbox("Field", fields, key="field", bind="query-params", width=230)
        shown = test if field == ALL_FIELDS else test[test["field"] == field]
        at_random = st.button(f"Open a random {run.scale.item}", icon=":material/casino:")
        drawn = f", of which a sample of {MOST_DOTS:,} is drawn" * (len(shown) > MOST_DOTS)
        st.caption(f"{len(shown):,} {run.scale.items}{drawn}", width="content")

    truth, pairs = shown["target"].to_numpy(), Pairs.of(shown, run.scale.min_gap)
    dots, clouds = sample_rows(shown, MOST_DOTS), list[Chart]()
    abreast = 2 if len(models) in (1, 4) else min(3, len(models))
    for first in range(0, len(models), abreast):
        columns = st.columns(abreast, gap="medium")
        for name, column in zip(models[first : first + abreast], columns, strict=False):
            predicted = shown[name].to_numpy()
            line, accuracy = fit_line(truth, predicted), pairs.jackknife(predicted).interval(0, 1)
            chart = predicted_against_true(
                dots, dots[name].to_numpy(), accuracy, colour(name, run), run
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
            clouds.append(chart)

    if (dot := taps.tapped(clouds)) is not None:
        papers.dialog(run, dots.iloc[[dot]])
    elif at_random:
        papers.dialog(run, shown.sample())
