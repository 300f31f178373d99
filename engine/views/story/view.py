"""The story, as the browser gets it."""

from dataclasses import dataclass

from ..dating.view import Box
from ..figures.view import Figure
from ..workbench.view import Workbench


@dataclass(frozen=True)
class Plate:
    """A figure, under the name by which `?figure=` shows it alone."""

    name: str
    heading: str
    """The last heading above the figure."""
    figure: Figure


@dataclass(frozen=True)
class TextBox:
    """The box that dates a text as one types. The host gives it its model."""

    box: Box


@dataclass(frozen=True)
class TwoBlends:
    """The workbench in brief. The host gives it its rows when the reader comes near."""

    workbench: Workbench


@dataclass(frozen=True)
class Chapter:
    """A chapter. The opening, which stands before the first, is one with an empty anchor."""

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
    """The anchors of chapters that gave way. A paragraph that links to one goes with it."""
    deck: str
    """The key under which the reader's games are saved, for their own σ."""
    credit: str
    words: dict[str, str]
    colours: dict[str, str]
    pictures: dict[str, str]
    pages: dict[str, str]
    """The address of each page that the host has. A paragraph that links to another is dropped."""
