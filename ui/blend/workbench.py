"""Two blends side by side, and the verdict between them."""

import streamlit as st

from engine.evaluation import blending
from engine.evaluation.metrics import METRICS, PAIRS
from engine.views.figures.weights import gain_in_words, gain_unit, in_words
from engine.views.theme import SIDES
from engine.views.wording import percent

from .. import frame
from ..text import plain
from . import keeping, live, mixes, shares, trials
from .shares import Shares
from .trials import Bench

_PRESETS = {
    "best": ("Best on tune", "The weights that score best on tune, by the chosen metric."),
    "stacked": ("Stacked", "Weights from a ridge regression on guesses that no model trained on."),
}


@st.fragment
def show(bench: Bench) -> None:
    blends = {
        side: shares.current(bench, side, live.key(bench, side) in st.session_state)
        for side in SIDES
    }
    shares.keep_in_link(bench, blends)
    if missing := shares.missing(bench):
        st.warning(
            f"**The link names models that this run lacks:** {plain(', '.join(missing)[:200])}. "
            "What follows is not about them. An upload ends with a reload: press **Your own "
            "predictions** and upload it again, and the link's weights and metric come back."
        )
    else:
        frame.say_what_is_lost()
    with st.container(key="first-screen"):
        for side, column in zip(SIDES, st.columns(2), strict=True):
            with column, st.container(border=True, key=f"panel-{side}"):
                live.show(bench, side, blends)
                _on_test(bench, blends[side])
                _actions(bench, side, blends[side])
        with st.container(key="blend-verdict"):
            _verdict(bench, blends)
    items = bench.run.scale.items
    sample = (
        f" The charts, and the score during a drag, use a sample of {trials.LIVE_ROWS:,} of them."
    )
    st.caption(
        f"A blend is a weighted mean of the guesses. Choose weights by the **tune** {items}."
        f"{sample * bench.is_sampled} The **test** {items} only judge: weights picked for their "
        "test figure would flatter it. Dashed in the gap's chart is the other blend."
    )
    mixes.show(bench, blends)
    keeping.show(bench, blends)


def _on_test(bench: Bench, own: Shares) -> None:
    on_test = trials.trial(bench.run, bench.metric, own)[1]
    value, low, high = (in_words(end, bench.metric, bench.run.scale) for end in on_test)
    st.caption(f"On test: **{value}** (95% interval {low} to {high})")


def _actions(bench: Bench, side: str, own: Shares) -> None:
    run = bench.run
    weights = {name: own[name] for name in run.daters}
    why_not = None
    if any(own[name] for name in own.keys() - weights.keys()):
        why_not = "The other pages need the run's own models, and a baseline is none of them."
    with st.container(horizontal=True, key=f"actions-{side}"):
        for preset, (title, tip) in _PRESETS.items():
            st.button(title, f"{preset}-{side}", tip, on_click=_preset, args=(bench, side, preset))
        if run.has_texts and st.button(
            "Play against it", f"play-{side}", why_not, disabled=bool(why_not)
        ):
            link = {"blend": blending.format_weights({n: w for n, w in weights.items() if w})}
            st.switch_page("pages/quiz.py", query_params=link)
        tip = (
            why_not or "The quiz, the daily game, the talk and all other pages take these weights."
        )
        if st.button("Use this blend", f"use-{side}", tip, disabled=bool(why_not)):
            for each in SIDES:  # or else A would start anew from the weights in use
                shares.choose(bench, each, shares.current(bench, each, False))
            frame.use_blend(run, weights)
            st.rerun()


def _preset(bench: Bench, side: str, preset: str) -> None:
    if preset == "best":
        weights = trials.best_weights(bench.run, bench.metric, bench.models)
    else:
        weights = trials.stacked_weights(bench.run, bench.models)
    shares.choose(bench, side, weights)


def _verdict(bench: Bench, blends: dict[str, Shares]) -> None:
    if blends["A"] == blends["B"]:
        st.info("**A and B are the same blend.** Move a slider, and test will judge between them.")
        return
    found = trials.comparison(bench.run, bench.metric, blends["A"], blends["B"])
    first, second = SIDES if found.on_tune >= 0 else SIDES[::-1]
    found = trials.comparison(bench.run, bench.metric, blends[first], blends[second])
    metric, scale = bench.metric, bench.run.scale
    on_tune, on_test, low, high = (
        gain_in_words(each, metric, scale) for each in (found.on_tune, *found.on_test)
    )
    unit = gain_unit(metric, scale) + ("" if metric == PAIRS else f" of {METRICS[metric]}")
    interval = f"95% paired interval {low} to {high}"
    if "∞" in interval:
        interval = "too few groups for an interval"
    detail = f"{first} is ahead by {on_tune} {unit} on tune, and by {on_test} on test ({interval})"
    if found.survives is not None:
        survives = f"{percent(found.survives, 0)} of the gain survives"
        survives = "all of the gain survives" if found.survives > 0.995 else survives
        ahead, behind = ([n for n, part in blends[s].items() if part] for s in (first, second))
        lesson = ""
        if len(ahead) > 1 and len(behind) == 1:
            lesson = f" The mix beats {plain(bench.run.label(behind[0]))} alone."
        st.success(f"**The difference is real: {first} is better.**{lesson} {detail}: {survives}.")
    elif found.winner:
        better = first if found.winner > 0 else second
        st.warning(f"**On test, {better} is better.** {detail}: tune did not show it.")
    else:
        st.info(f"**The difference is within noise.** {detail}.")
