"""The browser is given these forms to draw a site's own parts."""

from dataclasses import dataclass

from ..game.view import Card, Game, Link, Mode, Page, Spread, Texts


@dataclass(frozen=True)
class Destination:
    label: str
    address: str
    is_current: bool


@dataclass(frozen=True)
class Frame:
    """The frame is the bar above a page, and the lines below it."""

    title: str
    """The title is the name that the user gave the site. It may be empty."""
    pages: list[Destination]
    runs: list[Destination]
    foot: list[str]
    addresses: dict[str, str]
    """Each of the run's pages has its address under its name, as seen from this page."""


@dataclass(frozen=True)
class Signpost:
    """A signpost is a page at the root of a site whose first run is not published."""

    runs: list[Destination]
    """The signpost leads to the same page of each run that is published."""


@dataclass(frozen=True)
class Series:
    """A series is games of one mode and kind, with seeds from `first` to `last` in the alphabet."""

    mode: Mode
    kind: Link
    first: str
    last: str
    is_offered: bool
    """A new game may be from the series only if it is offered."""
    file: str
    """The `GameList` with this name holds the series."""
    place: int
    """The series has this place in its `GameList`."""


@dataclass(frozen=True)
class Catalogue:
    """The catalogue lists the games that a site holds."""

    series: list[Series]
    last_day: str
    """After this day, the last `cycle` daily games come round again."""
    cycle: int


@dataclass(frozen=True)
class Deal:
    """A deal is one game as a list of cards. Each list here has an entry for each round."""

    check: str
    keys: list[list[str]]
    packs: list[list[int]]
    """Each card has the number of the pack that holds it."""
    sureness: list[str]


@dataclass(frozen=True)
class DealtSeries:
    common: Game
    """The games of the series share this part, which has no rounds."""
    deals: dict[str, Deal]
    """Each game stands under its seed."""


@dataclass(frozen=True)
class GameList:
    """A game list is the content of a file of games."""

    packs: list[str]
    """The packs name the files of cards. Each such file has a `PackedCard` under each key."""
    series: list[DealtSeries]


@dataclass(frozen=True)
class PackedCard:
    card: Card
    spread: Spread | None
    why_keywords: str | None


@dataclass(frozen=True)
class GamePage:
    page: Page
    catalogues: dict[str, Catalogue]
    """Each catalogue stands under its run's name.

    The record and the class's page have all runs'.
    """
    pages: dict[str, dict[str, str]]
    """The pages' addresses, seen from this one, stand by run and then by name.

    "games" is the games' folder.
    """


@dataclass(frozen=True)
class OneFile:
    """One file holds all of a run's games, for a page that loads nothing else."""

    texts: Texts
    catalogue: Catalogue
    files: dict[str, str]
    """The files of games and of cards are in base64."""
    frame: Frame
