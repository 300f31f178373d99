"""A player, charted as a model is."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...evaluation.intervals import Interval
from ...quiz.game import PLAYER
from ...run import BLEND
from ...scale import Scale
from ..theme import colour, faded
from .base import Chart, axis, dots, error_bars, figure, line

if TYPE_CHECKING:
    from ...evaluation.scores import Scores


def you_as_a_model(by_gap: pd.DataFrame, sigma: Interval, model: "Scores", scale: Scale) -> Chart:
    """A player's accuracy by gap and its Φ fit, beside the model's."""
    from ...evaluation import phi  # brings SciPy

    widest = max(by_gap["gap"].max(), model.by_gap["gap"].max()) * 1.03
    gaps = np.linspace(0, widest, 60)
    best, upper, lower = (phi.curve(gaps, max(each, widest * 1e-9)) for each in sigma)
    measured = model.by_gap.query("high - low < 0.5")  # the widest gaps have next to no pairs
    you, its = colour(PLAYER), colour(BLEND)
    is_measured = bool(np.isfinite(sigma.high))
    has_curve = is_measured and bool(sigma.value > 0)
    traces = [
        line(np.r_[gaps, gaps[::-1]], np.r_[lower, upper[::-1]], you, 0)
        | {"fill": "toself", "fillcolor": faded(you, 0.13), "visible": is_measured},
        line(gaps, phi.curve(gaps, model.sigma.value), its, 2, name="The model"),
        line(gaps, best, you, 3, name="You") | {"visible": has_curve},
    ]
    for table, dot, size in ((measured, its, 6), (by_gap, you, 11)):
        marker = {"color": dot, "size": size}
        points = dots(table["gap"].to_numpy(), table["accuracy"].to_numpy(), marker, "%{y:.0%}")
        if table is by_gap and not has_curve:
            points |= {"name": "You", "showlegend": True}
        traces.append(points | {"error_y": error_bars(table, dot)})
    x = axis(f"Gap between the {scale.items} ({scale.unit})", (0, widest))
    y = axis("Pairs right", (min(0.45, by_gap["low"].min() - 0.02), 1.03), tickformat=".0%")
    close, far = (
        f"{row['accuracy'] * row['pairs']:.0f} of {row['pairs']:.0f}"
        for row in (by_gap.iloc[0], by_gap.iloc[-1])
    )
    takeaway = f"Of your closest pairs you got {close}, and of your widest {far}."
    data = pd.concat([by_gap.assign(who="you"), model.by_gap.assign(who="the model")])
    return Chart(figure(traces, x, y, 380, showlegend=True), takeaway, data)
