"""The browser gets the figures in these forms. Each drawing has its module in `web/figures/`."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Model:
    name: str
    colour: str


@dataclass(frozen=True)
class Text:
    """A figure's text is from the deck. Where its words are not at hand, its keywords stand in."""

    id: str
    """The id is the text's public one, as the run's own may hold a file's name."""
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
    """The drift shows words, each at the place on the scale that it is typical of.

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
    """A sum has a text's strongest words, and the model's guess without any set of them."""

    text: Text
    terms: list[str]
    marks: list[int]
    """Each word of the text has its place among the terms, or -1."""
    outcomes: list[list[float]]
    """An outcome is each term's amount and then the guess.

    Bit n of its place strikes term n out.
    """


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
    """A likeness is a training text that shares rare phrases with the text at hand.

    Its words are not shown.
    """

    truth: float
    when: str
    share: float
    """The training text's label has this share in the guess."""
    phrases: list[str]
    caption: str
    link: str | None


@dataclass(frozen=True)
class Search:
    text: Text
    marks: list[bool]
    """Each word of the text is marked if it is part of a shared phrase."""
    found: list[Likeness]
    guesses: list[float]
    """There is one guess for each of the figure's models."""


@dataclass(frozen=True)
class Lookalikes:
    searches: list[Search]
    models: list[Model]
    """The models are the one that looks texts up, the best of the others, and the blend."""
    span: tuple[float, float]
    kind: Literal["lookalikes"] = "lookalikes"


@dataclass(frozen=True)
class Cloud:
    points: list[tuple[float, float]]
    """The points are the truth and the guess of some test texts. The other numbers are of all."""
    span: tuple[float, float]
    centre: tuple[float, float]
    slope: float
    stretches: list[tuple[float, float]]
    """Each stretch is a factor that spreads the guesses out, and their mean error after that."""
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
    """A figure that does not draw the Φ curve names no formula."""
    bands: list[Band]
    model: Model
    kind: Literal["bells"] = "bells"


@dataclass(frozen=True)
class Cancel:
    errors: list[tuple[float, float]]
    """The errors are two made-up columns, uncorrelated, and each with a root mean square of 1."""
    colours: tuple[str, str, str]
    kind: Literal["cancel"] = "cancel"


@dataclass(frozen=True)
class Arch:
    """An arch has the mixes of two models, from all of the first to all of the second."""

    first: Model
    second: Model
    accuracies: list[float]
    chosen: int
    """The mix at this place is best on `tune`. The accuracies are measured on `test`."""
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
    """The teacher typically guesses this for a text with the query's label."""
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
    """A bar with a title begins a group of bars."""


@dataclass(frozen=True)
class Bars:
    bars: list[Bar]
    origin: float
    axis: str
    """The axis' title stands under this key among the words."""
    kind: Literal["bars"] = "bars"


@dataclass(frozen=True)
class Luck:
    tries: list[tuple[float, float]]
    """Each random guesser has an accuracy on the texts that pick the best, and on fresh ones."""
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
    """This figure shows accuracy by gap, for one model or several."""

    series: list[GapSeries]
    kind: Literal["gaps"] = "gaps"


@dataclass(frozen=True)
class Hall:
    """This figure shows the model's accuracy by gap. The browser adds the votes of the hall."""

    sigma: float | None
    widest: float
    names: dict[str, str]
    """The key calls each kind of mark by these names."""
    room_colour: str
    model_colour: str
    kind: Literal["hall"] = "hall"


@dataclass(frozen=True)
class Slider:
    """A slider has the mixes of two daters in equal steps, from all of one to all of the other."""

    texts: list[tuple[float, float, float]]
    """Each of some sampled texts has its truth, and each dater's guess."""
    span: tuple[float, float]
    accuracies: list[float]
    lines: list[str]
    """There is a sentence for each mix."""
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
    """If the axis has names, they stand at these values in place of the numbers."""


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
    """Pushes are words, each with how far it moves a guess, in rising order."""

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
    """A guess may be told as a whole year, unless steps have to add up to it."""
    digits: int
    """A guess, and one word's step, have this many decimals."""
    amount_digits: int
    """A gap or an error has this many decimals, as in the prose."""
    point: str
    """The point is the decimal mark."""
    thousands: str


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    words: dict[str, str]
    """The browser fills the {slots} that are left. "alt" is the figure's point in a sentence."""
    notation: Notation
    is_still: bool = False
    """A still figure hides its controls and its sentence."""
