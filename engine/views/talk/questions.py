"""A hall is asked these questions, and a room stores them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Card:
    """The oldest rooms have stored only a card's text and date."""

    text: str
    when: str
    id: str = ""
    caption: str = ""
    guess: str = ""
    why_keywords: str | None = None


@dataclass(frozen=True)
class Question:
    cards: list[Card]
    newer: int
    model: int | None
    """The blend picks this side."""
    confidence: float
    gap: float | None = None
    """The oldest rooms have not stored the gap."""


@dataclass(frozen=True)
class Plan:
    """A plan holds what a room needs to open, and what tells it from other rooms."""

    run: str
    talk: str
    """A key stands for the talk's pairs. It is empty on the Room page."""
    questions: list[Question]
    comparative: str
    words: dict[str, str] = field(default_factory=dict)
    code: str | None = None
    """The Room page opens its room beforehand, and names it here."""
