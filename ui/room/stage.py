"""The slides cover the app's whole window. On the presenter's own computer, they steer a room."""

from collections.abc import Sequence

import streamlit as st

from engine.room.line import line_for
from engine.views.talk.html_page import ENTRY
from engine.views.talk.questions import Plan
from engine.views.talk.talk import Talk
from engine.views.talk.view import Exit

from ..desk import is_own_computer
from ..mounting import mount

_PAGES = ("home", "room")


def show(talk: Talk, plan: Plan, exits: Sequence[Exit]) -> None:
    line = line_for(plan) if is_own_computer() and plan.questions else None
    view = talk.presentation(exits, line, is_room=plan.code is not None)
    page = mount(ENTRY, view, "stage", on_exit_change=lambda: None).exit
    if page in _PAGES:
        st.switch_page(f"pages/{page}.py")
