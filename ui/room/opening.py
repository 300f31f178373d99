"""Before a game, the Room page offers a new room, the rooms left open, and earlier votes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from engine.errors import WhichNewerError
from engine.quiz.dealing import LEVELS, Settings, new_seed
from engine.room import steering
from engine.room.hosting import HOST
from engine.room.line import votes_as_csv
from engine.room.store import LOBBY, Room, Store
from engine.run import Run
from engine.views.talk.questions import Plan, Question

from ..text import plain

_ROOM = "room"
"""This parameter names the room on show, so that the page finds it after a restart of the app."""


def on_show(run: Run, store: Store) -> Room | None:
    """Find the room that the address names, or else one of this run that is still running."""
    for room in store.rooms():
        is_running = room.run == str(run.folder) and (not room.port or HOST.serves(room.code))
        is_named = room.code == st.query_params.get(_ROOM)
        if room.is_open and _can_go_on(room, run) and (is_named or is_running):
            if not is_named:
                st.query_params[_ROOM] = room.code
            return room
    st.query_params.pop(_ROOM, None)
    return None


def offer(run: Run, store: Store, deal: Callable[[Settings, int], list[Question]]) -> None:
    st.markdown(
        f"Everybody votes on which {run.scale.item} is {run.scale.comparative}, and the majority "
        "takes on the model. Phones join by a QR code, over the network that this computer is "
        "on. To vote in the middle of your slides, open **Give a talk**."
    )
    with st.container(horizontal=True, gap="medium"):
        rounds = st.segmented_control("Rounds", [3, 5, 10], default=5, required=True)
        level = st.segmented_control(
            "Level", list(LEVELS), default="mixed", required=True, format_func=str.capitalize
        )
    with st.container(horizontal=True):
        phones = st.button("Open a room", type="primary", icon=":material/qr_code_2:")
        hands = st.button("Play by show of hands", icon=":material/front_hand:")
    st.caption(
        "While a room is open, one more port listens on the network, for votes alone. "
        "A show of hands needs no network."
    )
    if phones or hands:
        with st.spinner("Dealing…"):
            questions = deal(Settings(new_seed(), level), rounds)
        if not questions:
            raise WhichNewerError("This run has no such pairs to vote on. Try another level.")
        plan = Plan(str(run.folder), "", questions, run.scale.comparative)
        _take_up(store, steering.open_room(store, plan), is_new_with_phones=phones)
    rooms = store.rooms()
    for room in rooms:
        if room.is_open:
            _left_open(room, run, store)
    if rooms:
        st.subheader("The votes of earlier rooms", anchor=False)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            names = {each.code: f"{each.code}, {each.opened[:16]} UTC{_of(each)}" for each in rooms}
            code = st.selectbox("Room", list(names), format_func=names.__getitem__, width=420)
            votes, name = partial(votes_as_csv, code), f"room-{code}.csv"
            st.download_button("Votes as CSV", votes, name, "text/csv", on_click="ignore")


def _can_go_on(room: Room, run: Run) -> bool:
    """Tell whether a room can go on here. A talk's room goes on in that talk.

    The oldest rooms do not say which run is theirs, so they can go on under any.
    """
    return room.run in ("", str(run.folder)) and not room.talk


def _of(room: Room) -> str:
    """Say in brackets whose room this is."""
    if not room.run:
        return ""
    name = Path(room.run).name
    return f" (a talk, {name})" if room.talk else f" ({name})"


def _left_open(room: Room, run: Run, store: Store) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"Room **{room.code}** {plain(_of(room))} is open, "
            f"at round {room.current + 1} of {room.rounds}."
        )
        if _can_go_on(room, run) and st.button("Go on with it", key=f"resume-{room.code}"):
            _take_up(store, room)
        with st.popover("Close the room", key=f"close-{room.code}"):
            st.markdown("Nobody can vote in it again. Its votes are kept.")
            if st.button("Close it", type="primary", key=f"sure-{room.code}"):
                store.close_room(room.code)
                st.rerun()


def _take_up(store: Store, room: Room, is_new_with_phones: bool = False) -> None:
    if is_new_with_phones:
        try:
            store.move(room.code, 0, LOBBY)
            steering.listen(store, HOST, room)
        except WhichNewerError:
            store.close_room(room.code)
            raise
    st.query_params[_ROOM] = room.code
    st.rerun()
