"""The browser gets a talk as a `Presentation`. Its slides send a `Wish` and hear `News`."""

from dataclasses import dataclass, field
from typing import Literal

from ..figures.view import Figure
from ..phone.view import Phase


@dataclass(frozen=True)
class Heading:
    level: Literal[1, 6]
    """Level 1 is a slide's title, and level 6 the small line above it."""
    text: str
    kind: Literal["heading"] = "heading"


@dataclass(frozen=True)
class Plate:
    """A plate is a figure on a slide. That of the hall also shows the votes so far."""

    figure: Figure
    kind: Literal["figure", "hall"] = "figure"


@dataclass(frozen=True)
class Live:
    """This marks the place of a part that the browser draws from the state of the vote."""

    kind: Literal["join_title", "join", "cards", "score"]


@dataclass
class Slide:
    parts: list[str | Heading | Plate | Live]
    """A string is HTML from the Markdown reader."""
    notes: str = ""
    part: Literal["", "join", "voting", "closed", "revealed", "score", "hall"] = ""
    """This is the slide's part in the vote, if it has one."""
    round: int = 0
    line: int = field(default=0, compare=False)
    """The slide starts at this line of the talk's file."""

    @property
    def html(self) -> str:
        """Return what the speaker wrote on the slide, without its figures."""
        return "".join(part for part in self.parts if isinstance(part, str))

    @property
    def figures(self) -> list[Figure]:
        return [part.figure for part in self.parts if isinstance(part, Plate)]


@dataclass(frozen=True)
class Face:
    """This is one card of a round. Only its text shows before the reveal."""

    text: str
    when: str
    guess: str
    caption: str


@dataclass(frozen=True)
class Round:
    cards: list[Face]
    newer: int
    model: int | None
    """The model picks this side. It picks none if its two guesses are equal."""
    sureness: str
    gap: float | None


@dataclass(frozen=True)
class Line:
    """The slides reach their room through a WebSocket at `path`, and first send it `plan`."""

    path: str
    plan: str


@dataclass(frozen=True)
class Exit:
    """An exit leads to an address, or else to the page of the app that `page` names."""

    label: str
    address: str = ""
    page: str = ""


@dataclass(frozen=True)
class Presentation:
    key: str
    """A tab keeps its place and its counts under this key, which changes with the pairs."""
    language: str
    words: dict[str, str]
    slides: list[Slide]
    rounds: list[Round]
    pictures: dict[str, str]
    credit: str
    remarks: list[str]
    exits: list[Exit]
    line: Line | None
    """There is no line in a file, on a site or in a hosted app. Their votes are by hand."""
    is_room: bool
    """The slides of the Room page have one room, and start wherever that stands."""


@dataclass(frozen=True)
class Wish:
    """A wish is what the slides ask for.

    They send it again if no answer came, so twice does no harm.
    """

    code: str | None = None
    """The slides show this room."""
    listens: bool = False
    """The slides have come to the join code, so phones should be let in."""
    address: str | None = None
    """The speaker has chosen this address of the computer for the QR code."""
    has_led: bool = False
    """The tab led the room before it was reloaded, or before the app was restarted."""
    takes_lead: bool = False
    opens: bool = False
    """Open a room, unless the talk has an open one."""
    starts_afresh: bool = False
    """Open a new room, and leave the earlier one as it is."""
    closes: bool = False
    at: tuple[int, Phase] | None = None
    shown: list[int] = field(default_factory=list)
    """The answers of these rounds have been on screen since the last wish."""
    hands: list[tuple[int, int]] | None = None
    shows_names: bool | None = None


@dataclass(frozen=True)
class Place:
    """This is one row of the podium: all the voters who have one score."""

    place: int
    score: int
    count: int
    names: list[str]


@dataclass(frozen=True)
class Invitation:
    address: str
    addresses: list[str]
    square: str
    """This is the QR code, as a data: URL."""


@dataclass(frozen=True)
class RoomState:
    code: str
    is_open: bool
    at: tuple[int, Phase]
    joined: int
    phones: list[tuple[int, int]]
    hands: list[tuple[int, int]]
    shown: list[bool]
    """This says for each round whether its answer has been shown."""
    shows_names: bool
    podium: list[Place]
    invitation: Invitation | None


@dataclass(frozen=True)
class News:
    room: RoomState | None = None
    trouble: str = ""
    leader: Literal["you", "another", "nobody"] = "nobody"
    is_answer: bool = False
    """Some news answers the last wish. Other news comes unasked, as when a phone votes."""
