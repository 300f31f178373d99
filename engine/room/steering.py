"""The slides steer a room: they send a wish, and hear back what to show."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import segno

from .. import config
from ..errors import WhichNewerError
from ..views.talk.questions import Plan
from ..views.talk.view import Invitation, News, RoomState, Wish
from . import hosting, scores
from .hosting import Host
from .store import OVER, Room, Store, default_path
from .tabs import Tab

_ONE_EVENT = timedelta(hours=12)  # an older room is yesterday's rehearsal
_PATIENCE = 4.0  # seconds that a closed room's server gets to tell its phones


def open_room(store: Store, plan: Plan) -> Room:
    """Open a room, in which nicknames stay hidden if they were hidden in the last one.

    Rooms of earlier days are closed. Today's stay open, as somebody may still be playing in them.
    """
    earlier = store.rooms()
    for room in earlier:
        if room.is_open and _is_alike(room, plan) and not _is_recent(room):
            store.close_room(room.code)
    room = store.open_room(plan)
    store.show_names(room.code, not earlier or earlier[0].shows_names)
    return store.room(room.code)


def steer(store: Store, host: Host, plan: Plan, tab: Tab, wish: Wish) -> News:
    """Grant a tab's wish, unless another tab leads the room, and report how the room stands."""
    with host.lock:
        room = _find(store, plan, wish.code)
        if _needs_a_new_room(room, plan, wish):
            room = open_room(store, plan)
        host.tabs.show(tab, room.code if room else None)
        if room is None:
            return News()
        if _steers(wish):
            host.tabs.claim(tab, takes_over=wish.takes_lead)
        if not room.is_open or host.tabs.leader_for(tab) != "another":
            _apply(store, room, plan, wish)
        room, trouble = store.room(room.code), ""
        if room.is_open and wish.listens and not host.serves(room.code):
            try:
                listen(store, host, room)
            except WhichNewerError as error:
                trouble = str(error)
            room = store.room(room.code)
        is_listening = room.is_open and host.serves(room.code)
        invitation = _invitation(room, wish.address) if is_listening else None
        leader = host.tabs.leader_for(tab) if room.is_open else "nobody"
        return News(_state(store, room, invitation), trouble, leader)


def mere_look(wish: Wish, news: News) -> Wish:
    """Return the wish that changes nothing, and only asks again about the room in the news."""
    return Wish(news.room.code if news.room else wish.code, wish.listens, wish.address)


def listen(store: Store, host: Host, room: Room) -> None:
    """Let phones in on the room's own port, where they are asking, or else on a free one."""
    with host.lock:
        for other in store.rooms():
            is_in_the_way = _is_alike(other, room) or other.port == config.room_port()
            if is_in_the_way and not other.is_open:
                host.stop(other.code, _PATIENCE)
            elif is_in_the_way and not host.tabs.is_on_show(other.code):
                host.stop(other.code)  # the room stays open, and listens again once it is shown
        if room.port:
            with suppress(WhichNewerError):
                host.serve(default_path(), room)
                return
        store.set_port(room.code, hosting.free_port())
        host.serve(default_path(), store.room(room.code))


def _is_alike(room: Room, other: Room | Plan) -> bool:
    """Tell whether both are of one run, and both are a talk's or both the Room page's."""
    return room.run == other.run and bool(room.talk) == bool(other.talk)


def _is_recent(room: Room) -> bool:
    return room.opened > f"{datetime.now(UTC) - _ONE_EVENT:%Y-%m-%d %H:%M:%S}"


def _find(store: Store, plan: Plan, code: str | None) -> Room | None:
    """Find the room that the slides name. Without one, go on with today's latest, if it is open."""
    if plan.code:
        return store.room(plan.code)
    own = [room for room in store.rooms() if (room.run, room.talk) == (plan.run, plan.talk)]
    for room in own:
        if room.code == code:
            return room
    if own and own[0].is_open and _is_recent(own[0]):
        return own[0]
    return None


def _needs_a_new_room(room: Room | None, plan: Plan, wish: Wish) -> bool:
    if plan.code:
        return False
    if room is None:
        return wish.starts_afresh or wish.opens or wish.hands is not None
    return wish.starts_afresh or (wish.opens and not room.is_open)


def _steers(wish: Wish) -> bool:
    """Tell whether a wish is more than a look. A mere look makes no tab the leader."""
    return replace(wish, code=None, listens=False, address=None) != Wish()


def _apply(store: Store, room: Room, plan: Plan, wish: Wish) -> None:
    if not _steers(wish):
        return
    if room.words != plan.words:
        store.set_words(room.code, plan.words)
    for number in wish.shown:
        store.show_answer(room.code, number)
    if wish.at and 0 <= wish.at[0] < room.rounds:
        store.move(room.code, *wish.at)
    for number, hands in enumerate(wish.hands or []):
        store.set_hands(room.code, number, *hands)
    if wish.shows_names is not None:
        store.show_names(room.code, wish.shows_names)
    if wish.closes and wish.code == room.code:
        store.close_room(room.code)


def _state(store: Store, room: Room, invitation: Invitation | None) -> RoomState:
    return RoomState(
        code=room.code,
        is_open=room.is_open,
        at=(room.current, room.phase),
        joined=store.voters(room.code),
        phones=store.phone_votes(room.code),
        hands=store.hands(room.code),
        shown=[number in room.shown for number in range(room.rounds)],
        shows_names=room.shows_names,
        podium=scores.podium(store, room) if room.phase == OVER else [],
        invitation=invitation,
    )


def _invitation(room: Room, chosen: str | None) -> Invitation | None:
    """Return the room's address and QR code, or None if this computer is on no network."""
    if not (found := hosting.addresses()):
        return None
    address = f"{chosen if chosen in found else found[0]}:{room.port}"
    # The code follows a #, so that it is in no request's address.
    return Invitation(address, found, _square(f"http://{address}/#{room.code}"))


@lru_cache(maxsize=8)
def _square(url: str) -> str:
    return segno.make(url).svg_data_uri(light="white", border=3)
