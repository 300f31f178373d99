"""Clouds of papers."""

import numpy as np
import pandas as pd

from engine.evaluation.blending import residuals
from engine.evaluation.intervals import Floats
from engine.evaluation.shrinkage import yearly_band
from engine.run import Run

from ..text import number, percent
from ..theme import NEUTRAL, darkened, faded
from .base import Chart, Spec, axis, dots, figure, line


def predicted_against_true(
    papers: pd.DataFrame,
    predicted: Floats,
    accuracy: float,
    colour: str,
    run: Run,
) -> Chart:
    """The papers are the first trace, in the table's order."""
    truth, scale = papers["target"].to_numpy(), run.scale
    limits, guess_limits = run.extent(["target"]), run.extent(["target", *run.daters])
    band, strong = yearly_band(truth, predicted, scale.step), darkened(colour)
    years, (low, median, high) = band.index.to_numpy(), band.to_numpy().T
    over = {"type": "scattergl"}  # an SVG trace lies under the WebGL cloud
    traces = [
        _cloud(
            truth,
            predicted,
            colour,
            f"true %{{x:.{scale.digits}f}}<br>guessed %{{y:.{scale.digits}f}}",
        ),
        line(limits, limits, NEUTRAL, 2, "dash", **over),
        line(years, median, strong, 4, name="median", **over),
        line(np.r_[years, years[::-1]], np.r_[low, high[::-1]], strong, 1, name="middle 80%")
        | {"fill": "toself", "fillcolor": faded(colour, 0.18)},
    ]
    takeaway = (
        f"A typical {scale.item} of {scale.roughly(years[0])} reads as {scale.roughly(median[0])} "
        f"and one of {scale.roughly(years[-1])} as {scale.roughly(median[-1])}, yet "
        f"{percent(accuracy)} of pairs are in order."
    )
    x = axis(f"True {scale.quantity} ({scale.unit})", limits, showgrid=True)
    y = axis(f"Guess ({scale.unit})", guess_limits)
    return Chart(
        figure(traces, x, y, 380, showlegend=True),
        takeaway,
        pd.DataFrame({"id": papers["id"], "true": truth, "predicted": predicted}),
    )


def errors_against_errors(papers: pd.DataFrame, one: str, other: str, run: Run) -> Chart:
    truth, guesses = papers["target"].to_numpy(), papers[[one, other]]
    own, raw = residuals(truth, guesses), guesses.sub(truth, axis=0)
    reach = float(own.abs().to_numpy().max()) * 1.05
    form = f"+.{run.scale.digits}f"
    hover = f"{run.label(one)} %{{x:{form}}}<br>{run.label(other)} %{{y:{form}}}"
    traces = [
        _cloud(own[one].to_numpy(), own[other].to_numpy(), NEUTRAL, hover),
        line((-reach, reach), (-reach, reach), NEUTRAL, 1.5, "dash", name="the same error"),
    ]
    x, y = (
        axis(f"{run.label(name)}: own error ({run.scale.unit})", (-reach, reach), zeroline=True)
        for name in (one, other)
    )
    takeaway = (
        f"The errors correlate at {number(raw[one].corr(raw[other]), 2)}, and at "
        f"{number(own[one].corr(own[other]), 2)} without the shrinkage that both share: "
        "the further below 1, the more a blend can cancel."
    )
    data = pd.concat([papers["id"], raw.add_suffix("_error"), own.add_suffix("_own_error")], axis=1)
    return Chart(figure(traces, x, y, 380, showlegend=True), takeaway, data)


def _cloud(x: Floats, y: Floats, colour: str, hover: str) -> Spec:
    opacity = float(np.clip(16 / np.sqrt(len(x)), 0.15, 0.7))
    return dots(
        x.astype(np.float32),
        y.astype(np.float32),
        {"color": colour, "size": 4 if len(x) > 1000 else 6, "opacity": opacity},
        hover,
        type="scattergl",
        selected={"marker": {"opacity": 1, "size": 12}},
        unselected={"marker": {"opacity": opacity}},
    )
