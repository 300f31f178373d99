"""The player in the browser is given these forms. A game holds its answers."""

from dataclasses import dataclass, field
from typing import Literal

Mode = Literal["pairs", "lives", "guess", "words"]
Screen = Literal["pairs", "lives", "guess", "words", "record", "classroom"]
Link = dict[str, str]
"""A link is a game as the parameters of an address."""


@dataclass(frozen=True)
class Measure:
    """A measure says what a run's values are called, and how they are written and scored."""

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
    half_points: float
    """A guess that misses by this much earns half of the points."""


@dataclass(frozen=True)
class GapPoint:
    gap: float
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Opponent:
    key: str
    """The parameter `opponent` names the opponent by this key."""
    name: str
    in_a_sentence: str
    colour: str
    experience: str
    """The experience reads like "has read 100 passages"."""
    accuracy: str
    """The accuracy is measured on the deck's pairs, and is empty if those are too few."""
    strength: str
    """The strength is the accuracy and its interval, in sentences."""
    beats_a_coin: bool
    sigma: float | None
    by_gap: list[GapPoint]


@dataclass(frozen=True)
class Part:
    label: str
    amount: float
    said: str


@dataclass(frozen=True)
class Account:
    """An account gives a guess as a sum. The figures add up as they are written."""

    start: str
    parts: list[Part]
    guess: str


@dataclass(frozen=True)
class Lookalike:
    when: str
    caption: str
    address: str | None
    phrases: list[str]
    """The card shares these phrases with the training text."""


@dataclass(frozen=True)
class Similar:
    """These are the training texts that share the most rare words with a card."""

    said: str
    """These words follow the card's letter: "reads like these three papers of 2014 and 2015"."""
    in_short: str
    """These words say where all the similar texts point together: "papers of about 2015"."""
    vote: str
    """These words say what the similar texts add to the model's guess."""
    guess: float
    texts: list[Lookalike]


@dataclass(frozen=True)
class Reading:
    """A reading is what the run's model made of a card, whoever the opponent is."""

    tints: list[int]
    """Each word's tint has this opacity in per cent. A negative one pulls the guess down."""
    curves: list[int]
    """The tinted words at these places have a curve on the page of words."""
    account: Account | None
    members: list[float | None]
    """These are the guesses of the game's `members`. One that had no say has None."""
    similar: Similar | None


@dataclass(frozen=True)
class Clue:
    """A clue is a phrase of a card that is far commoner in one era than in the others."""

    phrase: str
    places: list[int]
    """The phrase is made of the card's words at these places."""
    term: str
    """The phrase is counted under this spelling."""
    said: str
    """These words follow the phrase, and make it a whole sentence."""
    start: float
    end: float
    slope: int
    """The slope is 1 for a phrase that rises all along the scale, -1 if it fades, and else 0."""
    use: list[int]
    """The term's use along the game's `ends` is given in per cent of its peak."""
    worth: int
    """Of two clues, the one with the greater worth teaches more."""


@dataclass(frozen=True)
class Card:
    """A card is the same in every game against the same blend, so a host may store it once."""

    key: str
    """No other card of the run has this key."""
    words: list[str]
    when: str
    truth: float
    markup: dict[str, str] = field(default_factory=dict)
    """The words at these places hold a formula, given as MathML of our own making."""
    is_keywords: bool = False
    field_name: str = ""
    caption: str = ""
    address: str | None = None
    guesses: dict[str, float] = field(default_factory=dict)
    """Each opponent's guess stands under its key."""
    reading: Reading | None = None
    clues: list[Clue] = field(default_factory=list)
    use: list[int] = field(default_factory=list)
    """In the word game, this is the term's use along the scale, in per cent of its peak."""


@dataclass(frozen=True)
class Spread:
    """A spread shows where the model thinks that a text lies, in per cent of its peak."""

    heights: list[int]
    note: str


@dataclass(frozen=True)
class Round:
    cards: list[Card]
    sureness: str = ""
    """The model is this sure of its answer to a pair."""
    spread: Spread | None = None
    why_keywords: str | None = None


@dataclass(frozen=True)
class Member:
    """A member is one dater of the model's blend."""

    label: str
    colour: str


@dataclass(frozen=True)
class Ends:
    """A term's use is drawn between these two values."""

    low: float
    high: float
    labels: list[str]


@dataclass(frozen=True)
class Game:
    mode: Mode
    link: Link
    check: str
    """By this short fingerprint, the answers in a link are known to be for these cards."""
    title: str
    lead: str
    about: str
    """These words say what sets the game apart from the usual one."""
    is_picked: bool
    """A game is picked if the model's answers chose its pairs."""
    opponents: list[Opponent]
    """The weakest opponent is first, and the run's model last. A run without a model has none."""
    members: list[Member]
    ends: Ends | None
    rounds: list[Round]


@dataclass(frozen=True)
class Choice:
    name: str
    heading: str
    usual: str
    """A link that leaves the choice out means this value."""
    labels: dict[str, str]


@dataclass(frozen=True)
class Offers:
    link: Link
    possible: dict[str, list[str]]
    """These values of each choice can be dealt together with the link's other choices."""


@dataclass(frozen=True)
class Texts:
    """All games on a run share these facts."""

    run: str
    """The run has this name in the app's addresses."""
    title: str
    deck: str
    """The run's saved games are filed under this key."""
    measure: Measure
    titles: dict[str, str]
    """Each mode has its title here."""
    stops: list[float]
    """The slider can stand at these values."""
    usual: Link
    """A new game has these parameters, and a seed."""
    choices: list[Choice]
    opponents: list[Opponent]


@dataclass(frozen=True)
class Page:
    screen: Screen
    texts: Texts
    others: list[Texts]
    """These are the host's other runs, which the record also shows."""
    notice: str = ""


@dataclass(frozen=True)
class Reply:
    """The app answers the request that has this id."""

    id: str
    game: Game | None = None
    offers: Offers | None = None
    one_file: str | None = None
    """This is the HTML of the games as one file."""
    error: str = ""


@dataclass(frozen=True)
class AppPage:
    page: Page
    reply: Reply | None
    is_private: bool = False
    """A game that this visitor made is private: a link shows it to nobody else."""
