"""One tab leads a room. Others only look, until the speaker hands over or the leader is closed."""

from collections.abc import Hashable
from typing import Literal

Tab = Hashable
"""A tab is known by its connection, so a tab that is closed frees the lead at once."""


class Tabs:
    def __init__(self) -> None:
        self._rooms: dict[Tab, str] = {}
        self._leaders: dict[str, Tab] = {}

    def show(self, tab: Tab, code: str | None) -> None:
        """Note which room a tab shows, if any. It gives up the lead of the room that it leaves."""
        before = self._rooms.pop(tab, None)
        if before and before != code and self._leaders.get(before) == tab:
            del self._leaders[before]
        if code:
            self._rooms[tab] = code

    def claim(self, tab: Tab, takes_over: bool) -> None:
        """Give a tab the lead of its room, if that is free or the speaker asks for it."""
        code = self._rooms[tab]
        if takes_over or code not in self._leaders:
            self._leaders[code] = tab

    def leader_for(self, tab: Tab) -> Literal["you", "another", "nobody"]:
        """Say who leads the room that a tab shows."""
        leader = self._leaders.get(self._rooms.get(tab, ""))
        if leader is None:
            return "nobody"
        return "you" if leader == tab else "another"

    def is_on_show(self, code: str) -> bool:
        return code in self._rooms.values()
