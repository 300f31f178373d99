"""How sure: the distribution behind a guess, and whether the probabilities hold on test."""

import streamlit as st

from engine.evaluation import calibration
from engine.evaluation.intervals import groups_of
from engine.run import BLEND, Run
from engine.views.figures import uncertainty
from ui import charts, frame


@st.fragment
def behind_a_guess(run: Run) -> None:
    step, values = run.scale.step, run.spread.values
    low, high = run.scale.bins(run.spread.guesses).tolist()
    least, most, start = (float(n * step) for n in (low, high + 1, (low + 3 * (high + 1)) // 4))
    if values and not run.scale.is_date:
        least, most, start = max(least, values[0]), min(most, values[-1]), min(start, values[-1])
    guess = st.slider(
        "If the blend guesses…", least, most, start, step / 2, f"%.{run.scale.digits}f"
    )
    charts.show(uncertainty.distribution(run, guess), "distribution")


with frame.page(__file__) as run:
    st.title(f"A guess is a spread of {run.scale.word('years', 'values')}", anchor=False)
    st.markdown(
        f"The tune {run.scale.items} show which true {run.scale.word('dates', 'values')} hide "
        "behind each guess. From them the blend learns an 80% interval for a text, and a "
        "probability for a pair."
    )
    behind_a_guess(run)

    st.header("Do the probabilities hold?", anchor=False)
    test = run.papers("test")
    truth, guesses, groups = test["target"].to_numpy(), test[BLEND].to_numpy(), groups_of(test)
    pairs, intervals = st.columns(2, gap="large")
    with pairs:
        bands = calibration.reliability(run.odds, truth, guesses, run.scale.min_gap, groups)
        charts.show(uncertainty.reliability(bands), "reliability")
    with intervals:
        table = calibration.coverage(run.spread, truth, guesses, groups)
        charts.show(uncertainty.coverage(table, run.scale), "coverage")
