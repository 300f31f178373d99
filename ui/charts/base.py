"""All charts share this layout."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.graph_objects as go

Spec = dict[str, Any]
_LEGEND = {"orientation": "h", "x": 0, "y": 1, "yref": "container", "yanchor": "top"}
"""The key is pinned to the top edge. On the plot, it would slide over it in a wider window."""


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    takeaway: str
    data: pd.DataFrame


def figure(traces: list[Spec], x: Spec, y: Spec, height: int, **layout: Any) -> go.Figure:
    common = {
        "height": height,
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "font": {"size": 14},
        "dragmode": False,
        "showlegend": False,
        "legend": _LEGEND | {"font": {"size": 14}},
    }
    return go.Figure(traces, common | layout)


def axis(title: str, limits: tuple[float, float] | None = None, **more: Any) -> Spec:
    """Make a fixed axis, so that a finger scrolls the page and a redraw moves only the data."""
    return {
        "title": {"text": title, "font": {"size": 14}, "standoff": 12},
        "tickfont": {"size": 13},
        "range": limits,
        "fixedrange": True,
        "automargin": True,
        "zeroline": False,
        "exponentformat": "none",
    } | more


def line(x: Any, y: Any, colour: str, width: float = 2.5, dash: str = "solid", **more: Any) -> Spec:
    style = {"color": colour, "width": width, "dash": dash}
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style}
    return trace | {"hoverinfo": "skip", "showlegend": "name" in more} | more


def dots(x: Any, y: Any, marker: Spec, hover: str, **more: Any) -> Spec:
    trace = {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker}
    return trace | {"hovertemplate": f"{hover}<extra></extra>", "showlegend": "name" in more} | more


def error_bars(table: pd.DataFrame, colour: str, value: str = "accuracy") -> Spec:
    """Make whiskers from a table with the columns `low` and `high`."""
    above, below = table["high"] - table[value], table[value] - table["low"]
    style = {"color": colour, "thickness": 1.3, "width": 0}
    return {"array": above.to_numpy(), "arrayminus": below.to_numpy()} | style
