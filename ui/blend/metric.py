"""Show a switch between the metrics that suit a run, for the parts that Streamlit draws."""

import streamlit as st

from engine.blending.tuning import suitable_metrics
from engine.evaluation.metrics import METRICS
from engine.run import Run


def switch(run: Run) -> str:
    """Show the switch, and return the chosen metric. It starts on the one in the address."""
    options, linked = suitable_metrics(run), st.query_params.get("metric", "").lower()
    if st.session_state.get("metrics") != options:
        st.session_state["metrics"] = options
        st.session_state["metric"] = linked if linked in options else options[0]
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
