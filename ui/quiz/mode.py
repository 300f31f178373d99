"""What a kind of game has to offer. An instance is one dealt game, with the answers in it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from html import escape
from typing import ClassVar, Generic, NamedTuple

from engine.quiz.cards import AnyHand, caught_up
from engine.quiz.saved import Result, Saved
from engine.run import Run

from . import links, opponent
from .reasons import Tints

_MODEL = "The model"


class View(NamedTuple):
    """A round's or the ending's own part of the screen."""

    table: str
    """HTML."""
    verdict: str = ""
    remark: str = ""
    buttons: str = ""
    """HTML."""
    legend: str = ""
    """HTML."""
    is_partial: bool = False
    """Whether asking again in a moment will give more."""


class Mode(ABC):
    name: ClassVar[str]
    link_names: ClassVar[Sequence[str]] = links.NAMES
    has_options: ClassVar[bool] = False
    title: str
    lead: str
    """The one line that explains the game."""
    rounds: int

    def __init__(self, run: Run, link: links.Link, keyword_rounds: Collection[int]) -> None:
        self.run, self.link = run, link
        self.settings, self.weights = links.decode(run, link)
        self.deal(keyword_rounds)

    @abstractmethod
    def deal(self, keyword_rounds: Collection[int]) -> None: ...

    @abstractmethod
    def judge(self, number: int, pick: float) -> Result: ...

    @abstractmethod
    def ask(self, number: int) -> View: ...

    @abstractmethod
    def reveal(self, saved: Saved) -> View: ...

    @abstractmethod
    def ending(self, saved: Saved, games: Collection[Saved]) -> View: ...

    @abstractmethod
    def score(self, saved: Saved) -> str:
        """HTML."""

    @abstractmethod
    def boast(self, saved: Saved) -> list[str]:
        """The lines of a result to share."""

    def is_good(self, result: Result) -> bool:
        return bool(result[1])

    def why_keywords(self, number: int) -> str | None:
        return None

    def prepare(self, number: int) -> None:  # noqa: B027
        """Start on what the round's reveal will need, while the player reads."""

    def catch_up(self, number: int) -> None:  # noqa: B027
        """Take up the texts of a round to come, if they have arrived since the deal."""


class TextMode(Mode, Generic[AnyHand]):
    """A game with the deck's cards, against the model."""

    hands: list[AnyHand]

    @cached_property
    def model(self) -> Run:
        return opponent.with_weights(self.run, self.weights)

    @cached_property
    def rival(self) -> str:
        """The opponent's name, to begin a sentence. An imported model alone keeps its own."""
        first, *others = (name for name, weight in self.weights.items() if weight)
        return self.run.label(first) if first in self.run.imported and not others else _MODEL

    @property
    def the_rival(self) -> str:
        """Within a sentence."""
        return self.rival.lower() if self.rival == _MODEL else self.rival

    def score_line(self, you: int, model: int) -> str:
        """HTML."""
        return f'You <b class="you">{you}</b> · {escape(self.rival)} <b class="model">{model}</b>'

    def why_keywords(self, number: int) -> str | None:
        return self.hands[number].why_keywords

    def prepare(self, number: int) -> None:
        Tints(self.model, self.hands[number].cards)

    def catch_up(self, number: int) -> None:
        self.hands[number] = caught_up(self.run, self.hands[number])


def squares(rights: Sequence[bool], who: str) -> str:
    return (
        f"{''.join('✅' if right else '❌' for right in rights)} {sum(rights)}/{len(rights)} {who}"
    )
