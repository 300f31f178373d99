"""A voter's phone gets these: its page once, and then a ballot whenever the game moves on."""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["lobby", "voting", "closed", "revealed", "over"]


@dataclass(frozen=True)
class PhonePage:
    words: dict[str, str]
    room: str
    """A key tells the room from others that have had its address. It is not the secret code."""


@dataclass(frozen=True)
class Answer:
    newer: int
    dates: list[str]


@dataclass(frozen=True)
class Ballot:
    """A ballot is all that a phone learns.

    Nothing in it depends on an answer that is still hidden.
    """

    nickname: str
    is_open: bool
    phase: Phase
    round: int
    rounds: int
    cards: list[str]
    """These are the two texts. The list is empty between rounds."""
    answer: Answer | None
    pick: int | None
    may_vote: bool
    score: int
    counted: int
    """This many rounds count for the score."""
    pause: float
    """A phone whose connection ends waits this many seconds before it connects again."""
