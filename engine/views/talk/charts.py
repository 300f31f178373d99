"""The pages' charts as a hall needs them, and the two that move: the slider's and the room's."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from plotly.io.json import to_json_plotly

from ...room.words import fill
from ..figures import lessons
from ..figures.base import Chart, Spec
from ..markdown import Findings, Lacking, translate
from ..wording import percent

_LARGER = 1.75  # than on a page: the smallest type is then a thirtieth of the slide's height
_SIZES = ("size", "width", "thickness", "xshift", "yshift", "standoff")
_WORDS = ("text", "name", "ticktext", "x", "y")
_IN_CLOUD = 700
_MOST_DOTS = 2000  # more would make a slide slow to turn


def for_a_hall(chart: Chart, labels: Mapping[str, str]) -> Spec:
    """With larger type and marks, in the talk's words, and in SVG, which prints."""

    def adapted(spec: Any, key: str = "") -> Any:
        if isinstance(spec, list):
            return [adapted(part, key) for part in spec]
        if isinstance(spec, dict):
            return {name: adapted(part, name) for name, part in spec.items()}
        if isinstance(spec, str):
            return translate(spec, labels) if key in _WORDS else spec
        return spec * _LARGER if key in _SIZES else spec

    for cloud in chart.figure.select_traces({"type": "scattergl", "mode": "markers"}):
        every = math.ceil(len(cloud.x) / _MOST_DOTS)
        cloud.update(x=cloud.x[::every], y=cloud.y[::every])
        cloud.marker.opacity = min(0.7, cloud.marker.opacity * every**0.5)
    figure = adapted(json.loads(to_json_plotly(chart.figure.to_plotly_json())))
    for trace in figure["data"]:
        trace["type"] = trace["type"].removesuffix("gl")
    layout = figure["layout"]
    axes = {"gridcolor": "#e4e0d5", "zerolinecolor": "#c9c4b6", "showgrid": False}
    colours = {"paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}
    layout["template"] = {"layout": {"xaxis": axes, "yaxis": axes | {"showgrid": True}} | colours}
    layout["font"] |= {"family": "system-ui, sans-serif", "color": "#1e1d24"}
    layout["hoverlabel"] = {"font": {"size": layout["font"]["size"]}}
    layout["separators"] = labels.get(".", ".")[:1] + labels.get(",", ",")[:1]
    del layout["height"]
    return figure


def texts_in(spec: Any, key: str = "") -> Iterator[str]:
    """All of a figure that labels apply to."""
    if isinstance(spec, dict):
        for name, part in spec.items():
            yield from texts_in(part, name)
    elif isinstance(spec, list):
        for part in spec:
            yield from texts_in(part, key)
    elif isinstance(spec, str) and key in _WORDS:
        yield spec


def slider(found: Findings, words: Mapping[str, str], labels: Mapping[str, str]) -> Spec:
    """It starts at the peak. Each of its `stops` has a `line`, and the traces' new `x` and `y`."""
    mix, rows, digits = found.mix, found.tune.rows, found.scale.digits + 1
    cloud = rows.sample(min(_IN_CLOUD, len(rows)), random_state=0)
    name, stops = found.run.label(mix.second), []
    for stop, (share, accuracy) in enumerate(mix.curve.to_numpy().tolist()):
        values = {"share": percent(share, 0), "name": name, "accuracy": percent(accuracy)}
        stops.append(
            {
                "x": [cloud["target"].round(digits).tolist(), [share]],
                "y": [mix.guesses(cloud, stop).round(digits).tolist(), [accuracy]],
                "line": fill(
                    words["share"], **{k: translate(v, labels) for k, v in values.items()}
                ),
            }
        )
    ends = found.run.label(mix.first), name
    chart = lessons.blend_in_motion(mix.curve, cloud["target"].to_numpy(), ends, found.run)
    chart.figure.update_xaxes(nticks=5, tickangle=0)  # more would run into each other
    return {"figure": for_a_hall(chart, labels), "stops": stops, "start": mix.peak}


def hall(found: Findings, gaps: list[float], words: Mapping[str, str]) -> Chart:
    """Without a σ there is no curve, and the room is drawn against the model's rounds alone."""
    try:
        sigma = found.sigma
    except Lacking:
        sigma = None
    return lessons.room_as_a_model(sigma, max(gaps), found.scale, words)
