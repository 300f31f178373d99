"""The browser gets the lab in these forms."""

from dataclasses import dataclass

from ..game.view import Measure


@dataclass(frozen=True)
class Specimen:
    """A specimen is a card of the quiz."""

    text: str
    truth: float
    when: str
    group: int
    partner: float
    """The model to blend with made this stored guess, and never read the text."""


@dataclass(frozen=True)
class Shelves:
    """The lab's file holds two shelves of texts. No group has texts on both."""

    training: list[Specimen]
    """The training texts are shuffled, and a model reads the first so many."""
    unseen: list[Specimen]


@dataclass(frozen=True)
class Lab:
    title: str
    file: str
    measure: Measure
    smallest_gap: float
    """Two texts make a pair if their truths are at least this far apart."""
    sizes: list[int]
    """A student can choose among these numbers of training texts."""
    partner: str
    about_the_texts: str
    about_the_partner: str
