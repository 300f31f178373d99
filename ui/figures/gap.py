"""Accuracy against the gap, and the error curves behind it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from engine.daters import label
from engine.evaluation import phi
from engine.evaluation.scores import Scores, Sketch
from engine.run import BLEND
from engine.scale import Scale

from ..text import number, percent
from ..theme import NEUTRAL, colour, faded
from .base import Chart, Spec, axis, dots, error_bars, figure, line

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross")
_NEWER = "#7459e8"


def all_models(scores: Mapping[str, Scores], scale: Scale) -> Chart:
    traces, tables = [], []
    for place, (name, score) in enumerate(scores.items()):
        sigma = score.sigma.value
        dodge = (place - (len(scores) - 1) / 2) * 0.07 * scale.min_gap
        points = _points(score.by_gap, colour(name), dodge, _SYMBOLS[place % len(_SYMBOLS)])
        legend = {"name": f"{label(name)}, σ = {scale.number(sigma)}", "showlegend": True}
        traces += [
            _curve(score.by_gap, sigma, colour(name), legendgroup=name),
            points | legend | {"legendgroup": name},
        ]
        tables.append(score.by_gap.assign(fitted=phi.curve(score.by_gap["gap"], sigma), model=name))
    by_gap = scores[BLEND].by_gap
    takeaway = f"The blend is right {_from_to(by_gap, scale)}."
    return Chart(_figure(traces, by_gap, scale, 440), takeaway, pd.concat(tables))


def one_blend(sketch: Sketch, dot: str, scale: Scale) -> Chart:
    by_gap = sketch.by_gap
    traces = [_curve(by_gap, sketch.sigma, dot, name="fitted Φ"), _points(by_gap, dot)]
    data = by_gap.assign(fitted=phi.curve(by_gap["gap"], sketch.sigma))
    return Chart(_figure(traces, by_gap, scale, 300), f"Right {_from_to(by_gap, scale)}.", data)


def by_hand(name: str, score: Scores, sigma: float, scale: Scale) -> Chart:
    by_gap, best = score.by_gap, score.sigma.value
    yours, least = (_misfit(by_gap, each) for each in (sigma, best))
    traces = [
        _curve(by_gap, sigma, _NEWER, name=f"your σ = {scale.number(sigma)}"),
        _points(by_gap, colour(name)) | {"name": label(name), "showlegend": True},
    ]
    takeaway = (
        f"Your curve misses the points by {yours} percentage points on average; the "
        f"maximum-likelihood fit, σ = {scale.number(best)} {scale.unit}, misses by {least}."
    )
    data = by_gap.assign(yours=phi.curve(by_gap["gap"], sigma))
    return Chart(_figure(traces, by_gap, scale, 340), takeaway, data)


def overlap(sigma: float, gap: float, widest: float, scale: Scale) -> Chart:
    """Where the guesses for two papers fall, once the shrinkage is undone."""
    x = np.linspace(-3 * sigma, widest + 3 * sigma, 241)
    older, newer = (
        np.exp(-(((x - centre) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))
        for centre in (0, gap)
    )
    peak = older.max()
    traces = []
    for name, y, centre, dot in (
        (scale.word("older", "other"), older, 0, NEUTRAL),
        (scale.comparative, newer, gap, _NEWER),
    ):
        fill: Spec = {"fill": "tozeroy", "fillcolor": faded(dot, 0.2)}
        traces += [
            line(x, y, dot, name=f"the {name} {scale.item}", **fill),
            line((centre, centre), (0, peak), dot, 1.5, "dot"),
        ]
    traces.append(line((0, gap), (1.06 * peak,) * 2, _NEWER, 2))
    note = {
        "x": gap / 2,
        "y": 1.06 * peak,
        "text": f"Δ = {gap:g}",
        "yshift": 12,
        "showarrow": False,
    }
    x_axis = axis(
        f"Unshrunk guess ({scale.unit} {scale.word('after the older', 'above the other')})",
        (x[0], x[-1]),
    )
    y_axis = axis("Probability density", (0, 1.2 * peak), showticklabels=False, showgrid=False)
    takeaway = (
        f"At the fitted σ = {scale.number(sigma)} and Δ = {gap:g} {scale.unit}, the "
        f"{scale.comparative} {scale.item} gets the {scale.word('later', 'higher')} guess "
        f"{percent(float(phi.curve(gap, sigma)))} of the time."
    )
    return Chart(
        figure(traces, x_axis, y_axis, 340, showlegend=True, annotations=[note]),
        takeaway,
        pd.DataFrame({"guess": x, "older_density": older, "newer_density": newer}),
    )


def _misfit(by_gap: pd.DataFrame, sigma: float) -> str:
    return number(100 * phi.misfit(by_gap["gap"], by_gap["accuracy"], by_gap["pairs"], sigma))


def _from_to(by_gap: pd.DataFrame, scale: Scale) -> str:
    first, last = by_gap.iloc[0], by_gap.iloc[-1]
    return (
        f"{percent(first['accuracy'], 0)} of the time at a gap of {scale.number(first['gap'])} "
        f"{scale.unit}, and {percent(last['accuracy'], 0)} at {scale.number(last['gap'])} "
        f"{scale.unit}"
    )


def _curve(by_gap: pd.DataFrame, sigma: float, dot: str, **more: str) -> Spec:
    gaps = np.linspace(0, by_gap["gap"].max() * 1.03, 60)
    return line(gaps, phi.curve(gaps, sigma), dot, 2, "solid", **more)


def _points(by_gap: pd.DataFrame, dot: str, dodge: float = 0, symbol: str = "circle") -> Spec:
    gaps, accuracy = by_gap["gap"].to_numpy(), by_gap["accuracy"].to_numpy()
    marker = {"color": dot, "size": 7, "symbol": symbol}
    points = dots(gaps + dodge, accuracy, marker, "%{y:.1%} at %{customdata:.3~g}", customdata=gaps)
    if "low" in by_gap:
        points["error_y"] = error_bars(by_gap, dot)
    return points


def _figure(traces: list[Spec], by_gap: pd.DataFrame, scale: Scale, height: int) -> go.Figure:
    x = axis(f"Gap Δ between the {scale.items} ({scale.unit})", (0, by_gap["gap"].max() * 1.03))
    lowest = min(0.48, by_gap["accuracy"].min() - 0.02)
    y = axis("Pairs right", (lowest, 1.01), tickformat=".0%")
    return figure(traces, x, y, height, showlegend=True)
