"""The big screen while a room is open."""

from html import escape

import streamlit as st

from engine.room import scores
from engine.room.store import (
    CLOSED,
    LOBBY,
    OVER,
    REVEALED,
    VOTING,
    Question,
    Room,
    Store,
    default_path,
)

from .. import papers
from ..theme import SIDES
from . import boards, invitation, opening
from .invitation import KEPT

REFRESH_SECONDS = 0.4
_LONG = 400  # characters, from which smaller type keeps the tally on the screen
_STEPS = {LOBBY: "Start", VOTING: "Close the vote", CLOSED: "Reveal", REVEALED: "Next round"}


def show(store: Store, room: Room) -> None:
    _header(store, room)
    if room.phase == LOBBY:
        code, words = st.columns(2, gap="large", vertical_alignment="center")
        code.html(invitation.qr_code(room))
        with words:
            st.html(invitation.directions(room))
            _live(room)
    elif room.phase == OVER:
        st.html(boards.final(scores.outcomes(store, room)))
        _leaders(store, room, 10)
        _live(room)
    else:
        question = store.question(room.code, room.current)
        _cards(room, question)
        tally, side = st.columns([5, 2], gap="large")
        with tally:
            _live(room)
        with side:
            if room.phase == REVEALED:
                _leaders(store, room, 5)
            elif (
                not room.port
                or question.hands_a
                or question.hands_b
                or st.session_state.get("hands")
            ):
                _hands(room, question)
            else:
                st.html(invitation.qr_code(room, with_code=True))


def _header(store: Store, room: Room) -> None:
    titles = {LOBBY: "Join the room", OVER: "The result"}
    title = titles.get(room.phase) or f"Which is {room.comparative}?"
    with st.container(horizontal=True, vertical_alignment="center", key="page-header"):
        st.title(title, anchor=False, width="stretch")
        if room.phase != LOBBY:
            st.html(boards.running_score(room, scores.outcomes(store, room)), width="content")
        with st.popover("Room"):
            if room.port:
                invitation.choose_address()
                st.toggle("Count a show of hands too", key="hands", **KEPT)
                st.toggle("Show nicknames", True, key="names", **KEPT)
            opening.download(room, "Votes as CSV")
            st.button("Close the room", key="close", on_click=opening.close, args=(room,))
        if room.phase == OVER:
            st.button("Close the room", type="primary", on_click=opening.close, args=(room,))
        else:
            is_last = room.phase == REVEALED and room.current + 1 == room.rounds
            st.button(
                "See the result" if is_last else _STEPS[room.phase],
                key=f"step-{room.phase}-{room.current}",
                on_click=_advance,
                args=(room,),
                shortcut="PageDown",
                type="primary",
            )


def _cards(room: Room, question: Question) -> None:
    """Before the reveal, only a card's words reach the browser."""
    shown = room.phase == REVEALED
    is_long = any(len(card["text"]) > _LONG for card in question.cards)
    for side, column in enumerate(st.container(key="hall" + "-long" * is_long).columns(2)):
        card, is_newer = question.cards[side], shown and side == question.newer
        head = f"<time>{escape(card['when'])}</time>" if shown else ""
        head += f'<span class="tag newer">{escape(room.comparative)}</span>' if is_newer else ""
        with column.container(key=f"card-{'newer' if is_newer else side}", height="stretch"):
            st.html(
                f'<div class="card-head"><b class="side side-{side}">{SIDES[side]}</b>{head}</div>'
            )
            papers.words(card["opening"], card["keywords"], str(side))
            if shown:
                st.caption(card["source"])


@st.fragment(run_every=REFRESH_SECONDS)
def _live(shown: Room) -> None:
    with Store(default_path()) as store:
        room = store.room(shown.code)
        if room != shown:  # another tab has moved on
            st.rerun()
        if room.port:
            opening.keep_serving(room)
        voters = store.voters(room.code)
        if room.phase == LOBBY:
            st.html(f'<p class="joined"><b>{voters}</b> joined</p>')
        elif room.phase != OVER:
            tally = scores.tally(store, room.code, room.current)
            st.html(boards.votes(room, store.question(room.code, room.current), tally, voters))


def _hands(room: Room, question: Question) -> None:
    keys = [f"hands-{room.code}-{room.current}-{side}" for side in SIDES]

    def keep() -> None:
        with Store(default_path()) as own:
            own.set_hands(room, *(st.session_state[key] for key in keys))

    with st.container(horizontal=True):
        for side, key, count in zip(SIDES, keys, (question.hands_a, question.hands_b), strict=True):
            st.number_input(
                f"Hands for {side}", 0, 100_000, count, key=key, on_change=keep, width=140
            )


def _leaders(store: Store, room: Room, count: int) -> None:
    board = scores.leaderboard(store, room).head(count)
    if len(board):
        st.html(boards.leaders(board, st.session_state.get("names", True)))


def _advance(room: Room) -> None:
    with Store(default_path()) as store:
        store.advance(room)
