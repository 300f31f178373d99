"""Accuracy against a dater's weight."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from ..text import percent
from ..theme import BLEND_COLOURS, NEUTRAL
from .base import Chart, axis, dots, figure, line


class Marked(NamedTuple):
    """A blend's place on the curve that runs through it."""

    curve: pd.DataFrame
    share: float
    accuracy: float


def weight_curves(dater: str, blends: Mapping[str, Marked]) -> Chart:
    """With two daters, all blends lie on one curve. With more, each has its own."""
    curves = pd.concat([marked.curve.assign(blend=side) for side, marked in blends.items()])
    shared = len(curves.drop_duplicates(["share", "accuracy"])) == curves["share"].nunique()
    lines, marks = [], []
    for (side, marked), place in zip(blends.items(), ("top center", "bottom center"), strict=False):
        dot, curve = BLEND_COLOURS[side], marked.curve
        x, y = curve["share"].to_numpy(), curve["accuracy"].to_numpy()
        lines.append(line(x, y, NEUTRAL if shared else dot))
        mark = dots([marked.share], [marked.accuracy], {"color": dot, "size": 16}, "%{y:.1%}")
        text = {"text": [f"<b>{side}</b>"], "textposition": place, "cliponaxis": False}
        marks.append(mark | text | {"mode": "markers+text"})
    low, high = curves["accuracy"].min(), curves["accuracy"].max()
    pad = max(0.002, 0.25 * (high - low))
    best = curves.iloc[int(curves["accuracy"].argmax())]
    takeaway = (
        f"On tune, accuracy peaks at {percent(best['accuracy'])} with {percent(best['share'], 0)} "
        f"of the weight on {dater}, and is at worst {percent(low)}."
    )
    x_axis = axis(f"{dater}'s share of the weight", (-0.03, 1.03), tickformat=".0%")
    y_axis = axis("Pairs right, tune", (low - pad, high + pad), tickformat=".1%")
    return Chart(figure(lines + marks, x_axis, y_axis, 280), takeaway, curves)
