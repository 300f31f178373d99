"""What the browser gets to draw the workbench."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Axis:
    title: str
    limits: tuple[float, float]


@dataclass(frozen=True)
class Bands:
    """The pairs of rows, in bands of their gap."""

    title: str
    reach: list[float]
    """The bands' edges."""
    counts: list[int]
    gaps: list[float]
    groups: list[int] | None


@dataclass(frozen=True)
class Rows:
    """A sample of the fitted rows, ready for a plain weighted mean. Arrays are base64 doubles."""

    stamp: str
    truth: str
    guesses: list[str]
    true_axis: Axis
    guess_axis: Axis
    is_date: bool
    bands: Bands | None
    """None if the truth is a yes or no."""


@dataclass(frozen=True)
class Model:
    label: str
    colour: str


@dataclass(frozen=True)
class Side:
    name: str
    colour: str
    shares: list[float]


@dataclass(frozen=True)
class Panel:
    stamp: str
    """That of its `Rows`."""
    own: Side
    other: Side
    models: list[Model]
    locked: list[int]
    heard: float | None
    """When the last move was made that the server knows of."""
    metric: str
    unit: str
    digits: int
    exact: float | None
    """The score on all rows, if the browser has only a sample."""


@dataclass(frozen=True)
class Cell:
    shares: list[float]
    words: str
    as_good: bool
    shade: float


@dataclass(frozen=True)
class Triangle:
    models: list[str]
    step: int
    cells: list[Cell]
    best: list[float]
    ends: list[str]
    hint: str
    takeaway: str
    blends: list[Side]


@dataclass(frozen=True)
class Download:
    """A file that the browser saves at once, and once for each `stamp`."""

    stamp: str
    name: str
    content: str
    """In base64."""
