"""The slides steer a room: they say where they stand, and hear back what to show.

The slides never wait for this. They repeat a wish until it is answered, so each is harmless twice.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, TypedDict

import segno

from .. import config
from ..errors import WhichNewerError
from . import hosting, scores
from .leading import Tab
from .store import OVER, Question, Room, Store, default_path

_ONE_EVENT = timedelta(hours=12)  # an older room is yesterday's rehearsal
_PATIENCE = 4.0
_STEERING = {"open", "at", "hands", "names", "close", "lead"}


@dataclass(frozen=True)
class Plan:
    """What a room needs to open, and what tells it from other rooms."""

    run: str
    talk: str
    questions: Sequence[Question]
    comparative: str
    words: Mapping[str, str] = field(default_factory=dict)
    code: str | None = None
    """The one room to steer, if it was opened beforehand."""


class Wish(TypedDict, total=False):
    code: str | None
    """The room that the slides show."""
    listen: bool
    """Whether they have come to the join code."""
    address: str | None
    open: bool
    at: tuple[int, str]
    hands: dict[str, tuple[int, int]]
    names: bool
    close: str
    tab: Tab
    lead: bool
    """The speaker hands the room over to this tab."""


def open_room(store: Store, plan: Plan) -> Room:
    """It closes the run's last room of its kind. Hidden nicknames stay hidden."""
    earlier = store.rooms()
    for room in earlier:
        if room.is_open and (room.run, bool(room.talk)) == (plan.run, bool(plan.talk)):
            store.close_room(room.code)
    room = store.open_room(plan.questions, plan.comparative, None, plan.run, plan.talk)
    store.show_names(room.code, not earlier or earlier[0].shows_names)
    return store.room(room.code)


def steer(store: Store, host: hosting.Host, plan: Plan, wish: Wish) -> dict[str, Any]:
    """Grant a wish. The reply has the `room`, if there is one, any `trouble` with phones, and
    whether this tab `leads`. One that does not only looks."""
    room, trouble = _find(store, plan, wish.get("code")), ""
    tab, steers = wish.get("tab"), not _STEERING.isdisjoint(wish)
    takes_over = "lead" in wish
    if (
        tab
        and room
        and room.is_open
        and host.leaders.ask(room.code, tab, steers, takes_over) is False
    ):
        wish = {"address": wish.get("address"), "listen": wish.get("listen", False)}
    if room and wish.get("close") == room.code:
        store.close_room(room.code)
    elif wish.get("open") and not plan.code and not (room and room.is_open):
        room = open_room(store, plan)
    if room is None and wish.get("hands"):
        room = open_room(store, plan)
    if room is None:
        return {"room": None, "trouble": "", "leads": None}
    _apply(store, room, plan, wish)
    room = store.room(room.code)
    if room.is_open and wish.get("listen") and not host.serves(room.code):
        try:
            listen(store, host, room)
        except WhichNewerError as error:
            trouble = str(error)
    room = store.room(room.code)
    leads = host.leaders.ask(room.code, tab, steers) if tab and room.is_open else None
    listening = room.is_open and host.serves(room.code)
    invitation = _invitation(room, wish.get("address")) if listening else None
    return {
        "room": _state(store, room) | {"invitation": invitation},
        "trouble": trouble,
        "leads": leads,
    }


def _find(store: Store, plan: Plan, shown: str | None) -> Room | None:
    if plan.code:
        return store.room(plan.code)
    since = f"{datetime.now(UTC) - _ONE_EVENT:%Y-%m-%d %H:%M:%S}"
    own = (room for room in store.rooms() if (room.run, room.talk) == (plan.run, plan.talk))
    return next((r for r in own if r.code == shown or (r.is_open and r.opened > since)), None)


def _apply(store: Store, room: Room, plan: Plan, wish: Wish) -> None:
    if room.words != plan.words:
        store.set_words(room.code, plan.words)
    if "at" in wish:
        store.move(room.code, *wish["at"])
    for number, hands in wish.get("hands", {}).items():
        store.set_hands(room.code, int(number), *hands)
    if "names" in wish:
        store.show_names(room.code, wish["names"])


def listen(store: Store, host: hosting.Host, room: Room) -> None:
    """On the room's own port, where its phones are asking; on another if that is taken."""
    if room.port:
        with suppress(WhichNewerError):
            return host.serve(default_path(), room)
    for other in store.rooms():  # where only one port is allowed, the latest room gets it
        if other.port and other.port == config.room_port() and host.serves(other.code):
            store.close_room(other.code)
            host.stop(other.code, _PATIENCE)
    store.set_port(room.code, hosting.free_port())
    host.serve(default_path(), store.room(room.code))


def _state(store: Store, room: Room) -> dict[str, Any]:
    questions = [store.question(room.code, number) for number in range(room.rounds)]
    hands = [(question.hands_a, question.hands_b) for question in questions]
    totals = [scores.tally(store, room.code, number).votes for number in range(room.rounds)]
    return {
        "code": room.code,
        "open": bool(room.is_open),
        "at": (room.current, room.phase),
        "joined": store.voters(room.code),
        "phones": [(t[0] - h[0], t[1] - h[1]) for t, h in zip(totals, hands, strict=True)],
        "hands": hands,
        "names": bool(room.shows_names),
        "podium": scores.podium(store, room) if room.phase == OVER else [],
    }


def _invitation(room: Room, chosen: str | None) -> dict[str, Any] | None:
    """None on no network. The code follows a #, so it is in no request's address."""
    if not (found := hosting.addresses()):
        return None
    address = f"{chosen if chosen in found else found[0]}:{room.port}"
    square = segno.make(f"http://{address}/#{room.code}").svg_data_uri(light="white", border=3)
    return {"address": address, "addresses": found, "square": square}
