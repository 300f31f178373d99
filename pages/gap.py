"""Accuracy by gap: the measured points, the Φ curve, and what σ means."""

import math

import pandas as pd
import streamlit as st

from engine.evaluation import phi
from engine.evaluation.scores import Scores
from engine.run import Run
from engine.scale import Scale
from engine.views.figures import gap
from engine.views.wording import number, percent, percent_range
from ui import charts, frame, loaders

UNKNOWN = "–"


@st.fragment
def by_hand(run: Run, models: list[str], leader: str) -> None:
    st.header("Try it by hand", anchor=False)
    name = st.segmented_control(
        "Model", models, default=leader, required=True, format_func=run.label
    )
    score, unit, smallest = loaders.score(run, name), run.scale.unit, run.scale.min_gap
    widest = math.ceil(2 * score.by_gap["gap"].max() / smallest) * smallest / 2
    form = f"%,.{run.scale.digits}f"
    fit, picture = st.columns(2, gap="large")
    with fit:
        step = smallest / 20
        start = min(max(step, round(loaders.score(run, leader).line.rmse / step) * step), widest)
        sigma = st.slider(f"σ, the noise in a guess ({unit})", step, widest, start, step, form)
        charts.show(gap.by_hand(name, score, sigma, run), "fit-by-hand")
    with picture:
        step = smallest / 4
        start = min(3 * smallest, widest)
        delta = st.slider(
            f"Δ, the gap between two {run.scale.items} ({unit})", 0.0, widest, start, step, form
        )
        charts.show(gap.overlap(sigma, delta, widest, run.scale), "overlap")


def sigma_is_not_rmse(run: Run, leader: str) -> None:
    score, scale = loaders.score(run, leader), run.scale
    line, by_gap, wide = score.line, score.by_gap, min(5 * scale.min_gap, score.by_gap["gap"].max())
    if_rmse = phi.curve(by_gap["gap"], line.rmse) @ by_gap["pairs"] / by_gap["pairs"].sum()
    st.markdown(
        f"{run.label(leader)} has an RMSE of {scale.amount(line.rmse)}. Were that σ, it would get "
        f"{percent(if_rmse)} of pairs right, and it gets {percent(score.accuracy.value)}. "
        f"A true gap of {scale.amount(wide)} moves its guess by "
        f"{scale.number(wide * line.slope)}, and that signal has to beat a scatter of "
        f"{scale.number(line.scatter)}. So σ is about **scatter ÷ slope** = "
        f"{scale.number(line.sigma)}; the fit to the pairs gives "
        f"{scale.number(score.sigma.value)}."
    )


def figures(score: Scores, scale: Scale) -> dict[str, str]:
    same, has_sigma = score.same_category_accuracy.value, gap.has_sigma(score)
    return {
        "Pairs right": f"{percent(score.accuracy.value)} ({percent_range(score.accuracy)})",
        "Same category": percent(same) if math.isfinite(same) else UNKNOWN,
        f"RMSE ({scale.unit})": scale.number(score.line.rmse),
        f"Scatter ({scale.unit})": scale.number(score.line.scatter),
        "Slope": number(score.line.slope, 2),
        "Scatter ÷ slope": scale.number(score.line.sigma) if has_sigma else UNKNOWN,
        f"Fitted σ ({scale.unit})": (
            "{} ({}–{})".format(*map(scale.number, score.sigma)) if has_sigma else UNKNOWN
        ),
    }


with frame.page(__file__) as run:
    rises = gap.rises(loaders.score(run, run.leader))
    st.title("The wider the gap, the easier the pair" if rises else "Accuracy by gap", anchor=False)
    st.markdown(
        "If each guess is off by Gaussian noise of spread σ, a pair Δ apart comes out right with "
        r"probability $\Phi(\Delta / \sqrt{2}\,\sigma)$. Points are measured on the "
        f"test {run.scale.items}, with 95% intervals; each curve has only its σ fitted."
    )
    models = charts.chosen_models(run, loaders.foremost(run))
    leader = run.leader if run.leader in models else models[-1]
    scores = {name: loaders.score(run, name) for name in models}
    charts.show(gap.all_models(scores, run), "accuracy-by-gap")
    by_hand(run, models, leader)

    st.header("σ is not the RMSE", anchor=False)
    if gap.has_sigma(scores[leader]):
        sigma_is_not_rmse(run, leader)
    st.markdown("Stretching or shifting all guesses changes the RMSE, but neither σ nor an answer.")
    table = pd.DataFrame({run.label(name): figures(s, run.scale) for name, s in scores.items()})
    st.table(table[(table != UNKNOWN).any(axis=1)], border="horizontal")
