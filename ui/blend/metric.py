"""The switch between the metrics that suit a run."""

import streamlit as st

from engine.blending.tuning import needs_ranks, suitable_metrics
from engine.evaluation.metrics import AUC, METRICS
from engine.run import Run


def switch(run: Run) -> str:
    options = suitable_metrics(run)
    if st.session_state.get("metrics") != options:
        st.session_state["metrics"] = options
        st.session_state["metric"] = linked()
    chosen = st.segmented_control(
        "Metric",
        options,
        required=True,
        format_func=METRICS.__getitem__,
        key="metric",
        label_visibility="collapsed",
        persist_state="session",
    )
    return chosen or options[0]


def linked() -> str:
    """That of the address, if it suits the run on show."""
    named, options = st.query_params.get("metric", "").lower(), st.session_state["metrics"]
    return named if named in options else options[0]


def ranks(run: Run, metric: str) -> bool | None:
    if metric != AUC:
        return None
    if needs_ranks(run):
        why = "Not all models give probabilities, so only their ranks can be blended."
        return st.toggle("Blend ranks", True, help=why, disabled=True)
    return st.toggle("Blend ranks", key="ranks", bind="query-params")
