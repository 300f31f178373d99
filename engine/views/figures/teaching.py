"""Teacher and student: the funnel, the filter, and what each step gained."""

from typing import Any

import numpy as np
import pandas as pd

from ...daters import label
from ...scale import Scale
from ...training.method import FILTERED
from ..theme import NEUTRAL, colour, faded
from ..wording import number, percent
from .base import Chart, Spec, axis, dots, error_bars, figure, line

Record = dict[str, Any]
_FEWEST_MATCHES = 25


def funnel(record: Record, dater: str) -> Chart:
    names = {"bank": "Unlabelled", "retrieved": "Retrieved", "kept": "Kept"}
    table = pd.DataFrame({"stage": names.values(), "snippets": [record[key] for key in names]})
    bars: Spec = {"type": "bar", "orientation": "h", "x": table["snippets"], "y": table["stage"]}
    bars |= {"marker": {"color": [faded(colour(dater), opacity) for opacity in (0.3, 0.6, 1)]}}
    bars |= {"texttemplate": "%{x:,}", "textposition": "outside", "hoverinfo": "skip"}
    x = axis("Distinct snippets", (0, 1.22 * record["bank"]), tickformat=",")
    takeaway = (
        f"Of {record['bank']:,} snippets, {record['retrieved']:,} are near a training text, and "
        f"the filter keeps {record['kept']:,}."
    )
    return Chart(figure([bars], x, axis("", (2.5, -0.5), showgrid=False), 280), takeaway, table)


def kept_share(record: Record, dater: str, scale: Scale) -> Chart:
    table = pd.DataFrame(record["by_bin"])
    table.insert(0, "from", table.pop("bin") * scale.step)
    shown = table[table["matches"] >= min(_FEWEST_MATCHES, table["matches"].median())]
    x = shown["from"].to_numpy() + (0 if scale.is_yearly else scale.step / 2)
    traces = [
        line(x, shown["kept"], colour(dater), 3, name="shrinkage undone"),
        line(x, shown["kept_if_shrunk"], NEUTRAL, 2, "dash", name="left as it is"),
    ]
    below = table["matches"].cumsum() / table["matches"].sum()
    ends = table[(below.shift(fill_value=0) < 0.1) | (below > 0.9)]
    undone, left = (
        np.average(ends[c], weights=ends["matches"]) for c in ("kept", "kept_if_shrunk")
    )
    takeaway = (
        f"At the two ends of the scale the filter keeps {percent(undone, 0)} of matches; with the "
        f"teacher's shrinkage left in, it would keep {percent(left, 0)}."
    )
    x_axis = axis(f"True {scale.label} of the text that retrieved it")
    y_axis = axis("Matches kept", (0, 1.02), tickformat=".0%")
    return Chart(figure(traces, x_axis, y_axis, 280, showlegend=True), takeaway, table)


def steps_table(steps: list[Record], scale: Scale) -> pd.DataFrame:
    """The first step is the yardstick. Gains in accuracy are in points."""
    factor = 100 if scale.is_date else 1
    rows = [
        (step["step"], step["figure"][0], *(factor * np.array(step["gain"] or [0, 0, 0])))
        for step in steps
    ]
    table = pd.DataFrame(rows, columns=["step", "figure", "gain", "low", "high"])
    verdicts = np.select([table["low"] > 0, table["high"] < 0], ["better", "worse"], "within noise")
    return table.assign(verdict=["", *verdicts[1:]])


def gains(steps: list[Record], scale: Scale) -> Chart:
    table, name = steps_table(steps, scale), steps[0]["model"]
    digits, dot = (1 if scale.is_date else scale.digits + 1), colour(name)
    shown = [percent(f) if scale.is_date else number(f, digits) for f in table["figure"]]
    is_clear = table["verdict"].isin(["better", "worse"])
    marker = {"color": dot, "size": 11, "symbol": np.where(is_clear, "circle", "circle-open")}
    points = dots(
        table["gain"],
        table.index,
        marker | {"line": {"width": 2, "color": dot}},
        f"%{{x:+.{digits}f}}",
    )
    names = [f"{step}<br><b>{value}</b>" for step, value in zip(table["step"], shown, strict=True)]
    x_title = "Gain in pairs right (points)" if scale.is_date else f"Fall in RMSE ({scale.unit})"
    x = axis(x_title, showgrid=True, zeroline=True, zerolinecolor=NEUTRAL)
    y = axis("", (len(table) - 0.5, -0.5), tickvals=table.index, ticktext=names, showgrid=False)
    verdicts = [
        f"{verdict.capitalize()}: {'; '.join(part['step'])}."
        for verdict in ("better", "within noise", "worse")
        if len(part := table[table["verdict"] == verdict])
    ]
    verdicts += [_own_gain(step, scale, digits) for step in steps if "before" in step]
    traces = [points | {"error_x": error_bars(table, dot, "gain")}]
    data = table.assign(model=label(name))
    return Chart(figure(traces, x, y, 70 + 46 * len(table)), " ".join(verdicts), data)


def _own_gain(step: Record, scale: Scale, digits: int) -> str:
    """A step may beat the top row only by what it builds on."""
    gain, low, high = (100 if scale.is_date else 1) * np.array(step["own_gain"])
    verdict = "helps" if low > 0 else "hurts" if high < 0 else "is not shown to help"
    what = (
        "The filter itself"
        if step["step"] == FILTERED
        else f"{step['step'].partition(',')[0]} itself"
    )
    gain, low, high = (number(each, digits) for each in (gain, low, high))
    return f"{what} {verdict}: {gain} ({low} to {high}) against {step['before'].lower()}."
