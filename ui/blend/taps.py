"""Find which dot of a scatter a visitor has clicked or tapped."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.charts.base import Chart

_REACH = 24  # pixels


def cloud(number: int) -> DeltaGenerator:
    """Make the container for the chart of that number."""
    return st.container(key=f"cloud-{number}")


def tapped(clouds: Sequence[Chart]) -> int | None:
    """Find the dot nearest to a tap, as its position in its chart's first trace."""

    def hear() -> None:
        st.session_state["tap"] = st.session_state["taps"].get("tapped")

    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    st.components.v2.component("blend_taps", js=script)(key="taps", on_tapped_change=hear)
    if not (tap := st.session_state.pop("tap", None)) or tap["cloud"] >= len(clouds):
        return None
    figure = clouds[tap["cloud"]].figure.to_dict()
    data, layout = clouds[tap["cloud"]].data, figure["layout"]
    x = np.interp(data["true"], layout["xaxis"]["range"], (0, tap["width"]))
    y = np.interp(data["predicted"], layout["yaxis"]["range"], (0, tap["height"]))
    distances = np.hypot(x - tap["x"], y - tap["y"])
    return int(distances.argmin()) if distances.min() <= _REACH else None
