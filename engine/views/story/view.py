"""The browser gets the story in these forms."""

from dataclasses import dataclass

from ..dating.view import Box
from ..figures.view import Figure
from ..workbench.view import Workbench


@dataclass(frozen=True)
class Plate:
    """A plate is a figure, under the name by which `?figure=` shows it alone."""

    name: str
    heading: str
    """The heading is the last one above the figure."""
    figure: Figure


@dataclass(frozen=True)
class TextBox:
    """The box dates a text as one types. The host gives it its model."""

    box: Box


@dataclass(frozen=True)
class TwoBlends:
    """Two blends are the workbench in brief.

    The host sends their rows when the reader comes near.
    """

    workbench: Workbench


@dataclass(frozen=True)
class Chapter:
    """A chapter has an anchor, which is empty for the opening that stands before the first."""

    anchor: str
    title: str
    parts: list[str | Plate | TextBox | TwoBlends]
    """A string is HTML from the Markdown reader."""


@dataclass(frozen=True)
class Story:
    title: str
    language: str
    chapters: list[Chapter]
    left_out: list[str]
    """The chapters with these anchors gave way. A paragraph that links to one goes with it."""
    deck: str
    """The reader's games are saved under this key, and give their own σ."""
    credit: str
    words: dict[str, str]
    colours: dict[str, str]
    pictures: dict[str, str]
    pages: dict[str, str]
    """Each page that the host has gives its address.

    A paragraph that links to another is dropped.
    """
