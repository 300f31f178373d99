"""What the browser is given to draw a site's own parts."""

from dataclasses import dataclass

from ..game.view import Card, Game, Link, Mode, Page, Spread, Texts


@dataclass(frozen=True)
class Destination:
    label: str
    address: str
    is_current: bool


@dataclass(frozen=True)
class Frame:
    """The bar above a page, and the lines below it."""

    title: str
    """The name that the user gave the site. It may be empty."""
    pages: list[Destination]
    runs: list[Destination]
    foot: list[str]
    addresses: dict[str, str]
    """The address of each of this run's pages, by its name and as seen from this page."""


@dataclass(frozen=True)
class Signpost:
    """A page at the root of a site whose first run is not published."""

    runs: list[Destination]
    """The same page of each run that is."""


@dataclass(frozen=True)
class Series:
    """Games of one mode and kind, whose seeds lie from `first` to `last` in the alphabet."""

    mode: Mode
    kind: Link
    first: str
    last: str
    is_offered: bool
    """Whether a new game may be one of these."""
    file: str
    """The name of the `GameList` that holds them."""
    place: int
    """Their place among that list's series."""


@dataclass(frozen=True)
class Catalogue:
    """The games that a site holds."""

    series: list[Series]
    last_day: str
    """After this day, the last `cycle` daily games come round again."""
    cycle: int


@dataclass(frozen=True)
class Deal:
    """One game as a list of cards. Each list here has an entry for each round."""

    check: str
    keys: list[list[str]]
    packs: list[list[int]]
    """For each card, the number of the pack that holds it."""
    sureness: list[str]


@dataclass(frozen=True)
class DealtSeries:
    common: Game
    """What its games share. This has no rounds."""
    deals: dict[str, Deal]
    """Each game stands under its seed."""


@dataclass(frozen=True)
class GameList:
    """The content of a file of games."""

    packs: list[str]
    """The names of the files of cards. Each of these has a `PackedCard` under each key."""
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
    """Each stands under its run's name. The record and the class's page have all runs'."""
    pages: dict[str, dict[str, str]]
    """Each page's address from this one, by run and then by name. "games" is the games' folder."""


@dataclass(frozen=True)
class OneFile:
    """All of a run's games, for a page that loads nothing else."""

    texts: Texts
    catalogue: Catalogue
    files: dict[str, str]
    """The files of games and of cards, in base64."""
    frame: Frame
