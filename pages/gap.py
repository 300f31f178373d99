"""Accuracy by gap: the measured points, the Φ curve, and what σ means."""

import math

import pandas as pd
import streamlit as st

from engine.daters import label
from engine.evaluation import phi
from engine.run import BLEND, Run
from ui import charts, frame, loaders
from ui.figures import gap
from ui.text import number, percent, percent_range


@st.fragment
def by_hand(run: Run) -> None:
    st.header("Try it by hand", anchor=False)
    name = st.segmented_control(
        "Model", run.models, default=BLEND, required=True, format_func=label
    )
    score, unit, smallest = loaders.scores(run)[name], run.scale.unit, run.scale.min_gap
    widest = math.ceil(2 * score.by_gap["gap"].max() / smallest) * smallest / 2
    form = f"%.{run.scale.digits}f"
    fit, picture = st.columns(2, gap="large")
    with fit:
        step = smallest / 20
        start = min(max(step, round(loaders.scores(run)[BLEND].line.rmse / step) * step), widest)
        sigma = st.slider(f"σ, the noise in a guess ({unit})", step, widest, start, step, form)
        charts.show(gap.by_hand(name, score, sigma, run.scale), "fit-by-hand")
    with picture:
        step = smallest / 4
        start = min(3 * smallest, widest)
        delta = st.slider(
            f"Δ, the gap between two {run.scale.items} ({unit})", 0.0, widest, start, step, form
        )
        charts.show(
            gap.overlap(min(score.sigma.value, 10 * widest), delta, widest, run.scale), "overlap"
        )


with frame.page(__file__) as run:
    scores, scale = loaders.scores(run), run.scale
    unit, wide = scale.unit, 5 * scale.min_gap
    st.title("The wider the gap, the easier the pair", anchor=False)
    st.markdown(
        "If each guess is off by Gaussian noise of spread σ, a pair Δ apart comes out right with "
        r"probability $\Phi(\Delta / \sqrt{2}\,\sigma)$. Points are measured on the "
        f"test {scale.items}, with 95% intervals; each curve has only its σ fitted."
    )
    charts.show(gap.all_models(scores, run.scale), "accuracy-by-gap")
    by_hand(run)

    st.header("σ is not the RMSE", anchor=False)
    line, sigma, by_gap = scores[BLEND].line, scores[BLEND].sigma.value, scores[BLEND].by_gap
    if_rmse = phi.curve(by_gap["gap"], line.rmse) @ by_gap["pairs"] / by_gap["pairs"].sum()
    st.markdown(
        f"The blend's RMSE is {scale.number(line.rmse)} {unit}. Were that σ, it would get "
        f"{percent(if_rmse)} of pairs right, and it gets {percent(scores[BLEND].accuracy.value)}. "
        f"The reason is shrinkage: a true gap of {wide:g} {unit} moves its guess by only "
        f"{scale.number(wide * line.slope)}, and that small signal has to beat a scatter of "
        f"{scale.number(line.scatter)}. So σ is about **scatter ÷ slope** = "
        f"{scale.number(line.sigma)}; the fit to the pairs gives {scale.number(sigma)}. "
        "Stretching or shifting all guesses changes the RMSE, but neither σ nor a single answer."
    )
    table = {
        label(name): {
            "Pairs right": f"{percent(s.accuracy.value)} ({percent_range(s.accuracy)})",
            "Same category": percent(s.same_category_accuracy.value),
            f"RMSE ({unit})": scale.number(s.line.rmse),
            f"Scatter ({unit})": scale.number(s.line.scatter),
            "Slope": number(s.line.slope, 2),
            "Scatter ÷ slope": scale.number(s.line.sigma),
            f"Fitted σ ({unit})": "{} ({}–{})".format(*map(scale.number, s.sigma)),
        }
        for name, s in scores.items()
    }
    known = pd.DataFrame(table).loc[lambda rows: (rows != "n/a").any(axis=1)]
    st.table(known, border="horizontal")
