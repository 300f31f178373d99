"""Each blend's shares, in per cent: kept in the session, and in the URL.

A link names every weight, so that it means the same blend when a later run starts elsewhere.
"""

import re

import streamlit as st

from engine.evaluation.blending import FINEST, Weights, percentages
from engine.evaluation.metrics import PAIRS
from engine.views.theme import SIDES

from . import trials
from .trials import Bench

Shares = dict[str, float]


def current(bench: Bench, side: str, is_on_screen: bool) -> Shares:
    """A link that has changed, as with the browser's Back, or whose run has come, sets them."""
    state, link = st.session_state, _link(side)
    has_changed = link != state.get(f"link-{side}", {}) and (link or is_on_screen)
    is_of_this_run = link.keys() == {_key(side, name) for name in bench.models}
    if has_changed or (is_of_this_run and side not in _kept(bench)):
        linked = _linked(bench, side)
        if linked and not any(linked.values()):
            st.warning(f"All weights are zero in the link's blend {side}, so it starts afresh.")
        _kept(bench)[side] = linked
    kept = {name: _kept(bench).get(side, {}).get(name, 0) for name in bench.models}
    return _in_percent(kept) if any(kept.values()) else _start(bench, side)


def choose(bench: Bench, side: str, weights: Weights) -> None:
    """For a callback. A quick move comes with the URL from before the last, which is stale."""
    _kept(bench)[side] = _in_percent(weights)
    st.session_state.update({f"link-{each}": _link(each) for each in SIDES})


def keep_in_link(bench: Bench, blends: dict[str, Shares]) -> None:
    """In one write. A blend that has never left its start stays out of the URL."""
    link: dict[str, str] = {}
    for side, shares in blends.items():
        linked = _linked(bench, side)
        if shares != (_in_percent(linked) if any(linked.values()) else _start(bench, side)):
            link |= {_key(side, name): f"{share:g}" for name, share in shares.items()}
            for of_another_run in _link(side).keys() - link.keys():
                del st.query_params[of_another_run]
    if bench.metric != st.query_params.get("metric", PAIRS):
        link["metric"] = bench.metric
    if link:
        st.query_params.update(link)
    st.session_state.update({f"link-{side}": _link(side) for side in SIDES})


def missing(bench: Bench) -> list[str]:
    """The link's models that no run of this session has had, as after a reload ends an upload."""
    seen = st.session_state.setdefault("models-seen", set())
    seen.update(bench.models, bench.run.baselines)
    named = [key.removeprefix(_key(side, "")) for side in SIDES for key in _link(side)]
    return [name for name in dict.fromkeys(named) if name not in seen]


def _kept(bench: Bench) -> dict[str, Shares]:
    return st.session_state.setdefault(f"shares-{bench.run.identity}", {})


def _start(bench: Bench, side: str) -> Shares:
    """A is the run's own blend, and B the model that is best alone on `tune`."""
    weights = bench.in_use if side == "A" else {trials.best_single(bench.run, bench.metric): 1}
    return _in_percent({name: weights.get(name, 0) for name in bench.models})


def _in_percent(weights: Weights) -> Shares:
    return {name: 100 * parts / FINEST for name, parts in percentages(weights, FINEST).items()}


def _key(side: str, model: str) -> str:
    return f"{side.lower()}_{model}"


def _link(side: str) -> dict[str, str]:
    return {
        name: value for name, value in st.query_params.items() if name.startswith(_key(side, ""))
    }


def _linked(bench: Bench, side: str) -> Shares:
    values = {name: st.query_params.get(_key(side, name), "") for name in bench.models}
    named = {name: float(v) for name, v in values.items() if re.fullmatch(r"100|\d\d?(\.\d+)?", v)}
    return {name: named.get(name, 0) for name in bench.models} if named else {}
