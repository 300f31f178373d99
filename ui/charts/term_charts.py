"""Terms: how far they move a guess, and their use over the years."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pandas as pd

from engine.explain.term_counts import Words
from engine.scale import Scale
from engine.views.theme import NEWER, OLDER, TERM_COLOURS, faded

from .base import Chart, axis, figure, line

_DASHES = ("solid", "dash", "dot")


def strongest(facts: pd.DataFrame, scale: Scale) -> Chart:
    """`facts` is from `Words.strongest`. Each term stands across the axis from its bar."""
    pushes, places = facts["push"].to_numpy(), np.arange(len(facts))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": pushes,
        "y": places,
        "marker": {"color": [NEWER if push > 0 else OLDER for push in pushes]},
        "hovertemplate": f"%{{x:+.{scale.digits}f}} {scale.unit}<extra></extra>",
    }
    names = [
        {"x": 0, "y": place, "text": _label(term), "showarrow": False, "font": {"size": 14}}
        | ({"xanchor": "right", "xshift": -4} if push > 0 else {"xanchor": "left", "xshift": 4})
        for place, (term, push) in enumerate(zip(facts.index, pushes, strict=True))
    ]
    reach = 1.05 * np.abs(pushes).max()
    x = axis(f"Moves the guess by ({scale.unit})", (-reach, reach), showgrid=True)
    y = axis("", (-0.6, len(facts) - 0.4), visible=False)
    more = int(abs(pushes[0]) < scale.min_gap / 10)
    takeaway = (
        f"“{facts.index[0]}” moves a guess by {scale.number(pushes[0], more)} {scale.unit}, and "
        f"“{facts.index[-1]}” by {scale.number(pushes[-1], more)}."
    )
    data = facts.rename_axis("term").reset_index()
    return Chart(figure([bars], x, y, 70 + 23 * len(facts), annotations=names), takeaway, data)


def use_by_year(
    words: Words, scale: Scale, terms: Sequence[str], own_scale: bool = False, bands: bool = True
) -> Chart:
    """With `own_scale`, each curve is a share of its own peak, so that rare terms show too."""
    curves, traces = [words.curve(term) for term in terms], []
    for place, (term, curve) in enumerate(zip(terms, curves, strict=True)):
        dot, years = TERM_COLOURS[place % len(TERM_COLOURS)], curve["year"].to_numpy()
        unit = curve["trend"].max() if own_scale else 1e-3
        share, low, high = (curve[name].to_numpy() / unit for name in ("trend", "low", "high"))
        hover = "%{x}: %{customdata[0]:.1f} in 1,000 (%{customdata[1]:.1f} to %{customdata[2]:.1f})"
        counts = 1000 * curve[["share", "low", "high"]].to_numpy()
        traces += [
            line(np.r_[years, years[::-1]], np.r_[low, high[::-1]], dot, 0)
            | {"fill": "toself", "fillcolor": faded(dot, 0.13), "visible": bands},
            line(years, share, dot, 3, _DASHES[place // 2 % 3], name=_label(term))
            | {"hoverinfo": None, "hovertemplate": hover, "customdata": counts},
        ]
    if own_scale:
        y = axis(
            "Use, of its own peak",
            (-0.06, 1.3 if bands else 1.05),
            tickformat=".0%",
            tickvals=[0, 0.5, 1],
        )
    else:
        y = axis(f"{scale.items.capitalize()} in 1,000", rangemode="tozero")
    dates = ", ".join(f"“{term}” {scale.point(words.facts['date'][term])}" for term in terms)
    chart = figure(
        traces, axis(scale.word("Year", scale.quantity.capitalize())), y, 340, showlegend=True
    )
    return Chart(chart, f"Mean {scale.label} of use: {dates}.", pd.concat(curves))


def _label(term: str) -> str:
    """Plotly reads HTML, and TeX between dollar signs."""
    return escape(term, quote=False).replace("$", "&#36;")
