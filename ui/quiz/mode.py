"""What a kind of game has to offer. An instance is one dealt game, with the answers in it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

from engine.quiz.saved import Result, Saved
from engine.run import Run

from . import links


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

    def catch_up(self, number: int) -> None:  # noqa: B027
        """Take up the texts of a round to come, if they have arrived since the deal."""


def squares(rights: Sequence[bool], who: str) -> str:
    return (
        f"{''.join('✅' if right else '❌' for right in rights)} {sum(rights)}/{len(rights)} {who}"
    )
