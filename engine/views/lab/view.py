"""The lab, as the browser gets it."""

from dataclasses import dataclass

from ..game.view import Measure


@dataclass(frozen=True)
class Specimen:
    """A card of the quiz."""

    text: str
    truth: float
    when: str
    group: int
    partner: float
    """This is the stored guess of the model to blend with, which never read the text."""


@dataclass(frozen=True)
class Shelves:
    """The content of the lab's file. No group has texts on both shelves."""

    training: list[Specimen]
    """They are shuffled, and a model reads the first so many."""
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
