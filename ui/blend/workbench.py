"""Two blends side by side, and the verdict between them."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from engine.evaluation import blending
from engine.run import Run
from engine.views.theme import SIDES
from engine.views.workbench import verdicts
from engine.views.workbench.bench import Bench, Shares

from .. import frame
from ..text import plain
from . import keeping, live, metric, mixes, shares

STYLE = Path(__file__).with_name("page.css")


def bench_of(run: Run, models: list[str], chosen: str, ranks: bool | None) -> Bench:
    """Of the run as stored, so that a visitor's own blend costs no fresh search."""
    st.session_state["weights-in-use"] = run.weights
    return _bench(run.stored, models, chosen, ranks)


@st.cache_resource(hash_funcs={Run: lambda run: run.identity}, max_entries=12, show_spinner=False)
def _bench(run: Run, models: list[str], chosen: str, ranks: bool | None) -> Bench:
    return Bench(run, models, chosen, ranks)


@st.fragment
def show(bench: Bench) -> None:
    blends = {
        side: shares.current(bench, side, live.key(bench, side) in st.session_state)
        for side in SIDES
    }
    shares.keep_in_link(
        bench, blends, {} if bench.metric == metric.linked() else {"metric": bench.metric}
    )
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
                st.caption("{}: **{}** ({})".format(*verdicts.judged(bench, blends[side])))
                _actions(bench, side, blends[side])
        with st.container(key="blend-verdict"):
            tone, claim, detail = verdicts.verdict(bench, blends, plain)
            getattr(st, tone)(f"**{claim}** {detail}")
    st.caption(verdicts.method(bench))
    mixes.show(bench, blends)
    keeping.show(bench, blends)


def _actions(bench: Bench, side: str, own: Shares) -> None:
    run = bench.run
    weights = {name: own[name] for name in run.daters}
    why_not = None
    if any(own[name] for name in own.keys() - weights.keys()):
        why_not = "The other pages need the run's own models, and a baseline is none of them."
    elif bench.trial.mix != "mean":
        why_not = (
            f"The other pages take a plain mean of the guesses, and this blends {bench.trial.mix}."
        )
    with st.container(horizontal=True, key=f"actions-{side}"):
        for key, title, tip, weights_around in (
            ("best", f"Best on {bench.fitted}", "The weights that score best.", bench.best),
            ("stacked", "Stacked", "Weights from a ridge regression.", bench.stacked),
        ):
            st.button(
                title, f"{key}-{side}", tip, on_click=_preset, args=(bench, side, weights_around)
            )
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
                shares.choose(
                    bench, each, shares.current(bench, each, False), shares.locked(bench, each)
                )
            frame.use_blend(run, weights)
            st.rerun()


def _preset(bench: Bench, side: str, weights_around: Callable[[Shares], Shares]) -> None:
    locked = shares.locked(bench, side)
    shares.choose(bench, side, weights_around(locked), locked)
