"""Two blends side by side, each with its own sliders."""

import streamlit as st

from engine.errors import WhichNewerError
from engine.evaluation import blending
from engine.run import Run

from .. import charts
from ..figures.weights import Marked, weight_curves
from ..text import mix, number, percent, percent_range
from ..theme import BLEND_COLOURS, SIDES, dotted
from . import sliders, trials
from .trials import Trial

_PRESETS = {
    "best": ("Find the best weights", None),
    "stacked": (
        "Stacked",
        "Weights from a ridge regression on guesses for texts that no model saw.",
    ),
}
_LEADS = {"best": "**Best on tune:** ", "stacked": "**Stacked:** "}


@st.fragment
def show(run: Run, daters: list[str]) -> None:
    blends = {}
    for side, column in zip(SIDES, st.columns(2, border=True), strict=True):
        with column:
            if trial := _panel(run, daters, side):
                blends[side] = trial
    if len(blends) == len(SIDES):
        _verdict(blends["A"], blends["B"])
    if blends:
        _weight_curve(run, daters, blends)
        _up_close(blends)
    for side in SIDES:
        sliders.keep_in_link(run, daters, side)


def _up_close(blends: dict[str, Trial]) -> None:
    st.header("The two blends up close, on tune", anchor=False)
    for side, column in zip(SIDES, st.columns(2, gap="large"), strict=True):
        if side in blends:
            with column:
                _heading(side)
                charts.show(blends[side].scatter, f"blend-{side}-scatter")
                charts.show(blends[side].by_gap, f"blend-{side}-by-gap")


def _heading(side: str) -> None:
    st.html(f'<h3 class="named">{dotted(f"Blend {side}", BLEND_COLOURS[side])}</h3>')


def _use(run: Run, daters: list[str], side: str, preset: str) -> None:
    weights = (trials.best_weights if preset == "best" else trials.stacked_weights)(run, daters)
    st.session_state.update({sliders.key(side, dater): w for dater, w in weights.items()})
    st.session_state[f"found-{side}"] = preset, weights


def _panel(run: Run, daters: list[str], side: str) -> Trial | None:
    _heading(side)
    weights, trial = sliders.show(run, daters, side), None
    try:
        trial = trials.trial(run, side, blending.normalised(weights))
    except WhichNewerError as error:
        st.warning(str(error))
    else:
        preset, found = st.session_state.get(f"found-{side}", ("", None))
        _figures(run, side, trial, _LEADS[preset] if found == weights else "")
    with st.container(horizontal=True, vertical_alignment="center"):
        for preset, (title, tip) in _PRESETS.items():
            st.button(
                title, f"{preset}-{side}", tip, on_click=_use, args=(run, daters, side, preset)
            )
        live = {dater: weights[dater] for dater in run.daters}
        why_not = "The quiz needs models that can read a new text, and a baseline keeps no weights."
        uses_baseline = sum(weights.values()) > sum(live.values())
        if st.button(
            "Play against it",
            f"play-{side}",
            why_not if uses_baseline else None,
            disabled=uses_baseline or not trial,
        ):
            link = {"blend": blending.format_weights(live)}
            st.switch_page("pages/quiz.py", query_params=link)
    return trial


def _figures(run: Run, side: str, trial: Trial, lead: str) -> None:
    tune, test, unit = trial.tune, trial.test.interval(0, 1), run.scale.unit
    metrics = {
        "Accuracy, tune": percent(tune.accuracy),
        f"MAE, tune ({unit})": run.scale.number(tune.line.mae, 1),
        f"σ, tune ({unit})": run.scale.number(tune.sigma),
        "Accuracy, test": percent(test.value),
    }
    charts.figures(metrics, f"blend-{side}")
    parts = mix(trial.shares, run.label)
    on_test = f"On test: {percent(test.value)} (95% interval {percent_range(test)})."
    st.caption(f"{lead}{parts}. {on_test}")


def _verdict(a: Trial, b: Trial) -> None:
    difference = (a.test - b.test).interval(-1, 1)
    value, low, high = (number(100 * end, 2) for end in difference)
    detail = f"On test, A minus B is {value} points (95% paired interval {low} to {high})."
    if difference.excludes_zero:
        better = "A" if difference.value > 0 else "B"
        st.success(f"**The difference is real: {better} is better.** {detail}")
    else:
        st.info(f"**The difference is within noise.** {detail}")


def _weight_curve(run: Run, daters: list[str], blends: dict[str, Trial]) -> None:
    st.header("Accuracy against weight", anchor=False)
    dater = daters[0]
    if len(daters) > 2:
        dater = st.selectbox("Vary the weight of", daters, format_func=run.label, width=260)
    marked = {
        side: Marked(trials.curve(run, t.shares, dater), t.shares[dater], t.tune.accuracy)
        for side, t in blends.items()
    }
    charts.show(weight_curves(run.label(dater), marked), "weight-curve")
