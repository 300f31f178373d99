"""Accuracy against the gap."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...evaluation import phi
from ...evaluation.scores import Scores
from ...run import BLEND, Run
from ...scale import Scale
from ..theme import colour
from ..wording import percent
from .base import Chart, Spec, axis, dots, error_bars, figure, line

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross")


def has_sigma(score: Scores) -> bool:
    """Guesses that cannot be told from a coin's fit any σ, up to infinity."""
    return score.accuracy.low > 0.5 and bool(np.isfinite(score.sigma.high))


def rises(score: Scores) -> bool:
    """Whether some wider gap is shown to be easier than the smallest."""
    return has_sigma(score) and bool((score.by_gap["low"] > score.by_gap["high"].iloc[0]).any())


def all_models(scores: Mapping[str, Scores], run: Run) -> Chart:
    """The takeaway is of the run's leader if that is among them, and otherwise of the last."""
    traces, tables, scale = [], [], run.scale
    for place, (name, score) in enumerate(scores.items()):
        sigma, dot = score.sigma.value, colour(name, run)
        dodge = (place - (len(scores) - 1) / 2) * 0.07 * scale.min_gap
        points = _points(score.by_gap, dot, dodge, _SYMBOLS[place % len(_SYMBOLS)])
        title = run.label(name) + f", σ = {scale.number(sigma)}" * has_sigma(score)
        traces += [
            _curve(score.by_gap, sigma, dot, legendgroup=name),
            points | {"name": title, "showlegend": True, "legendgroup": name},
        ]
        tables.append(score.by_gap.assign(fitted=phi.curve(score.by_gap["gap"], sigma), model=name))
    name = run.leader if run.leader in scores else list(scores)[-1]
    who, by_gap = "The blend" if name == BLEND else run.label(name), scores[name].by_gap
    takeaway = (
        f"Within their intervals, these {scale.items} cannot show that a wider gap is easier."
    )
    if rises(scores[name]):
        takeaway = f"{who} is right {_from_to(by_gap, scale)}."
    table = pd.concat(tables)
    return Chart(_figure(traces, table, scale, 440), takeaway, table)


def _from_to(by_gap: pd.DataFrame, scale: Scale) -> str:
    """Up to the band that is surest to be easy: the last may rest on a handful of pairs."""
    first, last = by_gap.iloc[0], by_gap.iloc[int(by_gap["low"].argmax())]
    return (
        f"{percent(first['accuracy'], 0)} of the time at a gap of {scale.amount(first['gap'])}, "
        f"and at least {math.floor(100 * last['low'])}% at {scale.amount(last['gap'])}"
    )


def _curve(by_gap: pd.DataFrame, sigma: float, dot: str, **more: str) -> Spec:
    gaps = np.linspace(0, by_gap["gap"].max() * 1.03, 60)
    return line(gaps, phi.curve(gaps, sigma), dot, 2, "solid", **more)


def _points(by_gap: pd.DataFrame, dot: str, dodge: float = 0, symbol: str = "circle") -> Spec:
    gaps, accuracy = by_gap["gap"].to_numpy(), by_gap["accuracy"].to_numpy()
    marker = {"color": dot, "size": 7, "symbol": symbol}
    points = dots(
        gaps + dodge, accuracy, marker, "%{y:.1%} at %{customdata:,.3~r}", customdata=gaps
    )
    if "low" in by_gap:
        points["error_y"] = error_bars(by_gap, dot)
    return points


def _figure(traces: list[Spec], by_gap: pd.DataFrame, scale: Scale, height: int) -> go.Figure:
    x = axis(f"Gap Δ ({scale.unit})", (0, by_gap["gap"].max() * 1.03))
    lowest = min(0.48, by_gap["accuracy"].min() - 0.02)
    y = axis("Pairs right", (lowest, 1.01), tickformat=".0%")
    return figure(traces, x, y, height, showlegend=True)
