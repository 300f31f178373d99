"""Charts that make one point each, for the talk."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import combinations, product

import numpy as np
import pandas as pd

from ...evaluation import phi
from ...evaluation.intervals import Floats
from ...quiz.game import PLAYER
from ...run import BLEND, Run
from ...scale import Scale
from ..theme import NEUTRAL, colour, faded
from .base import Chart, Spec, axis, dots, figure, line


def papers_by_year(rows: pd.DataFrame, scale: Scale) -> Chart:
    counts = pd.Series(scale.bins(rows["target"]) * scale.step).value_counts().sort_index()
    bars = {"type": "bar", "x": counts.index, "y": counts, "marker": {"color": colour(BLEND)}}
    chart = figure([bars], axis(scale.quantity.capitalize()), axis(f"Test {scale.items}"), 340)
    known = scale.span(rows["target"].min(), rows["target"].max())
    takeaway = f"{len(rows):,} unseen {scale.items}, from {known}."
    return Chart(chart, takeaway, counts.reset_index())


def crossed_pairs(ends: Floats) -> list[bool]:
    """From rows of a true date and a guess, which pairs come out wrong."""
    return [bool(np.prod(one - other) < 0) for one, other in combinations(ends, 2)]


def crossings(rows: pd.DataFrame, run: Run) -> Chart:
    """A line for each paper, from its true date to its guess."""
    ends = rows[["target", BLEND]].to_numpy()
    traces = [
        line(each, (1, 0), colour(BLEND), 2, mode="lines+markers", marker={"size": 9})
        | {"hoverinfo": None, "hovertemplate": f"%{{x:.{run.scale.digits}f}}<extra></extra>"}
        for each in ends
    ]
    crossed = crossed_pairs(ends)
    takeaway = (
        f"{len(ends)} guesses answer all {len(crossed)} pairs of these {run.scale.items}. Two "
        f"lines cross where a pair comes out wrong: {sum(crossed)} here."
    )
    x = axis("", run.extent(["target"]), showgrid=True)
    y = axis("", (-0.1, 1.1), tickvals=[1, 0], ticktext=[f"True {run.scale.label} ", "Guess "])
    return Chart(figure(traces, x, y, 340), takeaway, rows[["id", "target", BLEND]])


def blend_in_motion(curve: pd.DataFrame, truth: Floats, ends: tuple[str, str], run: Run) -> Chart:
    """A cloud of guesses (trace 0) and a mark on the curve (trace 1), both for a slider to set."""
    second = {"xaxis": "x2", "yaxis": "y2"}
    limits = run.extent(["target"])
    traces = [
        dots(
            truth,
            truth,
            {"color": colour(BLEND), "size": 4, "opacity": 0.5},
            f"%{{y:.{run.scale.digits}f}}",
        ),
        dots([], [], {"color": colour(BLEND), "size": 16}, "%{y:.1%}", zorder=1, **second),
        line(curve["share"], curve["accuracy"], NEUTRAL, 3, **second),
        line(limits, limits, NEUTRAL, 1.5, "dash"),
    ]
    low, high = curve["accuracy"].min(), curve["accuracy"].max()
    pad = max(0.002, 0.15 * (high - low))
    chart = figure(
        traces,
        axis(f"True {run.scale.label}", limits, domain=(0, 0.42)),
        axis("Guess", run.extent(["target", *run.daters])),
        340,
        xaxis2=axis(
            f"From {ends[0]} to {ends[1]}",
            (-0.06, 1.12),
            tickvals=[0, 0.5, 1],
            tickformat=".0%",
            domain=(0.57, 1),
            anchor="y2",
        ),
        yaxis2=axis("Pairs right, tune", (low - pad, high + pad), tickformat=".1%", anchor="x2"),
    )
    return Chart(chart, "", curve)


def network(words: Sequence[str], scale: Scale) -> Chart:
    """A sketch of a transformer: words, layers in which each sees all, and one number."""
    places, middle = range(len(words)), (len(words) - 1) / 2
    links = [(a, b, layer) for a, b, layer in product(places, places, (0, 1))]
    links += [(a, middle, 2) for a in places]  # type: ignore[misc]
    x = [at for a, b, _ in links for at in (a, b, None)]
    y = [at for *_, layer in links for at in (layer, layer + 1, None)]
    nodes = pd.DataFrame(product(places, (0, 1, 2)), columns=["x", "y"])
    names = [escape(word) for word in words] + [f"<b>{scale.label}</b>"]
    marks: Spec = {"mode": "markers", "marker": {"size": 13, "color": NEUTRAL}}
    texts: Spec = {"mode": "text", "text": names, "textfont": {"size": 17}}
    traces = [
        line(x, y, faded(NEUTRAL, 0.45), 0.8),
        line(nodes["x"], nodes["y"], NEUTRAL, **marks),
        line([middle], [3], NEUTRAL, **marks) | {"marker": {"size": 18, "color": colour(BLEND)}},
        line([*places, middle], [-0.5] * len(words) + [3.5], NEUTRAL, **texts),
    ]
    axes = axis("", (-1, len(words)), visible=False), axis("", (-0.85, 3.85), visible=False)
    return Chart(figure(traces, *axes, 340), "Each word's vector is mixed with all others.", nodes)


def room_as_a_model(
    sigma: float | None, widest: float, scale: Scale, words: Mapping[str, str]
) -> Chart:
    """The model's curve, under four empty traces for the votes to fill.

    They are: each round's members, the average member, the majority, and the model.
    """
    room, model = colour(PLAYER), colour(BLEND)
    markers: dict[str, Spec] = {
        "each_round": {"color": faded(room, 0.4), "size": 9},
        "member": {"color": room, "size": 15},
        "majority": {"color": room, "size": 22, "symbol": "diamond-open", "line": {"width": 2.5}},
        "model_here": {"color": model, "size": 11, "symbol": "square"},
    }
    traces = [
        dots([], [], marker, "%{y:.0%}", name=escape(words[name]), cliponaxis=False)
        for name, marker in markers.items()
    ]
    gaps = np.linspace(0, 1.15 * widest, 60)
    if sigma:
        curve = phi.curve(gaps, sigma)
        traces.append(line(gaps, curve, model, name=escape(words["model_curve"]), zorder=-1))
    x = axis(f"Gap Δ ({scale.unit})", (0, gaps[-1]))
    y = axis("Pairs right", (-0.08, 1.1), tickformat=".0%", tickvals=[0, 0.5, 1])
    legend = {"x": 1.02, "y": 0.5, "yanchor": "middle", "font": {"size": 13}}
    chart = figure(traces, x, y, 340, showlegend=True, legend=legend)
    return Chart(chart, "", pd.DataFrame({"gap": gaps}))
