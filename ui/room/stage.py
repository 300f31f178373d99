"""The slides cover the app's whole window, and steer a room if the app has rooms."""

from collections.abc import Sequence

import streamlit as st

from engine import config
from engine.cli.launch import is_local
from engine.room.line import line_for
from engine.views.talk.html_page import ENTRY
from engine.views.talk.questions import Plan
from engine.views.talk.talk import Talk
from engine.views.talk.view import Exit

from ..mounting import mount

_PAGES = ("home", "room")


def has_rooms() -> bool:
    """Tell whether the app runs on the presenter's own computer, the only place with rooms."""
    return config.rooms_allowed() and is_local(st.get_option("server.address") or "")


def show(talk: Talk, plan: Plan, exits: Sequence[Exit]) -> None:
    line = line_for(plan) if has_rooms() and plan.questions else None
    view = talk.presentation(exits, line, is_room=plan.code is not None)
    page = mount(ENTRY, view, "stage", on_exit_change=lambda: None).exit
    if page in _PAGES:
        st.switch_page(f"pages/{page}.py")
