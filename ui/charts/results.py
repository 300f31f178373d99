"""Draw the Results page's charts."""

from collections.abc import Mapping
from textwrap import wrap

import pandas as pd

from engine.evaluation.scores import Accuracies
from engine.run import BLEND, Run
from engine.views.figures.model_names import plain_name
from engine.views.theme import NEUTRAL, colour, faded
from engine.views.wording import percent

from .base import Chart, Spec, axis, dots, error_bars, figure, line


def approaches(run: Run, scores: Mapping[str, Accuracies], leads: bool) -> Chart:
    """Draw each approach on all pairs, on pairs of one category, and as it was published.

    `leads` says whether the best is ahead of the next by more than noise.
    """
    rows = [
        {
            "approach": plain_name(name, run),
            "model": name,
            **dict(zip(("accuracy", "low", "high"), score.accuracy, strict=True)),
            "same_category": score.same_category_accuracy.value,
            "published": _published(run, name),
        }
        for name, score in scores.items()
        if name not in run.baselines or run.baselines[name]["on_ladder"]
    ]
    coin = {"approach": "Guessing", "model": ""} | dict.fromkeys(("accuracy", "low", "high"), 0.5)
    table = pd.DataFrame([coin, *rows]).sort_values("accuracy", ignore_index=True)
    places, colours = table.index.to_numpy(), [colour(name, run) for name in table["model"]]
    traces = [
        _along(table["accuracy"], places, "all pairs", {"color": colours, "size": 11})
        | {"error_x": error_bars(table, NEUTRAL), "mode": "markers+text", "cliponaxis": False}
        | {"texttemplate": "%{x:.1%}", "textposition": "top center", "textfont": {"size": 12}},
    ]
    others = {"same_category": _open(colours, "circle"), "published": _open(NEUTRAL, "x-thin")}
    for column, marker in others.items():
        if table[column].notna().any():
            traces.append(_along(table[column], places - 0.2, column.replace("_", " "), marker))
    names = [
        ("<b>{}</b>" if row["model"] in run.models else "{}").format(
            "<br>".join(wrap(row["approach"], 24, break_on_hyphens=False))
        )
        for _, row in table.iterrows()
    ]
    rules = [
        {
            "type": "line",
            "x0": mark,
            "x1": mark,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "layer": "below",
        }
        | {"line": {"color": faded(NEUTRAL, 0.35), "width": 1, "dash": "dot"}}
        for mark in run.manifest["marks"]
    ]
    x = axis("Test pairs right", tickformat=".0%")
    y = axis("", (-0.6, len(table) - 0.3), tickvals=places, ticktext=names)
    best = table[table["model"] != ""].iloc[-1]
    verb = "leads with" if leads else "gets"
    takeaway = f"{best['approach']} {verb} {percent(best['accuracy'])} of all pairs"
    if best["low"] <= 0.5:
        takeaway = f"No approach can be told from guessing on these {run.scale.items}"
    elif pd.notna(best["same_category"]):
        takeaway += f", and {percent(best['same_category'])} within one category"
    if best["low"] > 0.5 and not leads and len(rows) > 1:
        takeaway += "; its lead over the next is within noise"
    height = 120 + 44 * len(table)
    return Chart(figure(traces, x, y, height, showlegend=True, shapes=rules), f"{takeaway}.", table)


def learning_curve(run: Run, scores: Mapping[str, Accuracies]) -> Chart:
    fits = [(name, entry["curve"], entry["stages"]) for name, entry in run.baselines.items()]
    fits += [(name, name, entry["stages"]) for name, entry in run.manifest["daters"].items()]
    table = pd.DataFrame(
        [
            (dater, sum(stage["papers"] for stage in stages), *scores[name].accuracy)
            for name, dater, stages in fits
            if dater
        ],
        columns=["model", "texts", "accuracy", "low", "high"],
    )
    table = table.drop_duplicates(["model", "texts"], keep="last").sort_values("texts")
    traces = []
    for name in run.trained:
        curve, dot = table[table["model"] == name], colour(name, run)
        x, y = curve["texts"].to_numpy(), curve["accuracy"].to_numpy()
        points = dots(x, y, {"color": dot, "size": 9}, "%{y:.1%} on %{x:,} texts")
        traces += [
            line(x, y, dot, name=run.label(name)),
            points | {"error_y": error_bars(curve, dot)},
        ]
    longest = table[table["model"] == table["model"].mode()[0]]
    first, last = longest.iloc[0], longest.iloc[-1]
    takeaway = (
        f"{run.label(first['model'])} goes from {percent(first['accuracy'])} on {first['texts']:,} "
        f"texts to {percent(last['accuracy'])} on {last['texts']:,}."
    )
    ticks = [step * 10**power for power in range(2, 7) for step in (1, 3)]
    x_axis = axis("Training texts (log scale)", type="log", tickvals=ticks, tickformat="~s")
    y_axis = axis("Test pairs right", tickformat=".0%")
    return Chart(figure(traces, x_axis, y_axis, 340, showlegend=True), takeaway, table)


def within_groups(run: Run, table: pd.DataFrame, what: str) -> Chart:
    """Draw the accuracy within each group of a table from `accuracy_within`, from the top down."""
    groups = list(table["group"].unique())
    traces = []
    models = list(table["model"].unique())
    for place, name in enumerate(models):
        rows, dodge = table[table["model"] == name], 0.6 * ((place + 0.5) / len(models) - 0.5)
        heights = [groups.index(group) + dodge for group in rows["group"]]
        points = _along(
            rows["accuracy"], heights, run.label(name), {"color": colour(name, run), "size": 8}
        )
        traces.append(points | {"error_x": error_bars(rows, colour(name, run))})
    blend = table[table["model"] == run.leader].sort_values("accuracy")
    worst, best = blend.iloc[0], blend.iloc[-1]
    who = "the blend" if run.leader == BLEND else run.label(run.leader)
    takeaway = (
        f"Within one {what}, {who} gets from {percent(worst['accuracy'])} ({worst['group']}) "
        f"to {percent(best['accuracy'])} ({best['group']})."
    )
    if len(blend) == 1:
        takeaway = f"Only {best['group']} has enough of them: {percent(best['accuracy'])} right."
    elif best["low"] <= worst["high"]:
        takeaway += " Their intervals overlap."
    names = [group.replace(" and ", " and<br>") for group in groups]
    x = axis("Test pairs right", tickformat=".0%", showgrid=True)
    y = axis("", (len(groups) - 0.5, -0.5), tickvals=list(range(len(groups))), ticktext=names)
    return Chart(figure(traces, x, y | {"showgrid": False}, 380, showlegend=True), takeaway, table)


def _published(run: Run, name: str) -> float | None:
    other = run.baselines.get(name) or run.gap_rules.get(name)
    return other["published"] if other else None


def _along(values: pd.Series, heights: object, name: str, marker: Spec) -> Spec:
    return dots(values.to_numpy(float), heights, marker, f"{name}: %{{x:.1%}}", name=name)


def _open(colours: object, symbol: str) -> Spec:
    return {"color": colours, "size": 8, "symbol": f"{symbol}-open", "line": {"width": 1.5}}
