"""Draw what each model brings to a blend."""

import numpy as np
import pandas as pd

from engine.evaluation.blending import residuals
from engine.views.theme import NEUTRAL, colour, faded
from engine.views.wording import in_a_list, number
from engine.views.workbench.bench import Bench
from engine.views.workbench.score_wording import IN_PERCENT, gain_unit

from .base import Chart, axis, dots, figure, line

_LONGEST_LABEL, _MOST_WRITTEN, _MOST_NAMED = 14, 7, 3
_ALIKE = "#7459e8"


def likeness(bench: Bench) -> Chart:
    """Chart the correlations of the models' own errors, on all fitted rows."""
    rows, models, run = bench.trial.tune.rows, bench.models, bench.run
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
    """Chart what the best blend would lose without each model."""
    gains, metric, run = bench.additions, bench.metric, bench.run
    judged, where = (
        ("cross-validated", "In cross-validation") if bench.trial.folds else ("test", "On test")
    )
    factor, names = 100 if metric in IN_PERCENT else 1, list(gains)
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
        who = in_a_list(real)
        if len(real) > _MOST_NAMED:
            who = f"{len(real)} of the {len(names)} models"
        takeaway = (
            f"{where}, {who} {'adds' if len(real) == 1 else 'add'} to the rest, beyond noise."
        )
    x = axis(f"What it adds ({gain_unit(metric, run.scale)})", zeroline=True, zerolinecolor=NEUTRAL)
    labels = [_short(run.label(name)) for name in names]
    y = axis("", (len(names) - 0.5, -0.5), tickvals=places, ticktext=labels, showgrid=False)
    chart = figure(traces, x, y, _height(names), showlegend=True)
    return Chart(chart, takeaway, table.assign(model=names))


def _short(label: str, most: int = _LONGEST_LABEL) -> str:
    """Cut the middle out of a long name, since models' names tend to differ at their ends."""
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"


def _height(models: list[str]) -> int:
    return max(240, 110 + 20 * len(models))
