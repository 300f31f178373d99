"""Scores against a blend's weights, and what each model brings to a blend."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...evaluation.blending import residuals
from ...evaluation.metrics import METRICS, PAIRS, Comparison
from ...run import Run
from ...scale import Scale
from ..theme import BLEND_COLOURS, NEUTRAL, colour, faded
from ..wording import number, percent
from .base import Chart, axis, dots, figure, line

_LONGEST_LABEL, _MOST_WRITTEN = 16, 7
_ALIKE = "#7459e8"


class Marked(NamedTuple):
    """A blend's place on the curve that runs through it."""

    curve: pd.DataFrame
    share: float


def error_digits(scale: Scale) -> int:
    return scale.digits + 2 if scale.min_gap < 500 else 0


def in_words(score: float, metric: str, scale: Scale) -> str:
    """Fine enough to tell two good blends apart."""
    return percent(score, 2) if metric == PAIRS else number(score, error_digits(scale), 1000)


def gain_in_words(gain: float, metric: str, scale: Scale) -> str:
    """With a digit or two more where it would round to zero: a verdict can hang on its sign."""
    value, digits = (100 * gain, 2) if metric == PAIRS else (gain, error_digits(scale))
    return number(
        value, next((n for n in range(digits, digits + 3) if round(value, n)), digits), 1000
    )


def gain_unit(metric: str, scale: Scale) -> str:
    return "points" if metric == PAIRS else scale.unit


def weight_curves(model: str, blends: Mapping[str, Marked], metric: str, scale: Scale) -> Chart:
    """It names no peak: the top of a curve is too flat for one."""
    curves = pd.concat([marked.curve.assign(blend=side) for side, marked in blends.items()])
    lines, marks = [], []
    form = ".2%" if metric == PAIRS else f",.{error_digits(scale)}f"
    for side, place, dash in (("B", "bottom center", "dash"), ("A", "top center", "solid")):
        dot, (curve, share) = BLEND_COLOURS[side], blends[side]
        x, y = curve["share"].to_numpy(), curve["score"].to_numpy()
        lines.append(line(x, y, dot, dash=dash))
        mark = dots([share], [np.interp(share, x, y)], {"color": dot, "size": 16}, f"%{{y:{form}}}")
        text = {"text": [f"<b>{side}</b>"], "textposition": place, "cliponaxis": False}
        marks.append(mark | text | {"mode": "markers+text"})
    good = blends["A"].curve.query("as_good")["share"]
    first, last = percent(good.min(), 0), percent(good.max(), 0)
    if first == last:
        takeaway = f"On A's curve, each other share of {model} does worse on tune than {first}."
    elif (good.min(), good.max()) == (0, 1):
        takeaway = f"On A's curve, tune cannot tell all of {model} from none of it."
    else:
        takeaway = (
            f"On A's curve, shares of {model} from {first} to {last} (shaded) cannot be told from "
            "the best on tune."
        )
    shade = {"type": "rect", "x0": good.min(), "x1": good.max(), "y0": 0, "y1": 1, "yref": "paper"}
    shade |= {"fillcolor": faded(BLEND_COLOURS["A"], 0.13), "line": {"width": 0}, "layer": "below"}
    low, high = curves["score"].min(), curves["score"].max()
    pad = 0.2 * (high - low) or 0.01 * high or 1
    x_axis = axis(f"Share of {model}", (-0.04, 1.04), tickformat=".0%")
    title = "Pairs right, tune" if metric == PAIRS else f"{METRICS[metric]}, tune ({scale.unit})"
    y_axis = axis(title, (low - pad, high + pad), tickformat=".1%" if metric == PAIRS else ",~f")
    return Chart(figure(lines + marks, x_axis, y_axis, 380, shapes=[shade]), takeaway, curves)


def likeness(papers: pd.DataFrame, models: list[str], run: Run) -> Chart:
    """The correlations of the models' own errors."""
    table = residuals(papers["target"].to_numpy(), papers[models]).corr().fillna(0)
    below = table.where(np.tri(len(models), k=-1, dtype=bool)).iloc[1:, :-1]
    cells = np.asarray(table)[np.tril_indices(len(models), -1)]
    labels, places = [_short(run.label(name)) for name in models], list(range(len(models) - 1))
    trace = {
        "type": "heatmap",
        "z": below.astype(object).where(below.notna(), None).to_numpy().tolist(),
        "text": [[f"{one} and {other}" for other in labels[:-1]] for one in labels[1:]],
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, faded(_ALIKE, 0.08)], [1, faded(_ALIKE, 0.75)]],
        "showscale": len(models) > _MOST_WRITTEN,
        "xgap": 2,
        "ygap": 2,
        "hoverongaps": False,
        "hovertemplate": "%{text}: %{z:.2f}<extra></extra>",
    }
    written = [
        {"x": x, "y": y, "text": number(float(below.to_numpy()[y, x]), 2), "showarrow": False}
        for y in places
        for x in places[: y + 1]
        if len(models) <= _MOST_WRITTEN
    ]
    x = axis("", tickvals=places, ticktext=labels[:-1], showgrid=False)
    y = axis("", tickvals=places, ticktext=labels[1:], showgrid=False, autorange="reversed")
    takeaway = (
        f"On tune, the models' own errors correlate at {number(cells.min(), 2)} "
        f"to {number(cells.max(), 2)}. The lower, the more a blend can cancel."
    )
    chart = figure([trace], x, y, _height(models), annotations=written)
    return Chart(chart, takeaway, table.reset_index(names="model"))


def additions(gains: Mapping[str, Comparison], metric: str, run: Run) -> Chart:
    """What the best blend would lose without each model."""
    factor, names = 100 if metric == PAIRS else 1, list(gains)
    table = factor * pd.DataFrame([(each.on_tune, *each.on_test) for each in gains.values()])
    table = table.set_axis(["tune", "test", "low", "high"], axis=1).replace(
        [np.inf, -np.inf], np.nan
    )
    places, colours = np.arange(len(names)), [colour(name, run) for name in names]
    bars = [
        line([table["low"][place], table["high"][place]], (place, place), dot)
        for place, dot in enumerate(colours)
    ]
    hollow = {"color": NEUTRAL, "size": 13, "symbol": "circle-open", "line": {"width": 1.5}}
    traces = [
        *bars,
        dots(table["tune"].to_numpy(), places, hollow, "%{x:,.3~r}", name="tune"),
        dots(
            table["test"].to_numpy(),
            places,
            {"color": colours, "size": 9},
            "%{x:,.3~r}",
            name="test",
        ),
    ]
    real = [run.label(name) for name, each in gains.items() if each.winner > 0]
    takeaway = "On test, no model is shown to add to the rest."
    if real:
        who = f"{len(real)} of the {len(names)} models" if len(real) > 3 else " and ".join(real)
        takeaway = f"On test, {who} add{'s' * (len(real) == 1)} to the rest, beyond noise."
    x = axis(f"What it adds ({gain_unit(metric, run.scale)})", zeroline=True, zerolinecolor=NEUTRAL)
    labels = [_short(run.label(name)) for name in names]
    y = axis("", (len(names) - 0.5, -0.5), tickvals=places, ticktext=labels, showgrid=False)
    chart = figure(traces, x, y, _height(names), showlegend=True)
    return Chart(chart, takeaway, table.assign(model=names))


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _height(models: list[str]) -> int:
    return max(240, 110 + 20 * len(models))
