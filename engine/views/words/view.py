"""The browser gets the page Words in these forms."""

from dataclasses import dataclass

from ..game.view import Measure
from ..rules import Rules


@dataclass(frozen=True)
class Piece:
    """A piece is a file with a stretch of the terms, in alphabetical order, and their counts by
    bin."""

    first: str
    file: str


@dataclass(frozen=True)
class Counts:
    pieces: list[Piece]
    terms: int
    has_short_forms: bool
    starts: list[float]
    """Each bin starts at this place on the scale."""
    middles: list[float]
    totals: list[float]
    """Each bin has this many texts."""
    rules: Rules
    not_found: dict[str, str]


@dataclass(frozen=True)
class Ranking:
    """A ranking has the terms of one kind that move a guess furthest, with their amounts,
    rising."""

    title: str
    terms: list[tuple[str, float]]


@dataclass(frozen=True)
class WordsPage:
    title: str
    counts: Counts
    measure: Measure
    colours: list[str]
    """There is a colour for each term that can be drawn at once."""
    at_first: list[str]
    method: str
    listener: str
    """This is the name of the model that the rankings come from."""
    rankings: list[Ranking]
