"""Draw clouds with a dot for each text.

They are drawn in SVG. A page gets only a few WebGL contexts, and loses older charts to newer ones.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from engine.blending.tuning import NO_UNIT
from engine.evaluation.blending import residuals
from engine.evaluation.intervals import Floats, Interval
from engine.evaluation.sampling import sample_rows
from engine.evaluation.shrinkage import yearly_band
from engine.run import Run
from engine.scale import Scale
from engine.views.theme import NEUTRAL, faded
from engine.views.wording import number, percent, percent_range

from .base import Chart, Spec, axis, dots, figure, line

_WIDEST = 3
_ROWS_FOR_TYPICAL = 300
_MOST_DOTS = 3000


def predicted_against_true(
    rows: pd.DataFrame,
    predicted: Floats,
    drawn: Sequence[int],
    accuracy: Interval,
    colour: str,
    run: Run,
) -> Chart:
    """Draw guesses against the truth.

    The lines and the data are of all rows. Only the rows at the places `drawn` get a dot.
    """
    truth, scale = rows["target"].to_numpy(), run.scale
    limits, guess_limits = run.extent(["target"]), run.extent(["target", *run.daters])
    if np.ptp(guess_limits) > _WIDEST * np.ptp(limits):  # some model is on another scale
        guess_limits = min(limits[0], predicted.min()), max(limits[1], predicted.max())
    band = yearly_band(truth, predicted, scale.step)
    years, (low, median, high) = band.index.to_numpy(), band.to_numpy().T
    form = f"{scale.word('', ',')}.{scale.digits}{scale.word('~', '')}f"
    ticks = {"tickformat": scale.word("~f", ",~f")}
    traces = [
        _cloud(
            truth[drawn],
            predicted[drawn],
            colour,
            f"true %{{x:{form}}}<br>guessed %{{y:{form}}}",
        ),
        line(limits, limits, NEUTRAL, 2, "dash"),
        line(years, median, "white", 6),  # an edge that sets it off from the cloud
        line(years, median, colour, 3.5, name="median"),
        line(np.r_[years, years[::-1]], np.r_[low, high[::-1]], colour, 1, name="middle 80%")
        | {"fill": "toself", "fillcolor": faded(colour, 0.18)},
    ]
    takeaway = f"These {scale.items} cannot show that it orders pairs better than a coin."
    if accuracy.low > 0.5:
        takeaway = f"Pairs are in order {percent_range(accuracy)} of the time (95% interval)."
    if accuracy.low > 0.5 and len(truth) >= _ROWS_FOR_TYPICAL:
        takeaway = (
            f"A typical {scale.item} of {scale.roughly(years[0])} reads as "
            f"{scale.roughly(median[0])} "
            f"and one of {scale.roughly(years[-1])} as {scale.roughly(median[-1])}, and "
            f"{percent(accuracy.value)} of pairs are in order."
        )
    x = axis(f"True {scale.with_unit}", limits, showgrid=True, **ticks)
    y = axis(f"Guess ({_unit(scale)})", guess_limits, **ticks)
    return Chart(
        figure(traces, x, y, 380, showlegend=True),
        takeaway,
        pd.DataFrame({"id": rows["id"], "true": truth, "predicted": predicted}),
    )


def errors_against_errors(rows: pd.DataFrame, one: str, other: str, run: Run) -> Chart:
    truth, guesses = rows["target"].to_numpy(), rows[[one, other]]
    own, raw = residuals(truth, guesses), guesses.sub(truth, axis=0)
    drawn = sample_rows(own, _MOST_DOTS)  # the correlations and the CSV are of all rows
    reach = float(drawn.abs().to_numpy().max()) * 1.05
    form = f"+,.{run.scale.digits}f"
    hover = f"{run.label(one)} %{{x:{form}}}<br>{run.label(other)} %{{y:{form}}}"
    traces = [
        _cloud(drawn[one].to_numpy(), drawn[other].to_numpy(), NEUTRAL, hover),
        line((-reach, reach), (-reach, reach), NEUTRAL, 1.5, "dash", name="the same error"),
    ]
    x, y = (
        axis(f"{run.label(name)}: own error ({_unit(run.scale)})", (-reach, reach), zeroline=True)
        for name in (one, other)
    )
    both = [table.corr().fillna(0).to_numpy()[0, 1] for table in (raw, own)]
    takeaway = (
        f"The errors correlate at {number(both[0], 2)}, and at {number(both[1], 2)} without the "
        "shrinkage that both share: "
        "the further below 1, the more a blend can cancel."
    )
    data = pd.concat([rows["id"], raw.add_suffix("_error"), own.add_suffix("_own_error")], axis=1)
    return Chart(figure(traces, x, y, 380, showlegend=True), takeaway, data)


def _unit(scale: Scale) -> str:
    return scale.quantity if scale.unit == NO_UNIT else scale.unit


def _cloud(x: Floats, y: Floats, colour: str, hover: str) -> Spec:
    opacity = float(np.clip(16 / np.sqrt(len(x)), 0.15, 0.7))
    return dots(
        x.astype(np.float32),
        y.astype(np.float32),
        {"color": colour, "size": 4 if len(x) > 1000 else 6, "opacity": opacity},
        hover,
    )
