"""This page shows the distribution behind a guess, and whether the probabilities hold on `test`."""

import numpy as np
import streamlit as st

from engine.evaluation import calibration
from engine.evaluation.intervals import groups_of
from engine.run import BLEND, Run
from ui import charts, explaining, frame
from ui.charts import uncertainty


@st.fragment
def behind_a_guess(run: Run) -> None:
    step, values = run.scale.step, run.spread.values
    low, high = run.scale.bins(run.spread.guesses).tolist()
    least, most, start = (float(n * step) for n in (low, high + 1, (low + 3 * (high + 1)) // 4))
    if values and not run.scale.is_date:
        least, most, start = max(least, values[0]), min(most, values[-1]), min(start, values[-1])
    stops = np.arange(least, most + step / 4, step if run.scale.is_date else step / 2).tolist()
    guess = st.select_slider(
        "If the blend guesses…",
        stops,
        min(stops, key=lambda stop: abs(stop - start)),
        lambda stop: run.scale.point(stop, more_digits=1),
    )
    charts.show(uncertainty.distribution(run, guess), "distribution")


with frame.page(__file__) as run:
    explaining.opening(
        f"A guess is a spread of {run.scale.word('years', 'values')}",
        "One guess is seldom exactly right, so the model also says how sure it is. It looks at "
        f"other {run.scale.items} that got a similar guess, and at what they turned out to be. "
        "That gives a range which should hold the truth 80% of the time, and a probability for "
        "each pair.",
        "limits",
    )
    behind_a_guess(run)

    st.header("Do the probabilities hold?", anchor=False)
    st.markdown(
        "A forecaster who says “70%” should be right 70% of the time. Here that is checked on the "
        f"test {run.scale.items}: an honest model stays on the dashed lines."
    )
    test = run.held_out("test")
    truth, guesses, groups = test["target"].to_numpy(), test[BLEND].to_numpy(), groups_of(test)
    pairs, intervals = st.columns(2, gap="large")
    with pairs:
        bands = calibration.reliability(run.odds, truth, guesses, run.scale.min_gap, groups)
        charts.show(uncertainty.reliability(bands, run), "reliability")
    with intervals:
        table = calibration.coverage(run.spread, truth, guesses, groups)
        charts.show(uncertainty.coverage(table, run.scale), "coverage")
    explaining.onward("teaching", "Can unlabelled text teach?")
