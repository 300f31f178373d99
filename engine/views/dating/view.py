"""The browser gets the text box and the model behind it in these forms."""

from dataclasses import dataclass
from typing import Literal

from ...dating.passage_sides import Side
from ..game.view import Measure
from ..rules import Rules


@dataclass(frozen=True)
class Block:
    name: str
    ngrams: int
    number: Literal["int8", "float16", "float32"]
    """The block's weights are numbers of this type."""


@dataclass(frozen=True)
class Fit:
    """A fit is one fitted dater. The last four fields are those of its `Readout`."""

    dater: str
    share: float
    """A dater that was fitted several times gives each fit an equal share."""
    blocks: list[Block]
    intercepts: list[float]
    step: float
    waves: list[list[float]]
    dates: list[float]


@dataclass(frozen=True)
class Ends:
    """A rating has two ends, and a margin within which `Scale.within` keeps a guess's order."""

    low: float
    high: float
    margin: float


@dataclass(frozen=True)
class Model:
    file: str
    """This file holds the fits' weights."""
    fits: list[Fit]
    shares: dict[str, float]
    fading: list[tuple[float, float]]
    """These are the points and widths of the integral that gives each word its amount."""
    sentences: int
    years: list[float]
    """A bare number in this range is blanked as a year. If it is empty, nothing is blanked."""
    ends: Ends | None
    rules: Rules


@dataclass(frozen=True)
class Spread:
    """A spread has the fields of a `DateSpread`."""

    dates: list[float]
    guesses: list[float]
    coefficients: list[list[float]]
    tail: float
    values: list[float]


@dataclass(frozen=True)
class Sides:
    """These fields of a `PassageSides` say when the range is open on each side."""

    earlier: Side
    later: Side
    latest_guess: float
    most_unseen: float


@dataclass(frozen=True)
class Reading:
    """A reading is what the model makes of a text."""

    words: list[str]
    amounts: list[float]
    guess: float
    unseen: float
    """The model lacks this share of the text's words and pairs of words."""
    cut_at: Literal["sentences", "characters"] | None = None
    """If the model did not read all of the text, this is the limit that stopped it."""
    doubt: Literal["short", "unknown"] | None = None


@dataclass(frozen=True)
class Example:
    """Python reads an example beforehand, so that the page can show it before the model has
    loaded."""

    name: str
    """The name stands on a button. For a text to forge, it is the text's key in a link."""
    text: str
    reading: Reading
    about: str


@dataclass(frozen=True)
class Forge:
    originals: list[Example]
    goal: float


@dataclass(frozen=True)
class Box:
    model: Model
    spread: Spread
    sides: Sides | None
    """Without these, the range is always closed."""
    measure: Measure
    examples: list[Example]
    forge: Forge | None
    words: dict[str, str]
    """The browser fills the {slots} that are left."""


@dataclass(frozen=True)
class Fetched:
    """A reference in the box, such as an arXiv id, stands for this text."""

    reference: str
    text: str


@dataclass(frozen=True)
class AppBox:
    box: Box
    text: str | None
    """The visitor had typed this text before they left the page, or switched the run."""
    words_page: str | None
    fetched: Fetched | None
