"""What the entry script sets up for every page: the tab's title, and the choice of run."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from engine import sources
from engine.errors import WhichNewerError
from engine.run import Run
from engine.run.folders import find_runs
from engine.scale import Scale

from . import loaders
from .text import plain

RUN = "run"
"""The parameter that names the run on show. Its widget keeps it from page to page."""
_ICON = (Path(__file__).parent / "icon.svg").read_text("utf-8")
_SCRIPT = (Path(__file__).parent / "page.js").read_text("utf-8")
_SWITCH, _NEXT = "switch", "run-next"
_ROOM_IN_THE_BAR = 16  # letters, on a phone


def scale() -> Scale:
    """That of the run on show. If there is none, the page will say so."""
    try:
        return chosen_run().scale
    except WhichNewerError:
        return Scale()


def configure() -> None:
    """For the entry script, whose widgets outlive a change of page."""
    st.session_state["routed"] = True
    st.html(f'<i class="unseen"></i><script>{_SCRIPT}</script>', unsafe_allow_javascript=True)
    with suppress(WhichNewerError):  # the page will say that there is no run
        _switch()
    st.set_page_config(scale().question, _ICON, layout="wide")
    st.logo(_ICON, size="large")


def chosen_run() -> Run:
    return loaders.run(parameters().get(RUN))


def parameters() -> dict[str, str]:
    """What an address needs in order to show this run. With none, it shows the first."""
    name = st.session_state.get(_NEXT) or st.session_state.get(RUN)
    return {RUN: name} if name in find_runs() else {}


def leave_for_texts() -> str | None:
    """Unless the visitor chose this run, show one that holds its texts from the next rerun on.

    Returns what the switch calls that run.
    """
    if parameters():
        return None
    for name in list(find_runs())[1:]:
        if (run := loaders.run(name)).has_texts and not run.source.is_remote:
            st.session_state[_NEXT] = name
            return _title(name)
    return None


def _title(name: str) -> str:
    return (name in sources.REGISTRY and sources.REGISTRY[name].title) or name


def _switch() -> None:
    state, names = st.session_state, list(find_runs())
    if _NEXT in state or state.get(RUN) not in (None, "", *names):
        state[RUN] = state.pop(_NEXT, "")
    # A bound switch would write its labels into the address. So a hidden field holds the name.
    st.html("<style>.stElementContainer.st-key-run { display: none; }</style>")
    asked = st.text_input("Run", key=RUN, bind="query-params")
    if asked and asked not in names:
        st.warning(plain(f"There is no run “{asked}” here. Choose from: {', '.join(names)}."))
    if len(names) == 1:
        return
    state[_SWITCH] = asked if asked in names else names[0]
    shown: dict[str, Any] = {
        "format_func": _title,
        "key": _SWITCH,
        "on_change": lambda: state.update({_NEXT: state[_SWITCH]}),
        "label_visibility": "collapsed",
    }
    if len("".join(map(_title, names))) <= _ROOM_IN_THE_BAR:
        st.segmented_control("Texts", names, required=True, **shown)
    else:
        st.selectbox("Texts", names, width=200, **shown)
