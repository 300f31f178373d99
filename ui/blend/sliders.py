"""A blend's sliders, kept in the URL.

A link names every weight, so that it means the same blend when a later run starts elsewhere.
"""

import re

import streamlit as st

from engine.daters import PUBLISHED
from engine.run import Run

from ..theme import SIDES


def key(side: str, dater: str) -> str:
    return f"{side.lower()}_{dater}"


def show(run: Run, daters: list[str], side: str) -> dict[str, int]:
    state, start = st.session_state, _start(run, daters, side)
    linked = _linked(daters, side)
    if linked and linked != state.get(f"link-{side}"):
        # Runs began with the published daters alone, so a link that names them all is whole.
        rest = dict.fromkeys(daters, 0) if linked.keys() >= set(PUBLISHED) else start
        state[f"link-{side}"] = linked
        state.update({key(side, dater): weight for dater, weight in (rest | linked).items()})
    weights = {}
    for dater in daters:
        state.setdefault(key(side, dater), start[dater])
        label = f"{run.label(dater)} weight"
        weights[dater] = st.slider(
            label,
            0,
            100,
            key=key(side, dater),
            on_change=_ignore_link,
            args=(daters,),
            persist_state="session",
        )
    return weights


def keep_in_link(run: Run, daters: list[str], side: str) -> None:
    """After the sliders. A blend that has never left its start stays out of the URL."""
    weights = {dater: st.session_state[key(side, dater)] for dater in daters}
    if weights != (_linked(daters, side) or _start(run, daters, side)):
        st.query_params.update({key(side, dater): str(w) for dater, w in weights.items()})
    st.session_state[f"link-{side}"] = _linked(daters, side)


def _ignore_link(daters: list[str]) -> None:
    """A quick move arrives with the URL from before the last one, which must not undo it."""
    st.session_state.update({f"link-{side}": _linked(daters, side) for side in SIDES})


def _start(run: Run, daters: list[str], side: str) -> dict[str, int]:
    """A starts as the run's own blend, B as the first dater alone."""
    shares = run.weights if side == "A" else {run.daters[0]: 1}
    return {dater: round(100 * shares.get(dater, 0)) for dater in daters}


def _linked(daters: list[str], side: str) -> dict[str, int]:
    values = {dater: st.query_params.get(key(side, dater), "") for dater in daters}
    return {d: int(value) for d, value in values.items() if re.fullmatch(r"100|\d\d?", value)}
