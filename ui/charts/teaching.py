"""Show teacher and student: the funnel, the filter, and the verdict on each step."""

from typing import Any

import numpy as np
import pandas as pd

from engine.scale import Scale
from engine.training.method import FILTERED
from engine.views.theme import NEUTRAL, colour, faded
from engine.views.wording import number, percent

from .base import Chart, Spec, axis, figure, line

Record = dict[str, Any]
_FEWEST_MATCHES = 25
_AN_END = 0.1  # each end of the scale holds this share of the matches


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
        line(x, shown["kept"], colour(dater), 3, name="guesses stretched"),
        line(x, shown["kept_if_shrunk"], NEUTRAL, 2, "dash", name="left as they are"),
    ]
    below = table["matches"].cumsum() / table["matches"].sum()
    ends = table[(below.shift(fill_value=0) < _AN_END) | (below > 1 - _AN_END)]
    undone, left = (
        np.average(ends[c], weights=ends["matches"]) for c in ("kept", "kept_if_shrunk")
    )
    takeaway = (
        f"At the two ends of the scale the filter keeps {percent(undone, 0)} of the guesses. If "
        f"they were not stretched first, it would keep {percent(left, 0)}."
    )
    x_axis = axis(f"True {scale.label} of the text that retrieved it")
    y_axis = axis("Guesses kept", (0, 1.02), tickformat=".0%")
    return Chart(figure(traces, x_axis, y_axis, 280, showlegend=True), takeaway, table)


def verdicts(steps: list[Record], scale: Scale) -> str:
    """Say which steps clearly gain on the first, and what each adds to the one before it."""
    names: dict[str, list[str]] = {"Clearly better": [], "May be luck": [], "Clearly worse": []}
    for step in steps[1:]:
        _, low, high = step["gain"]
        verdict = "May be luck"
        if low > 0:
            verdict = "Clearly better"
        elif high < 0:
            verdict = "Clearly worse"
        names[verdict].append(step["step"])
    said = [f"{verdict}: {'; '.join(each)}." for verdict, each in names.items() if each]
    if len(names["Clearly better"]) == len(steps) - 1 > 1:
        said = ["Each of these gains is more than luck."]
    return " ".join(said + [_own_gain(step, scale) for step in steps if "before" in step])


def _own_gain(step: Record, scale: Scale) -> str:
    """Say what a step adds to the one before. Its gain over the first may all come from that."""
    gain, low, high = (100 if scale.is_date else 1) * np.array(step["own_gain"])
    size = number(abs(gain), 1 if scale.is_date else scale.digits + 1)
    size += f" {scale.word('points', scale.unit)}"
    effect = "shows no clear gain"
    if low > 0:
        effect = f"gains {size}"
    elif high < 0:
        effect = f"loses {size}"
    if step["step"] == FILTERED:
        return f"Against keeping every pseudo-label, the filter {effect}."
    return f"Against the round before, {step['step'].partition(',')[0].lower()} {effect}."
