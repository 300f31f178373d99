"""All of a run's models, ours and imported, ranked on `test`."""

import math

import pandas as pd
import streamlit as st

from engine.evaluation.blending import format_weights
from engine.evaluation.metrics import METRICS, PAIRS
from engine.evaluation.ranking import Place, ranking
from engine.run import Run
from engine.views.figures.weights import gain_in_words, gain_unit, in_words

from ..loaders import per_run
from ..text import plain
from . import trials


@st.fragment
def show(run: Run) -> None:
    st.header("Leaderboard", anchor=False)
    metric = metric_switch()
    places, scale = _places(run, metric), run.scale

    def row(place: Place) -> dict[str, str]:
        score, low, high = (in_words(end, metric, scale) for end in place.score)
        behind = "{} ({} to {})".format(*(gain_in_words(n, metric, scale) for n in place.behind))
        if not math.isfinite(place.behind.low):  # too few groups for an interval
            behind = gain_in_words(place.behind.value, metric, scale)
        verdict = "behind" if place.is_behind else "within noise"
        return {
            "Rank": str(places.index(place) + 1),
            "Model": plain(run.label(place.name)),
            METRICS[metric]: f"{score} ({low} to {high})",
            f"From the first ({gain_unit(metric, scale)})": (
                "" if place is places[0] else f"{behind}: {verdict}"
            ),
        }

    st.table(pd.DataFrame(map(row, places)), border="horizontal")
    st.caption(
        f"On the same test {scale.items}, with 95% intervals. The distance from the first is "
        "paired, and so surer than two scores' own intervals make it look. Among many models, the "
        "first has had some luck."
    )
    if run.has_texts:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            rivals = [place.name for place in places if place.name in run.daters]
            rival = st.selectbox("Play the quiz against", rivals, format_func=run.label, width=260)
            if st.button("Play", "play-rival", type="primary"):
                st.switch_page(
                    "pages/quiz.py", query_params={"blend": format_weights({rival: 100})}
                )


def metric_switch() -> str:
    linked = st.query_params.get("metric", "").lower()
    st.session_state.setdefault("metric", linked if linked in METRICS else PAIRS)
    chosen = st.segmented_control(
        "Metric",
        list(METRICS),
        required=True,
        format_func=METRICS.__getitem__,
        key="metric",
        label_visibility="collapsed",
        persist_state="session",
    )
    return chosen or PAIRS


@per_run
def _places(run: Run, metric: str) -> list[Place]:
    return ranking(trials.judge(run, "test", metric), run.models)
