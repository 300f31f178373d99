"""The entry script sets this up for every page: the tab's title, and the choice of run."""

from contextlib import suppress
from typing import Any

import streamlit as st

from engine import sources
from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.folders import find_runs
from engine.scale import Scale
from engine.views import modules

from . import desk, loaders
from .text import plain

RUN = "run"
"""This parameter names the run on show."""
_ICON = (modules.WEB / "icon.svg").read_text("utf-8")
_SWITCH, _LAST_ASKED, _IS_SETTLED = "switch", "run-last-asked", "run-is-settled"
_ROOM_IN_THE_BAR = 16  # letters, on a phone


def scale() -> Scale:
    """Give the scale of the run on show. If there is no run, the page will say so."""
    try:
        return chosen_run().scale
    except WhichNewerError:
        return Scale()


def configure() -> None:
    """Set up every page from the entry script, whose widgets outlive a change of page."""
    st.session_state["routed"] = True
    with suppress(WhichNewerError):  # the page will say that there is no run
        names = list(loaders.runs())
        _follow_the_address(names)
        if len(names) > 1:
            _switch(names)
    st.set_page_config(scale().question, _ICON, layout="wide")
    st.logo(_ICON, size="large")


def chosen_run() -> Run:
    return loaders.run(parameters().get(RUN))


def parameters() -> dict[str, str]:
    """Give what an address needs in order to show this run: its name, where there are several."""
    first, *others = loaders.runs()
    name = st.session_state.get(RUN)
    return {RUN: name if name in others else first} if others else {}


def settle(wants_texts: bool) -> str | None:
    """Move a visitor who has chosen no run to one that holds its texts, but only once.

    Returns what the switch calls that run. It is shown from the next rerun on.
    """
    was_settled, st.session_state[_IS_SETTLED] = st.session_state.get(_IS_SETTLED), True
    for name in list(find_runs())[1:] if wants_texts and not was_settled else []:
        if (run := loaders.run(name)).has_texts and not run.source.is_remote:
            st.session_state.update({RUN: name, _LAST_ASKED: st.query_params.get(RUN)})
            return _title(name)
    return None


def choose(name: str | None) -> None:
    """Show this run from the next rerun on. None stands for the first."""
    st.session_state.update({RUN: name, _LAST_ASKED: name, _IS_SETTLED: True})
    if name:
        st.query_params[RUN] = name
    else:
        st.query_params.pop(RUN, None)


def _title(name: str) -> str:
    if game := desk.games().get(name):
        return game.title
    return (name in sources.REGISTRY and sources.REGISTRY[name].title) or name


def _follow_the_address(names: list[str]) -> None:
    """Take the run from the address when that changes, as by Back.

    A change of page empties the address, and the run stays.
    """
    state, asked = st.session_state, st.query_params.get(RUN)
    state.setdefault(_IS_SETTLED, bool(asked))
    if asked and asked not in names:
        st.warning(plain(f"There is no run “{asked}” here. Choose from: {', '.join(names)}."))
    elif asked and asked != state.get(_LAST_ASKED):
        state[RUN] = asked
    state[_LAST_ASKED] = asked


def _switch(names: list[str]) -> None:
    state = st.session_state
    titles: dict[str, str] = {}
    for name in names:
        titles[name] = f"{title} ({name})" if (title := _title(name)) in titles.values() else title
    state[_SWITCH] = parameters()[RUN]
    shown: dict[str, Any] = {
        "format_func": titles.get,
        "key": _SWITCH,
        "on_change": lambda: choose(state[_SWITCH]),
        "label_visibility": "collapsed",
    }
    if len("".join(titles.values())) <= _ROOM_IN_THE_BAR:
        st.segmented_control("Texts", names, required=True, **shown)
    else:
        st.selectbox("Texts", names, width=200, **shown)
