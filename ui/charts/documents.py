"""Draw the charts of a whole document."""

import math
import textwrap
from collections.abc import Sequence
from html import escape
from itertools import pairwise

import numpy as np
import pandas as pd

from engine.dating.range_wording import is_open, range_in_words
from engine.dating.ranges import chances_between
from engine.evaluation.intervals import Floats
from engine.run import BLEND, Run
from engine.views.theme import NEUTRAL, NEWER, OLDER, colour, faded

from .base import Chart, Spec, axis, dots, error_bars, figure, line

_GREEN = colour(BLEND)
_REACHES = 4  # shown on either side of the guess
_MOST_BARS = 40
_SHADE = 0.13
_STRIPS = 16  # in a band that fades


def spread(run: Run, dates: "pd.Series") -> Chart:
    scale, (guess, low, high, reach) = run.scale, dates[[BLEND, "low", "high", "reach"]]
    step = scale.step
    if scale.is_date and step >= 1:
        step = min(step, math.ceil(2 * _REACHES * reach / _MOST_BARS))
    starts = run.spread.by_year(pd.Series([guess]), step).columns.to_numpy(np.float64)
    edges = np.r_[starts, starts[-1] + step] - step * (0.5 - scale.middle)
    before, *within, after = chances_between(np.r_[-np.inf, edges, np.inf], guess, reach)
    chances = pd.Series(within, starts)
    ends = starts + step - (1e-6 if scale.is_date else 0)
    names = [
        " to ".join(dict.fromkeys(map(scale.point, (start, end if scale.middle else start))))
        for start, end in zip(starts, ends, strict=True)
    ]
    shift = 0.5 if scale.is_date and step >= 1 else 0  # a year's bar stands above its number
    bars = {"type": "bar", "x": starts + step * scale.middle - shift, "y": chances.to_numpy()}
    bars |= {"customdata": names, "marker": {"color": _GREEN}}
    bars |= {"hovertemplate": "%{customdata}: %{y:.1%}<extra></extra>"}
    room = max(_REACHES * reach, 5 * step)
    limits = max(guess - room, starts[0] - step), min(guess + room, ends[-1] + step)
    span = range_in_words(scale, low, high)
    takeaway = f"The shaded range, {span}, holds 80% of the chance."
    shapes, notes = list[Spec](), list[Spec]()
    if is_open(guess, low, high):
        takeaway = f"The range is {span}. The bars hold only if the text is from {run.known_range}."
        chances /= chances.sum()
        bars["y"] = chances.to_numpy()
        fade = (limits[1] - limits[0]) / 2
        if math.isnan(low):
            low = max(limits[0] + shift, edges[0])
            limits = low - shift - fade, limits[1]
            shapes += _fading(low - shift, limits[0])
            notes.append(_onward(f"← {scale.word('earlier', 'lower')}?", "left"))
        if math.isnan(high):
            high = min(limits[1] + shift, edges[-1])
            limits = limits[0], high - shift + fade
            shapes += _fading(high - shift, limits[1])
            notes.append(_onward(f"{scale.word('later', 'higher')}? →", "right"))
    elif before + after >= 0.05:
        takeaway += f" {before + after:.0%} lies beyond the range that the models know."
    x, y = axis(f"True {scale.with_unit}", limits), axis("Probability", tickformat=".0%")
    data = chances.rename("probability").rename_axis("from").reset_index()
    shapes.append(_band(low - shift, high - shift, _GREEN))
    return Chart(figure([bars], x, y, 260, shapes=shapes, annotations=notes), takeaway, data)


def _fading(start: float, stop: float) -> list[Spec]:
    """Draw the open side of a range as a band that fades away, since an edge would be an end."""
    strips = pairwise(np.linspace(start, stop, _STRIPS + 1).tolist())
    return [
        _band(*ends, _GREEN, round(_SHADE * (1 - number / _STRIPS), 3))
        for number, ends in enumerate(strips)
    ]


def _onward(text: str, side: str) -> Spec:
    """Label an open side, at the chart's "left" or "right" edge."""
    place = {"xref": "paper", "x": {"left": 0, "right": 1}[side], "yref": "paper", "y": 0.5}
    return place | {"text": text, "xanchor": side, "showarrow": False}


def along(run: Run, passages: Sequence[str], guesses: Floats, odd: range, at: int) -> Chart:
    """Draw each passage's guess, mark the `odd` stretch, and ring the passage `at` hand."""
    scale, places = run.scale, np.arange(1, len(guesses) + 1)
    window = max(3, len(guesses) // 20) | 1
    trend = pd.Series(guesses).rolling(window, 1, center=True).median()
    hover = [
        [scale.point(guess), "<br>".join(map(escape, textwrap.wrap(text, 40, max_lines=4)))]
        for guess, text in zip(guesses, passages, strict=True)
    ]
    colours, shapes = np.full(len(guesses), faded(NEUTRAL, 0.6), object), []
    takeaway = "No stretch of passages stands out from the rest."
    if odd:
        own, rest = guesses[odd].mean(), np.delete(guesses, odd).mean()
        colours[odd] = tone = NEWER if own > rest else OLDER
        shapes = [_band(odd.start + 0.5, odd.stop + 0.5, tone)]
        takeaway = (
            f"Passages {odd.start + 1} to {odd.stop} stand out: they read like {scale.point(own)}, "
            f"and the rest like {scale.point(rest)}. That may be an insertion, a quotation or a "
            "change of subject."
        )
    marker = {"color": colours.tolist(), "size": 8 if len(guesses) < 100 else 5}
    ring = {"symbol": "circle-open", "size": 16, "color": _GREEN, "line": {"width": 2}}
    traces = [
        dots(
            places, guesses, marker, "<b>%{customdata[0]}</b><br>%{customdata[1]}", customdata=hover
        ),
        line(places, trend.to_numpy(), _GREEN),
        dots([at], [guesses[at - 1]], ring, "") | {"hoverinfo": "skip", "hovertemplate": None},
    ]
    x = axis("Passage", dtick=1 if len(guesses) < 8 else None)
    middle, room = (guesses.min() + guesses.max()) / 2, np.ptp(run.spread.dates) / 4
    room = max(room, 0.58 * np.ptp(guesses))  # or mere noise would fill the chart
    y = axis(f"Guessed {scale.with_unit}", (middle - room, middle + room))
    data = pd.DataFrame({"passage": places, "guess": guesses, "text": passages})
    return Chart(figure(traces, x, y, 300, shapes=shapes), takeaway, data)


def steps(run: Run, errors: pd.DataFrame) -> Chart:
    """Draw the mean error after each step from a passage's guess to a document's."""
    scale, names = run.scale, ["<br>".join(textwrap.wrap(name, 16)) for name in errors.index]
    hover = f"%{{x:.{scale.digits}f}} {scale.unit}"
    points = dots(errors["value"].to_numpy(), names, {"color": _GREEN, "size": 11}, hover)
    points["error_x"] = error_bars(errors, _GREEN, "value")
    x = axis(f"Mean error ({scale.unit})", rangemode="tozero")
    y = axis("", autorange="reversed", showgrid=False)
    first, last = map(scale.amount, errors["value"].iloc[[1, -1]])
    takeaway = f"On average, one passage is {first} off, and a whole document {last}."
    return Chart(figure([points], x, y, 260), takeaway, errors.reset_index())


def _band(start: float, stop: float, tone: str, shade: float = _SHADE) -> Spec:
    band = {"type": "rect", "x0": start, "x1": stop, "yref": "paper", "y0": 0, "y1": 1}
    return band | {"fillcolor": faded(tone, shade), "line": {"width": 0}, "layer": "below"}
