"""This page shows accuracy by gap: the measured points, the Φ curve, and what σ means."""

import math
from contextlib import suppress

import pandas as pd
import streamlit as st

from engine.evaluation import phi
from engine.evaluation.scores import Scores
from engine.run import Run
from engine.scale import Scale
from engine.views.figures import gap
from engine.views.figures.ordering import bells
from engine.views.markdown import Lacking
from engine.views.markdown.findings import has_sigma, rises
from engine.views.wording import number, percent, percent_range
from ui import charts, explaining, frame, loaders

UNKNOWN = "–"


def by_gap(run: Run, scores: dict[str, Scores]) -> None:
    figure = gap.of_models(scores, explaining.findings(run).voice)
    explaining.show(figure, run, "accuracy-by-gap")
    table = pd.concat(
        score.by_gap.assign(fitted=phi.curve(score.by_gap["gap"], score.sigma.value), model=name)
        for name, score in scores.items()
    )
    charts.takeaway(figure.words["alt"], table, "accuracy-by-gap")


@st.fragment
def by_hand(run: Run, models: list[str], leader: str) -> None:
    st.header("Try it by hand", anchor=False)
    st.markdown(
        "Each bell shows where one guess may fall. The order holds when the second guess minus "
        "the first is above zero. That difference carries the noise of both, and the squares of "
        "unrelated errors add up, so its bell is √2 times as wide. **Φ** is the share of a bell "
        "that lies on one side of a point: here, the shaded part.",
        width=760,
    )
    name = st.segmented_control(
        "Model", models, default=leader, required=True, format_func=run.label
    )
    with suppress(Lacking):
        explaining.show(bells(explaining.findings(run), name), run, "bells")


def sigma_is_not_rmse(run: Run, leader: str) -> None:
    score, scale = loaders.score(run, leader), run.scale
    line, by_gap, wide = score.line, score.by_gap, min(5 * scale.min_gap, score.by_gap["gap"].max())
    if_rmse = phi.curve(by_gap["gap"], line.rmse) @ by_gap["pairs"] / by_gap["pairs"].sum()
    st.markdown(
        f"{run.label(leader)} has an RMSE of {scale.amount(line.rmse)}. If that were its σ, "
        f"it would get {percent(if_rmse)} of pairs right. "
        f"In fact it gets {percent(score.accuracy.value)}. "
        f"A true gap of {scale.amount(wide)} moves its guess by "
        f"{scale.number(wide * line.slope)}, and that signal has to beat a scatter of "
        f"{scale.number(line.scatter)}. So σ is about **scatter ÷ slope** = "
        f"{scale.number(line.sigma)}; the fit to the pairs gives "
        f"{scale.number(score.sigma.value)}."
    )


def figures(score: Scores, scale: Scale) -> dict[str, str]:
    same, is_fitted = score.same_category_accuracy.value, has_sigma(score)
    return {
        "Pairs right": f"{percent(score.accuracy.value)} ({percent_range(score.accuracy)})",
        "Same category": percent(same) if math.isfinite(same) else UNKNOWN,
        f"RMSE ({scale.unit})": scale.number(score.line.rmse),
        f"Scatter ({scale.unit})": scale.number(score.line.scatter),
        "Slope": number(score.line.slope, 2),
        "Scatter ÷ slope": scale.number(score.line.sigma) if is_fitted else UNKNOWN,
        f"Fitted σ ({scale.unit})": (
            "{} ({}–{})".format(*map(scale.number, score.sigma)) if is_fitted else UNKNOWN
        ),
    }


with frame.page(__file__) as run:
    is_rising = rises(loaders.score(run, run.leader))
    explaining.opening(
        "The wider the gap, the easier the pair" if is_rising else "Accuracy by gap",
        "Every guess is a little off, by a typical amount that we call **σ**. That noise "
        f"easily swaps two {run.scale.items} that lie close together, and less easily two that "
        f"lie far apart. The dots are measured on test {run.scale.items}, with 95% intervals. "
        "Each curve is what one σ predicts.",
        "order",
    )
    models = charts.chosen_models(run, loaders.foremost(run))
    leader = run.leader if run.leader in models else models[-1]
    scores = {name: loaders.score(run, name) for name in models}
    by_gap(run, scores)
    by_hand(run, models, leader)

    st.header("σ is not the RMSE", anchor=False)
    st.markdown(
        "The **RMSE** is the typical distance from a guess to the truth. The **slope** is how far "
        "a guess moves when the truth moves by one, and the **scatter** is the noise around that."
    )
    if has_sigma(scores[leader]):
        sigma_is_not_rmse(run, leader)
    st.markdown("Stretching or shifting all guesses changes the RMSE, but neither σ nor an answer.")
    table = pd.DataFrame({run.label(name): figures(s, run.scale) for name, s in scores.items()})
    st.table(table[(table != UNKNOWN).any(axis=1)], border="horizontal")
    explaining.onward("confidence", "How sure is one guess?")
