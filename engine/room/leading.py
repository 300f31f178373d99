"""One tab leads a room. Others only look, until the speaker hands over or the leader is gone."""

import time
from typing import TypedDict

_SILENCE = 15.0  # seconds, after which a tab is taken for closed
_SILENCE_IF_HIDDEN = 150.0  # a browser lets a tab in the background speak once a minute


class Tab(TypedDict):
    id: str
    hidden: bool
    led: bool
    """Whether it has been leading, so that it goes on after a restart of the app."""


class Leaders:
    def __init__(self) -> None:
        self._by_room: dict[str, tuple[str, float]] = {}  # a tab, and until when it leads

    def ask(self, code: str, tab: Tab, steers: bool, takes_over: bool = False) -> bool | None:
        """Whether the tab leads. None if no tab does: a mere look makes no leader."""
        now = time.monotonic()
        leader, until = self._by_room.get(code, ("", 0))
        if leader != tab["id"] and now < until and not takes_over:
            return False
        if not (steers or tab["led"] or leader == tab["id"]):
            return None
        self._by_room[code] = tab["id"], now + (_SILENCE_IF_HIDDEN if tab["hidden"] else _SILENCE)
        return True
