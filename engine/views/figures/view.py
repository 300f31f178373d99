"""The figures, as the browser gets them. Each drawing has its module in `web/figures/`."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Model:
    name: str
    colour: str


@dataclass(frozen=True)
class Text:
    """A text of the deck. Where its words are not at hand, its keywords stand in."""

    id: str
    """This is the text's public id, as the run's own may hold a file's name."""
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
    """Words, each at the place on the scale that it is typical of.

    The more a word stands out there, the earlier it comes and the larger it is drawn.
    """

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
class Likeness:
    """A training text that shares rare phrases with the text at hand. Its words are not shown."""

    truth: float
    when: str
    share: float
    """How much its label counts in the guess."""
    phrases: list[str]
    caption: str
    link: str | None


@dataclass(frozen=True)
class Search:
    text: Text
    marks: list[bool]
    """Whether each word of the text is part of a shared phrase."""
    found: list[Likeness]
    guesses: list[float]
    """One guess for each of the figure's models."""


@dataclass(frozen=True)
class Lookalikes:
    searches: list[Search]
    models: list[Model]
    """The model that looks texts up, the best of the others, and the blend."""
    span: tuple[float, float]
    kind: Literal["lookalikes"] = "lookalikes"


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
    """Whether the Φ curve is drawn. A figure without the curve names no formula."""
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
    """The place of the mix that is best on `tune`. The accuracies are measured on `test`."""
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
    """The title of the group of bars that begins with this bar."""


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
class GapSeries:
    name: str
    colour: str
    sigma: float | None
    """A model that cannot be told from a coin has no σ, and so no curve."""
    bands: list[Band]


@dataclass(frozen=True)
class Gaps:
    """Accuracy by gap, for one model or several."""

    series: list[GapSeries]
    kind: Literal["gaps"] = "gaps"


@dataclass(frozen=True)
class Hall:
    """The model's accuracy by gap. The browser adds the votes of the hall."""

    sigma: float | None
    widest: float
    names: dict[str, str]
    """What the key calls each kind of mark."""
    room_colour: str
    model_colour: str
    kind: Literal["hall"] = "hall"


@dataclass(frozen=True)
class Slider:
    """The mixes of two daters in equal steps, from all of the first to all of the second."""

    texts: list[tuple[float, float, float]]
    """A sample of the texts: the truth, and each dater's guess."""
    span: tuple[float, float]
    accuracies: list[float]
    lines: list[str]
    """A sentence for each mix."""
    start: int
    colour: str
    kind: Literal["slider"] = "slider"


@dataclass(frozen=True)
class Axis:
    title: str
    span: tuple[float, float]
    shows: Literal["place", "number", "percent"]
    """A place is a value on the run's scale, such as a year."""
    names: list[tuple[float, str]] = field(default_factory=list)
    """If there are any, they stand at these values in place of the numbers."""


@dataclass(frozen=True)
class Series:
    mark: Literal["line", "dashed", "linked", "dots", "cloud", "columns"]
    colour: str
    points: list[tuple[float, float]]
    name: str = ""
    """A series with a name is listed in the key."""
    whiskers: list[tuple[float, float]] = field(default_factory=list)


@dataclass(frozen=True)
class Graph:
    x: Axis
    y: Axis
    series: list[Series]
    kind: Literal["graph"] = "graph"


@dataclass(frozen=True)
class Pushes:
    """Words, each with how far it moves a guess, in rising order."""

    terms: list[tuple[str, float]]
    kind: Literal["pushes"] = "pushes"


@dataclass(frozen=True)
class Network:
    words: list[str]
    output: str
    colour: str
    kind: Literal["network"] = "network"


Drawing = (
    Bars
    | Bells
    | Cancel
    | Cloud
    | Drift
    | Gaps
    | Graph
    | Hall
    | Lookalikes
    | Luck
    | Mixes
    | Network
    | Pair
    | Pushes
    | Readers
    | Slider
    | Teacher
    | Waterfall
)


@dataclass(frozen=True)
class Notation:
    is_date: bool
    whole_years: bool
    """Whether a guess is told as a year, unless steps have to add up to it."""
    digits: int
    """The decimals of a guess, and of one word's step."""
    amount_digits: int
    """The decimals of a gap or an error, as the prose has them."""
    point: str
    """The decimal mark."""
    thousands: str


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    words: dict[str, str]
    """The browser fills the {slots} that are left. "alt" is the figure's point in a sentence."""
    notation: Notation
    is_still: bool = False
    """Whether its controls and its sentence are hidden."""
