"""Scores against a blend's weights, and what each model brings to a blend."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from engine.evaluation.blending import residuals
from engine.evaluation.metrics import METRICS, PAIRS
from engine.views.theme import BLEND_COLOURS, NEUTRAL, colour, faded
from engine.views.wording import number, percent
from engine.views.workbench.bench import Bench, Shares
from engine.views.workbench.verdicts import digits_of, gain_unit, unit_of

from .base import Chart, axis, dots, figure, line

_LONGEST_LABEL, _MOST_WRITTEN = 14, 7
_ALIKE = "#7459e8"


def weight_curves(bench: Bench, blends: Mapping[str, Shares], varied: str) -> Chart:
    """It names no peak: the top of a curve is too flat for one."""
    model, metric, scale = _short(bench.run.label(varied), 30), bench.metric, bench.run.scale
    of_side = {side: bench.curve(shares, varied) for side, shares in blends.items()}
    curves = pd.concat([curve.assign(blend=side) for side, curve in of_side.items()])
    lines, marks = [], []
    form = ".2%" if metric == PAIRS else f",.{digits_of(metric, scale)}f"
    for side, place, dash in (("B", "bottom center", "dash"), ("A", "top center", "solid")):
        dot, curve, share = BLEND_COLOURS[side], of_side[side], blends[side][varied] / 100
        x, y = curve["share"].to_numpy(), curve["score"].to_numpy()
        lines.append(line(x, y, dot, dash=dash))
        mark = dots([share], [np.interp(share, x, y)], {"color": dot, "size": 16}, f"%{{y:{form}}}")
        text = {"text": [f"<b>{side}</b>"], "textposition": place, "cliponaxis": False}
        marks.append(mark | text | {"mode": "markers+text"})
    good = of_side["A"].query("as_good")["share"]
    first, last = percent(good.min(), 0), percent(good.max(), 0)
    if first == last:
        takeaway = (
            f"On A's curve, each other share of {model} does worse on {bench.fitted} than {first}."
        )
    elif (good.min(), good.max()) == (0, 1):
        takeaway = f"On A's curve, all of {model} cannot be told from none of it."
    else:
        takeaway = (
            f"On A's curve, shares of {model} from {first} to {last} (shaded) cannot be told from "
            f"the best on {bench.fitted}."
        )
    shade = {"type": "rect", "x0": good.min(), "x1": good.max(), "y0": 0, "y1": 1, "yref": "paper"}
    shade |= {"fillcolor": faded(BLEND_COLOURS["A"], 0.13), "line": {"width": 0}, "layer": "below"}
    low, high = curves["score"].min(), curves["score"].max()
    pad = 0.2 * (high - low) or 0.01 * high or 1
    x_axis = axis(f"Share of {model}", (-0.04, 1.04), tickformat=".0%")
    title = f"{'Pairs right' if metric == PAIRS else METRICS[metric]}, {bench.fitted}"
    if unit := unit_of(metric, scale):
        title += f" ({unit})"
    y_axis = axis(title, (low - pad, high + pad), tickformat=".1%" if metric == PAIRS else ",~f")
    return Chart(figure(lines + marks, x_axis, y_axis, 380, shapes=[shade]), takeaway, curves)


def likeness(bench: Bench) -> Chart:
    """The correlations of the models' own errors."""
    rows, models, run = bench.sample.rows, bench.models, bench.run
    table = residuals(rows["target"].to_numpy(), rows[models]).corr().fillna(0)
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
    whose = (
        "the models'" if bench.trial.mix == "mean" else f"taken as {bench.trial.mix}, the models'"
    )
    takeaway = (
        f"On {bench.fitted}, {whose} own errors correlate at {number(cells.min(), 2)} "
        f"to {number(cells.max(), 2)}. The lower, the more a blend can cancel."
    )
    chart = figure([trace], x, y, _height(models), annotations=written)
    return Chart(chart, takeaway, table.reset_index(names="model"))


def additions(bench: Bench) -> Chart:
    """What the best blend would lose without each model."""
    gains, metric, run = bench.additions, bench.metric, bench.run
    judged, where = (
        ("cross-validated", "In cross-validation") if bench.trial.folds else ("test", "On test")
    )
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
        dots(table["tune"].to_numpy(), places, hollow, "%{x:,.3~r}", name=bench.fitted),
        dots(
            table["test"].to_numpy(),
            places,
            {"color": colours, "size": 9},
            "%{x:,.3~r}",
            name=judged,
        ),
    ]
    real = [run.label(name) for name, each in gains.items() if each.winner > 0]
    takeaway = f"{where}, no model is shown to add to the rest."
    if real:
        who = f"{len(real)} of the {len(names)} models" if len(real) > 3 else " and ".join(real)
        takeaway = f"{where}, {who} add{'s' * (len(real) == 1)} to the rest, beyond noise."
    x = axis(f"What it adds ({gain_unit(metric, run.scale)})", zeroline=True, zerolinecolor=NEUTRAL)
    labels = [_short(run.label(name)) for name in names]
    y = axis("", (len(names) - 0.5, -0.5), tickvals=places, ticktext=labels, showgrid=False)
    chart = figure(traces, x, y, _height(names), showlegend=True)
    return Chart(chart, takeaway, table.assign(model=names))


def _short(label: str, most: int = _LONGEST_LABEL) -> str:
    """Models' names tend to differ at their ends."""
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"


def _height(models: list[str]) -> int:
    return max(240, 110 + 20 * len(models))
