"""A game as the player's browser keeps it: its link, the answers so far, and the round on show.

This is all the state that a game has. It goes open → revealed → open … → over, and a move that
does not fit, such as the second half of a double click, changes nothing.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlencode

from pydantic import Field, TypeAdapter, ValidationError

VERSION = 2
PAIRS, GUESS, WORDS = "pairs", "guess", "words"
Number = Annotated[float, Field(ge=-1e15, le=1e15)]
Result = tuple[Number, Number, Number]
"""Of a pair: its gap, and 1 or 0 for the player and the model. Of a guess: the truth, and what the
player and the model said."""


@dataclass(frozen=True)
class Saved:
    deck: str
    """A fingerprint of the run's deck: on another, the link would deal other texts."""
    mode: str
    link: dict[str, str]
    rounds: int
    day: date
    """In UTC, of the first answer."""
    picks: tuple[Number, ...] = ()
    current: int = 0
    results: tuple[Result, ...] = ()
    keyword_rounds: tuple[int, ...] = ()
    played: Number = 0
    """The time of the last move, in seconds."""
    version: Literal[2] = 2

    def __post_init__(self) -> None:
        if not 0 <= self.current <= len(self.picks) <= min(self.current + 1, self.rounds):
            raise ValueError("the picks do not lead to this round")
        if len(self.results) > len(self.picks):
            raise ValueError("there are more results than picks")

    @property
    def key(self) -> str:
        return game_key(self.deck, self.mode, self.link)

    @property
    def revealed(self) -> bool:
        return len(self.picks) > self.current

    @property
    def over(self) -> bool:
        return self.current == self.rounds

    @property
    def is_finished(self) -> bool:
        """Every round is answered, whether or not the player has gone on to the result."""
        return len(self.results) == self.rounds

    def answer(self, number: int, pick: float, result: Result, on_keywords: bool = False) -> Self:
        """Only the first answer in the open round counts."""
        if number != self.current or self.revealed or self.over:
            return self
        return replace(
            self,
            picks=(*self.picks, pick),
            results=(*self.results, result),
            keyword_rounds=(*self.keyword_rounds, *[number] * on_keywords),
        )

    def advance(self, number: int) -> Self:
        """Leave round `number`, if it is the one being revealed."""
        is_due = number == self.current and self.revealed
        return replace(self, current=number + 1) if is_due else self

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"day": self.day.isoformat()}


_CHECK = TypeAdapter(Saved)


def game_key(deck: str, mode: str, link: Mapping[str, str]) -> str:
    return f"{VERSION}/{deck}/{mode}?{urlencode(sorted(link.items()))}"


def read_games(stored: Iterable[Any], deck: str, today: date) -> dict[str, Saved]:
    """By key, the last played last. What is damaged, or of a later release, is passed over.

    Version 1 kept one game of pairs, with no results, and is taken to be of this `deck`.
    """
    games = []
    for each in stored:
        if isinstance(each, dict) and each.get("version") == 1:
            each = each | {"version": 2, "deck": deck, "mode": PAIRS, "rounds": 10, "day": today}
        try:
            games.append(_CHECK.validate_python(each))
        except ValidationError:
            continue
    return {game.key: game for game in sorted(games, key=lambda game: game.played)}


def unfinished(games: Iterable[Saved], deck: str, mode: str) -> Saved | None:
    """The game to go on with: the last one played, unless it is over."""
    mine = [game for game in games if (game.deck, game.mode) == (deck, mode)]
    return mine[-1] if mine and not mine[-1].over else None
