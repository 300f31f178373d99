"""Slides over the whole window, and the line by which they steer a room."""

import sqlite3
from pathlib import Path
from typing import Any

import streamlit as st

from engine import config
from engine.cli.launch import is_local
from engine.errors import WhichNewerError
from engine.room import hosting, steering
from engine.room.store import Store, default_path
from engine.storage import in_words

_HERE = Path(__file__).parent


def has_rooms() -> bool:
    """Only on the presenter's own computer."""
    return config.rooms_allowed() and is_local(st.get_option("server.address") or "")


@st.cache_resource(show_spinner=False)
def host() -> hosting.Host:
    return hosting.Host()


def show(document: str, plan: steering.Plan) -> None:
    st.html(_HERE / "stage.css")
    if has_rooms() and plan.questions:
        with st.container(key="bridge"):
            bridge = st.components.v2.component(
                "room_bridge", js=(_HERE / "bridge.js").read_text("utf-8")
            )
            _answer(bridge, plan)
    st.container(key="stage").iframe(document, height=720, alt="The slides")


@st.fragment
def _answer(bridge: Any, plan: steering.Plan) -> None:
    reply: dict[str, Any] = {}
    wish = st.session_state.get("room-line", {}).get("wish")
    if wish and wish["talk"] == plan.talk:  # not one left over from other slides
        try:
            with Store(default_path()) as store:
                reply = steering.steer(store, host(), plan, wish)
        except WhichNewerError as error:
            reply = {"room": None, "trouble": str(error)}
        except (OSError, sqlite3.Error) as error:
            why = in_words(error) if isinstance(error, OSError) else str(error)
            reply = {"room": None, "trouble": f"The votes cannot be kept. {why}"}
        if plan.code and reply["room"] and not reply["room"]["open"]:
            st.rerun()  # the Room page offers another
        reply["id"] = wish["id"]
    bridge(key="room-line", data=reply, on_wish_change=lambda: None)
