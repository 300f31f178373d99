"""Each blend's shares and locks: kept in the session, and the shares in the URL too.

A link names every weight, so that it means the same blend when a later run starts elsewhere.
"""

from collections.abc import Collection

import streamlit as st

from engine.evaluation.blending import Weights
from engine.views.theme import SIDES
from engine.views.workbench import links
from engine.views.workbench.bench import Bench, Shares

from ..text import plain


def current(bench: Bench, side: str, is_on_screen: bool) -> Shares:
    """A link that has changed, as with the browser's Back, or whose run has come, sets them."""
    link = links.of_side(side, st.query_params)
    has_changed = link != st.session_state.get(f"link-{side}", {}) and (link or is_on_screen)
    if has_changed or (link.keys() == set(bench.models) and side not in _kept(bench)):
        _kept(bench)[side], fault = links.read(side, st.query_params, bench.models)
        if fault:
            st.warning(plain(fault))
    kept = _kept(bench).get(side, {})
    return bench.shares(kept) if any(map(kept.get, bench.models)) else _start(bench, side)


def choose(bench: Bench, side: str, weights: Weights, locks: Collection[str] = ()) -> None:
    """For a callback. A quick move comes with the URL from before the last, which is stale."""
    _kept(bench)[side] = shares = bench.shares(weights)
    _kept(bench)[f"locked-{side}"] = {name: shares[name] for name in locks}
    _note_link()


def locked(bench: Bench, side: str) -> Shares:
    """A lock ends if its share is set otherwise, as by a link."""
    shares, locks = (_kept(bench).get(key, {}) for key in (side, f"locked-{side}"))
    return {n: share for n, share in locks.items() if shares.get(n) == share and n in bench.models}


def keep_in_link(bench: Bench, blends: dict[str, Shares], link: dict[str, str]) -> None:
    """In one write, with `link`. A blend that has never left its start stays out of the URL."""
    for side, shares in blends.items():
        if shares != (links.read(side, st.query_params, bench.models)[0] or _start(bench, side)):
            link |= {links.key(side, name): f"{share:g}" for name, share in shares.items()}
            for of_another_run in links.of_side(side, st.query_params).keys() - shares.keys():
                del st.query_params[links.key(side, of_another_run)]
    if link:
        st.query_params.update(link)
    _note_link()


def missing(bench: Bench) -> list[str]:
    """The link's models that no run of this session has had, as after a reload ends an upload."""
    seen = st.session_state.setdefault("models-seen", set())
    seen.update(bench.models, bench.run.baselines)
    named = [name for side in SIDES for name in links.of_side(side, st.query_params)]
    return [name for name in dict.fromkeys(named) if name not in seen]


def _kept(bench: Bench) -> dict[str, Shares]:
    return st.session_state.setdefault(f"shares-{bench.run.identity}", {})


def _start(bench: Bench, side: str) -> Shares:
    return bench.start(side, st.session_state["weights-in-use"])


def _note_link() -> None:
    st.session_state.update(
        {f"link-{side}": links.of_side(side, st.query_params) for side in SIDES}
    )
