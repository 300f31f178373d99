"""Show two blends' sliders for a table too large for a browser. Python scores each move."""

import streamlit as st

from engine.blending.trials import Result
from engine.evaluation.blending import Weights
from engine.evaluation.metrics import METRICS
from engine.views.theme import SIDES
from engine.views.workbench.bench import Bench, Shares
from engine.views.workbench.score_wording import gain_in_words, gain_unit, in_words

from ..text import plain
from . import keeping

_CLAIMS = {1: "A is better.", -1: "B is better.", 0: "The difference is within noise."}


def show(bench: Bench, in_use: Weights) -> None:
    run, starts = bench.run, bench.starts(in_use)
    st.caption(
        f"{len(run.predictions):,} rows of {len(bench.models)} models are too many for live "
        "charts. A blend is scored when you let go of a slider. Its weights count in proportion, "
        "and need not add up to 100."
    )
    results = []
    for side, column in zip(SIDES, st.columns(len(SIDES), border=True), strict=True):
        with column:
            results.append(_panel(bench, side, starts[side]))
    st.info(_verdict(bench, *results))
    st.header("Keep it and use it", anchor=False)
    keeping.show_submitting(bench, SIDES[0], bench.shares(results[0].weights))


def _panel(bench: Bench, side: str, start: Shares) -> Result:
    """Show one blend's score and sliders. The weights count in proportion to each other."""
    st.subheader(f"Blend {side}", anchor=False)
    above = st.container()
    keys = {name: f"share {bench.run.identity} {bench.metric} {side} {name}" for name in start}

    def take(shares: Shares) -> None:
        st.session_state.update({keys[name]: share for name, share in shares.items()})

    take({name: share for name, share in start.items() if keys[name] not in st.session_state})
    weights = {
        name: st.slider(plain(bench.run.label(name)), 0.0, 100.0, step=1.0, format="%.0f", key=key)
        for name, key in keys.items()
    }
    st.button("Take the tuned weights", f"tuned-{side}", on_click=take, args=(bench.best({}),))
    if not any(weights.values()):
        above.caption("All weights are 0, so the models count alike.")
        weights = dict.fromkeys(weights, 1)
    result = bench.trial.result(bench.shares(weights))
    score = in_words(result.fitted, bench.metric, bench.run.scale)
    above.metric(f"{METRICS[bench.metric]} on {bench.fitted}", score)
    return result


def _verdict(bench: Bench, first: Result, second: Result) -> str:
    found, where = bench.trial.compare(first, second), "On test"
    if bench.trial.folds:
        where = "In cross-validation" if first.is_unseen and second.is_unseen else "On all rows"
    lead, low, high = (
        gain_in_words(each, bench.metric, bench.run.scale)
        for each in (found.on_test.value, found.on_test.low, found.on_test.high)
    )
    unit = plain(gain_unit(bench.metric, bench.run.scale))
    return (
        f"**{_CLAIMS[found.winner]}** {where}, A's lead over B is {lead} {unit} "
        f"(95% paired interval {low} to {high})."
    )
