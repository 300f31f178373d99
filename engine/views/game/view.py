"""What the player in the browser is given. A game holds its answers."""

from dataclasses import dataclass, field
from typing import Literal

Mode = Literal["pairs", "guess", "words"]
Screen = Literal["pairs", "guess", "words", "record", "classroom"]
Link = dict[str, str]
"""A game as the parameters of an address."""


@dataclass(frozen=True)
class Measure:
    """How a run's values are called and written."""

    item: str
    items: str
    label: str
    unit: str
    comparative: str
    opposite: str
    min_gap: float
    digits: int
    is_date: bool
    in_whole_years: bool
    values: list[float]


@dataclass(frozen=True)
class GapPoint:
    gap: float
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Opponent:
    key: str
    """Its value of the parameter `opponent`."""
    name: str
    in_a_sentence: str
    colour: str
    experience: str
    """As in "has read 100 passages"."""
    accuracy: str
    """On the deck's pairs; empty if those are too few."""
    strength: str
    """A sentence on that accuracy."""
    sigma: float | None
    by_gap: list[GapPoint]


@dataclass(frozen=True)
class Card:
    words: list[str]
    when: str
    truth: float
    markup: dict[str, str] = field(default_factory=dict)
    """By their places, the words that hold a formula, as MathML of our own making."""
    is_keywords: bool = False
    field_name: str = ""
    caption: str = ""
    address: str | None = None
    use: list[float] = field(default_factory=list)
    """In the word game: the term's use along the scale, from 0 to 1."""


@dataclass(frozen=True)
class Part:
    label: str
    amount: float
    said: str


@dataclass(frozen=True)
class Account:
    """A guess as a sum. The figures add up as they are written."""

    start: str
    parts: list[Part]
    guess: str


@dataclass(frozen=True)
class Reading:
    """What an opponent made of a card."""

    guess: float
    tints: list[int]
    """For each word, the opacity of its tint in per cent; negative for a pull downwards."""
    account: Account | None


@dataclass(frozen=True)
class Member:
    """A dater of the blend, with its guess for each card."""

    label: str
    colour: str
    guesses: list[float]


@dataclass(frozen=True)
class Spread:
    heights: list[float]
    note: str


@dataclass(frozen=True)
class Call:
    """An opponent's move in a round."""

    readings: list[Reading]
    members: list[Member]
    pick: int | None = None
    """Of a pair, the side that it takes for newer."""
    sureness: str = ""
    reason: str = ""
    spread: Spread | None = None


@dataclass(frozen=True)
class Round:
    cards: list[Card]
    calls: list[Call]
    """One for each of the game's opponents."""
    why_keywords: str | None = None


@dataclass(frozen=True)
class Game:
    mode: Mode
    link: Link
    check: str
    """A short fingerprint of the cards, by which a link's answers are known to be for these."""
    title: str
    lead: str
    about: str
    """What sets it apart from the usual game."""
    is_picked: bool
    """Whether the model's answers chose the pairs."""
    opponents: list[Opponent]
    """The weakest first."""
    rounds: list[Round]
    ends: list[str] = field(default_factory=list)
    """In the word game: the labels at both ends of a term's use."""


@dataclass(frozen=True)
class Choice:
    name: str
    heading: str
    usual: str
    """What a link that leaves it out means."""
    labels: dict[str, str]


@dataclass(frozen=True)
class Offers:
    link: Link
    possible: dict[str, list[str]]
    """For each choice, the values that can be dealt with the link's others."""


@dataclass(frozen=True)
class Texts:
    """What all games on a run share."""

    run: str
    """Its name in the app's addresses."""
    title: str
    deck: str
    """What its saved games are filed under."""
    measure: Measure
    titles: dict[str, str]
    """By mode."""
    stops: list[float]
    """Where the slider can stand."""
    usual: Link
    """A new game's parameters, but for the seed."""
    choices: list[Choice]
    opponents: list[Opponent]


@dataclass(frozen=True)
class Page:
    screen: Screen
    texts: Texts
    others: list[Texts]
    """The host's other runs, for the record."""
    notice: str = ""


@dataclass(frozen=True)
class Catalogue:
    """The games that a site holds."""

    kinds: list[Link]
    seeds: list[list[str]]
    """For each kind. Those of the first have a game of every mode, and the others a quiz."""
    last_day: str
    """After it, the last `cycle` daily games come round again."""
    cycle: int


@dataclass(frozen=True)
class SitePage:
    page: Page
    catalogue: Catalogue
    pages: dict[str, dict[str, str]]
    """By run and then by name, each page's address from this one. "games" is their folder."""


@dataclass(frozen=True)
class Reply:
    """The app's answer to the request with this id."""

    id: str
    game: Game | None = None
    offers: Offers | None = None
    error: str = ""


@dataclass(frozen=True)
class AppPage:
    page: Page
    reply: Reply | None
