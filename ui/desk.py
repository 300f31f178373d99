"""A desk keeps a visitor's own games, and the one that they are working on.

On the user's own computer, games are kept for good, and all tabs share one desk. On a hosted copy,
each visitor has a desk that nobody else sees, and it is cleared soon after they leave.
"""

from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import TYPE_CHECKING

import streamlit as st

from engine import config
from engine.making import limits
from engine.making.games import MadeGame, games_in

if TYPE_CHECKING:
    from engine.making.collection import Collection
    from engine.making.training import Training

MINUTES_KEPT = 2
"""A hosted desk outlasts a lost connection by so long."""
_DESK = "desk"


@dataclass
class Draft:
    """A draft is the files that a visitor has brought, and what they have typed about them."""

    folder: TemporaryDirectory[str] = field(
        default_factory=lambda: TemporaryDirectory(prefix="whichnewer-files-")
    )
    title: str = ""
    collection: "Collection | None" = None
    refused: dict[str, str] = field(default_factory=dict)
    typed_dates: dict[str, str] = field(default_factory=dict)
    unused: set[str] = field(default_factory=set)
    game: str = ""
    """The game made of these files has this name. It is empty before the first training."""
    changes: int = 0
    """The count rises whenever a file is added, or a date or a tick is changed."""
    changes_in_training: int = 0
    changes_in_game: int = 0
    training: "Training | None" = None
    error: str = ""
    was_stopped: bool = False

    @property
    def is_changed(self) -> bool:
        """Tell whether the game lacks a change, even one that came while it was being made."""
        return self.changes != self.changes_in_game

    def stop(self) -> None:
        if self.training:
            self.training.close()
        self.training = None


class Desk:
    def __init__(self) -> None:
        self._scratch = None
        self.home, self.limits = config.home(), limits.OWN_COMPUTER
        if not is_own_computer():
            self._scratch = TemporaryDirectory(prefix="whichnewer-visitor-")
            self.home, self.limits = Path(self._scratch.name), limits.HOSTED
        self.draft = Draft()
        self.is_cleared = False
        self._leaving: Timer | None = None

    def start_again(self) -> None:
        self.draft.stop()
        self.draft.folder.cleanup()
        self.draft = Draft()

    def clear(self) -> None:
        """Delete all that a hosted visitor has brought or made."""
        self.is_cleared = True
        self.draft.stop()
        self.draft.folder.cleanup()
        self.draft.collection = None
        if self._scratch:
            self._scratch.cleanup()

    def leave(self) -> None:
        self._leaving = Timer(60 * MINUTES_KEPT, self.clear)
        self._leaving.daemon = True
        self._leaving.start()

    def come_back(self) -> "Desk":
        if self._leaving:
            self._leaving.cancel()
        return self


def is_own_computer() -> bool:
    return config.is_own_computer(st.get_option("server.address") or "")


def desk() -> Desk:
    """Give this visitor's desk. It is set up when it is first asked for."""
    if is_own_computer():
        return _shared_desk(config.home())
    if _DESK not in st.session_state or st.session_state[_DESK].is_cleared:
        st.session_state[_DESK] = Desk()
    return _while_connected(str(st.session_state[_DESK].home))


def shelf() -> Path:
    """Give the folder that holds this visitor's games."""
    return (config.home() if is_own_computer() else desk().home) / "games"


def games() -> dict[str, MadeGame]:
    return games_in(shelf()) if is_own_computer() or _DESK in st.session_state else {}


@st.cache_resource(show_spinner=False)
def _shared_desk(home: Path) -> Desk:
    return Desk()


@st.cache_resource(scope="session", on_release=Desk.leave, show_spinner=False)
def _while_connected(home: str) -> Desk:
    """Hold a desk. Streamlit releases what it holds for a session when the connection ends."""
    return st.session_state[_DESK].come_back()
