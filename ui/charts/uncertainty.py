"""Draw how sure the blend is, and whether it is right to be."""

import pandas as pd

from engine.evaluation.uncertainty import COVERAGE
from engine.run import BLEND, Run
from engine.scale import Scale
from engine.views.figures.graphs import sureness_in_words
from engine.views.markdown import Voice
from engine.views.theme import NEUTRAL, colour, faded
from engine.views.wording import percent

from .base import Chart, axis, dots, error_bars, figure, line

_DOT = colour(BLEND)
_ENOUGH_FOR_A_PEAK = 30  # texts or groups


def distribution(run: Run, guess: float) -> Chart:
    scale = run.scale
    chances = run.spread.by_year([guess], scale.step).iloc[0]
    names = [scale.describe_bins(n, n) for n in scale.bins(chances.index)]
    (low,), (high,) = run.spread.interval([guess])
    middles = chances.index.to_numpy() + scale.step * scale.middle
    room = scale.step * (0.5 - scale.middle)  # a rating's bar stands on its value
    bars = {
        "type": "bar",
        "x": middles,
        "y": chances.to_numpy(),
        "customdata": names,
        "marker": {"color": _DOT},
        "hovertemplate": "%{customdata}: %{y:.1%}<extra></extra>",
    }
    band = {"type": "rect", "x0": low - room, "x1": high + room, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": faded(_DOT, 0.13), "line": {"width": 0}, "layer": "below"}
    note = {"x": (low + high) / 2, "yref": "paper", "y": 1, "text": "80%", "showarrow": False}
    first, last = run.extent(["target"])
    x = axis(f"True {scale.with_unit}", (first - room, last + room))
    y = axis("Probability", (0, max(0.2, 1.15 * chances.max())), tickformat=".0%")
    takeaway = (
        f"When the blend guesses {scale.point(guess)}, its 80% interval is from "
        f"{scale.point(low)} to {scale.point(high)}"
    )
    if run.held_out("tune")["group"].nunique() >= _ENOUGH_FOR_A_PEAK:
        what = "year" if scale.is_yearly else "stretch" if scale.middle else "value"
        takeaway += f", and the likeliest {what} is {names[chances.argmax()]}"
    data = (
        chances.rename("probability")
        .rename_axis("year" if scale.is_yearly else "from")
        .reset_index()
    )
    return Chart(figure([bars], x, y, 280, shapes=[band], annotations=[note]), f"{takeaway}.", data)


def reliability(bands: pd.DataFrame, run: Run) -> Chart:
    hover = "says %{x:.1%}, is right %{y:.1%}"
    points = dots(bands["confidence"], bands["accuracy"], {"color": _DOT, "size": 9}, hover)
    traces = [
        line((0.5, 1), (0.5, 1), NEUTRAL, 1.5, "dash", name="as sure as it should be"),
        points | {"error_y": error_bars(bands, _DOT)},
    ]
    x = axis("How sure the blend says it is", (0.48, 1.02), tickformat=".0%")
    y = axis("Test pairs right", (min(0.48, bands["low"].min()), 1.02), tickformat=".0%")
    takeaway = sureness_in_words(bands, Voice(run))
    return Chart(figure(traces, x, y, 360, showlegend=True), takeaway, bands)


def coverage(table: pd.DataFrame, scale: Scale) -> Chart:
    whole, fifths = table.iloc[0], table.iloc[1:]
    places = list(range(len(fifths)))
    points = dots(places, fifths["coverage"], {"color": _DOT, "size": 9}, "%{y:.1%}")
    limits = (-0.5, len(fifths) - 0.5)
    traces = [
        line(limits, (COVERAGE, COVERAGE), NEUTRAL, 1.5, "dash", name="as promised"),
        points | {"error_y": error_bars(fifths, _DOT, "coverage")},
    ]
    spans = [
        f"{scale.roughly(a)} to<br>{scale.roughly(b)}"
        for a, b in zip(fifths["first"], fifths["last"], strict=True)
    ]
    x = axis(
        f"The blend's guess, in fifths ({scale.unit})", limits, tickvals=places, ticktext=spans
    )
    y = axis(
        f"Test {scale.items} inside", (min(0.6, fifths["low"].min()) - 0.02, 1.02), tickformat=".0%"
    )
    takeaway = (
        f"The 80% intervals hold {percent(whole['coverage'])} of the true "
        f"{scale.word('dates', 'values')} (95% interval {percent(whole['low'], 0)} to "
        f"{percent(whole['high'], 0)}), and are {scale.amount(whole['width'])} wide on average."
    )
    if not whole["low"] <= COVERAGE <= whole["high"]:
        takeaway += f" That is {'more' if whole['low'] > COVERAGE else 'less'} than promised."
    return Chart(figure(traces, x, y, 360, showlegend=True), takeaway, table.reset_index())
