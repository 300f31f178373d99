"""The live figures, as the browser gets them. Each drawing has its module in `web/figures/`."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Model:
    name: str
    colour: str


@dataclass(frozen=True)
class Text:
    """A text of the deck. Where its words are not at hand, its keywords stand in."""

    id: str
    words: list[str]
    is_keywords: bool
    truth: float
    when: str
    caption: str
    link: str | None


@dataclass(frozen=True)
class Guessed:
    text: Text
    guess: float


@dataclass(frozen=True)
class Drift:
    """Words, each at the place on the scale that it is typical of. The most telling come first."""

    terms: list[tuple[str, float]]
    span: tuple[float, float]
    kind: Literal["drift"] = "drift"


@dataclass(frozen=True)
class Pair:
    rounds: list[tuple[Guessed, Guessed]]
    model: Model
    span: tuple[float, float]
    kind: Literal["pair"] = "pair"


@dataclass(frozen=True)
class Sum:
    """A text's strongest words, and what the model makes of the text without any set of them."""

    text: Text
    terms: list[str]
    marks: list[int]
    """For each word of the text, its place among the terms, or -1."""
    outcomes: list[list[float]]
    """Each term's amount and then the guess. Bit n of an outcome's place strikes term n out."""


@dataclass(frozen=True)
class Waterfall:
    sums: list[Sum]
    average: float
    kind: Literal["waterfall"] = "waterfall"


@dataclass(frozen=True)
class Reading:
    model: Model
    guess: float
    amounts: list[float]


@dataclass(frozen=True)
class Readers:
    cases: list[tuple[Text, list[Reading]]]
    span: tuple[float, float]
    kind: Literal["readers"] = "readers"


@dataclass(frozen=True)
class Cloud:
    points: list[tuple[float, float]]
    """A sample of the test texts: the truth and the guess. All other numbers are of them all."""
    span: tuple[float, float]
    centre: tuple[float, float]
    slope: float
    stretches: list[tuple[float, float]]
    """A factor by which guesses move away from their centre, and the mean error that follows."""
    accuracy: float
    model: Model
    kind: Literal["cloud"] = "cloud"


@dataclass(frozen=True)
class Band:
    gap: float
    pairs: int
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Bells:
    sigma: float
    is_fitted: bool
    gap: float
    has_curve: bool
    """Without it, the figure names no formula."""
    bands: list[Band]
    model: Model
    kind: Literal["bells"] = "bells"


@dataclass(frozen=True)
class Cancel:
    errors: list[tuple[float, float]]
    """Two made-up columns, uncorrelated, and each with a root mean square of 1."""
    colours: tuple[str, str, str]
    kind: Literal["cancel"] = "cancel"


@dataclass(frozen=True)
class Arch:
    """The mixes of two models, from all of the first to all of the second."""

    first: Model
    second: Model
    accuracies: list[float]
    chosen: int
    """The best on `tune`. The accuracies are on `test`."""
    gain: float
    is_clear: bool
    alike: float


@dataclass(frozen=True)
class Mixes:
    arches: list[Arch]
    colour: str
    kind: Literal["mixes"] = "mixes"


@dataclass(frozen=True)
class Teacher:
    query: Text
    found: list[Guessed]
    expected: float
    """What the teacher typically says of a text with the query's label."""
    tolerance: float
    """The filter keeps a guess that is nearer to `expected` than this."""
    model: Model
    kind: Literal["teacher"] = "teacher"


@dataclass(frozen=True)
class Bar:
    name: str
    colour: str
    value: float
    low: float
    high: float
    shown: str
    title: str = ""
    """That of the group of bars which begins with this one."""


@dataclass(frozen=True)
class Bars:
    bars: list[Bar]
    origin: float
    axis: str
    """The name of the axis' title among the words."""
    kind: Literal["bars"] = "bars"


@dataclass(frozen=True)
class Luck:
    tries: list[tuple[float, float]]
    """Random guessers' accuracy on the texts that choose among them, and on fresh ones."""
    kind: Literal["luck"] = "luck"


@dataclass(frozen=True)
class Notation:
    is_date: bool
    whole_years: bool
    """Whether a guess is told as a year, unless steps have to add up to it."""
    digits: int
    """Decimals of a guess, and of one word's step."""
    amount_digits: int
    """Those of a gap or an error, as the prose has them."""
    point: str
    """The decimal mark."""
    thousands: str


@dataclass(frozen=True)
class Figure:
    drawing: (
        Drift | Pair | Waterfall | Readers | Cloud | Bells | Cancel | Mixes | Teacher | Bars | Luck
    )
    words: dict[str, str]
    """The browser fills the {slots} that are left. "alt" is the figure's point in a sentence."""
    notation: Notation
