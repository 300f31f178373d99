"""Accuracy by gap: the measured points, the Φ curve, and what σ means."""

import math

import pandas as pd
import streamlit as st

from engine.daters import label
from engine.evaluation import phi
from engine.runs import BLEND, Run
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
    widest = float(math.ceil(score.by_gap["gap"].max()))
    fit, picture = st.columns(2, gap="large")
    with fit:
        step = smallest / 20
        start = min(max(step, round(loaders.scores(run)[BLEND].line.rmse / step) * step), widest)
        sigma = st.slider(f"σ, the noise in a guess ({unit})", step, widest, start, step, "%.1f")
        charts.show(gap.by_hand(name, score, sigma, run.scale), "fit-by-hand")
    with picture:
        step = smallest / 4
        start = min(3 * smallest, widest)
        delta = st.slider(
            f"Δ, the gap between two papers ({unit})", 0.0, widest, start, step, "%.1f"
        )
        charts.show(
            gap.overlap(min(score.sigma.value, 10 * widest), delta, widest, run.scale), "overlap"
        )


with frame.page(__file__) as run:
    scores, unit = loaders.scores(run), run.scale.unit
    st.title("The wider the gap, the easier the pair", anchor=False)
    st.markdown(
        "If each guess is off by Gaussian noise of spread σ, a pair Δ apart comes out right with "
        r"probability $\Phi(\Delta / \sqrt{2}\,\sigma)$. Points are measured on the test papers, "
        "with 95% intervals; each curve has only its σ fitted."
    )
    charts.show(gap.all_models(scores, run.scale), "accuracy-by-gap")
    by_hand(run)

    st.header("σ is not the RMSE", anchor=False)
    line, sigma, by_gap = scores[BLEND].line, scores[BLEND].sigma.value, scores[BLEND].by_gap
    if_rmse = phi.curve(by_gap["gap"], line.rmse) @ by_gap["pairs"] / by_gap["pairs"].sum()
    st.markdown(
        f"The blend's RMSE is {number(line.rmse)} {unit}. Were that σ, it would get "
        f"{percent(if_rmse)} of pairs right, and it gets {percent(scores[BLEND].accuracy.value)}. "
        f"The reason is shrinkage: a true gap of 10 {unit} moves its guess by only "
        f"{number(10 * line.slope)}, and that small signal has to beat a scatter of "
        f"{number(line.scatter)}. So σ is about **scatter ÷ slope** = {number(line.sigma)}; the "
        f"fit to the pairs gives {number(sigma)}. Stretching or shifting all guesses changes the "
        "RMSE, but neither σ nor a single answer."
    )
    table = {
        label(name): {
            "Pairs right": f"{percent(s.accuracy.value)} ({percent_range(s.accuracy)})",
            "Same category": percent(s.same_category_accuracy.value),
            f"RMSE ({unit})": number(s.line.rmse),
            f"Scatter ({unit})": number(s.line.scatter),
            "Slope": number(s.line.slope, 2),
            "Scatter ÷ slope": number(s.line.sigma),
            f"Fitted σ ({unit})": "{} ({}–{})".format(*map(number, s.sigma)),
        }
        for name, s in scores.items()
    }
    st.table(pd.DataFrame(table), border="horizontal")
