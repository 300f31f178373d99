"""The server's half of a game: from the browser's saved games and one move, to the next screen.

The browser holds how far a game has got. The server holds the answers, and can deal them again
from the link, so a restart loses nothing.
"""

import time
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, FiniteFloat

from engine.corpus.text import fingerprint
from engine.errors import WhichNewerError
from engine.quiz.dealing import daily, today
from engine.quiz.saved import Saved, game_key, read_games, unfinished
from engine.quiz.themes import ALL, themes
from engine.run import Run

from .. import loaders
from . import links, options, screens
from .links import Link
from .mode import Mode

_GAMES_KEPT = 20


class Move(BaseModel):
    do: Literal["open", "look", "answer", "next", "finish", "new", "daily", "options", "start"]
    round: int = 0
    pick: FiniteFloat = 0
    link: Link = {}


class Request(BaseModel):
    id: str
    move: Move
    link: Link
    """The game on show, or the one in the address bar."""
    games: list[Any]
    """As stored. A move within a game brings that game alone."""


@dataclass
class Reply:
    html: str
    link: Link | None = None
    """For the address bar."""
    key: str = ""
    save: dict[str, Any] = field(default_factory=dict)
    is_partial: bool = False
    lacks_text: str | None = None
    """Why a game that nobody chose opens on keyword cards."""


@loaders.per_run
def deck_of(run: Run) -> str:
    """What a saved game belongs to. New weights leave it as it is."""
    return fingerprint(f"{run.deck['id'].tolist()} {run.deck['target'].round(3).tolist()}")


class Table:
    """One visitor's dealt games of one kind."""

    def __init__(self, run: Run, kind: type[Mode]) -> None:
        self.run, self.kind, self.deck = run, kind, deck_of(run)
        self._dealt: dict[str, Mode] = {}

    def respond(self, request: Request, address: str, notice: str = "") -> Reply:
        """`address` is the page's, ready for a game's parameters."""
        move, games = request.move, read_games(request.games, self.deck, today())
        upgraded = {key: game.stored() for key, game in games.items() if not game.played}
        going = unfinished(games.values(), self.deck, self.kind.name)
        if move.do == "options":
            wanted = move.link or self._another(request.link)
            return Reply(options.screen(self.run, *links.decode(self.run, wanted)))
        try:
            game = self._open(self._link(move, request.link, going), games)
        except WhichNewerError as error:
            notice = f"That game cannot be dealt. {error}"
            game = self._open(going.link if going else {}, games)
        before = self._saved(game, games)
        saved = _moved(game, before, move)
        if saved.picks and (saved != games.get(saved.key) or move.do in ("open", "start")):
            saved = games[saved.key] = replace(saved, played=time.time())
            upgraded[saved.key] = saved.stored()
        reply = Reply("", game.link, saved.key, upgraded)
        if saved.over:
            link = address + urlencode(game.link)
            reply.html = screens.of_the_end(game, saved, games.values(), link, notice)
            return reply
        view = game.reveal(saved) if saved.revealed else game.ask(saved.current)
        reply.html = screens.of_a_round(game, saved, view, notice)
        reply.is_partial = view.is_partial
        if move.do in ("next", "look"):
            game.prepare(saved.current)
        elif not saved.revealed:  # the first cards go out before a dater is loaded
            reply.is_partial = True
        if move.do == "open" and not (request.link or going):
            reply.lacks_text = game.why_keywords(1) and game.why_keywords(0)
        return reply

    def _link(self, move: Move, shown: Link, going: Saved | None) -> Link:
        if move.do == "new":
            return self._another(shown)
        if move.do == "daily":
            settings = replace(daily(), deck=themes(self.run)[0])
            return links.encode(self.run, settings, self.run.weights)
        return move.link or shown or (going.link if going else {})

    def _another(self, shown: Link) -> Link:
        """Of the same kind, and against the blend that the visitor has now."""
        return {"deck": ALL} | shown | {"seed": "", "blend": ""}

    def _open(self, asked: Link, games: dict[str, Saved]) -> Mode:
        names = self.kind.link_names
        asked = {name: value for name, value in asked.items() if name in names}
        link = links.encode(self.run, *links.decode(self.run, asked))
        link = {name: value for name, value in link.items() if name in names}
        key = game_key(self.deck, self.kind.name, link)
        keyword_rounds = games[key].keyword_rounds if key in games else ()
        is_dealt = key in self._dealt
        self._dealt[key] = (
            self._dealt.pop(key) if is_dealt else self.kind(self.run, link, keyword_rounds)
        )
        for old in list(self._dealt)[:-_GAMES_KEPT]:
            del self._dealt[old]
        return self._dealt[key]

    def _saved(self, game: Mode, games: dict[str, Saved]) -> Saved:
        """The game as far as it has got. If it was stored without results, it is played again."""
        fresh = Saved(self.deck, game.name, game.link, game.rounds, today())
        stored = games.get(fresh.key, fresh)
        if len(stored.results) == len(stored.picks) and stored.rounds == game.rounds:
            return stored
        for number, pick in enumerate(stored.picks[: game.rounds]):
            fresh = _moved(game, fresh, Move(do="answer", round=number, pick=pick))
            fresh = fresh.advance(number) if number < stored.current else fresh
        return fresh


def _moved(game: Mode, saved: Saved, move: Move) -> Saved:
    if move.do == "answer" and not saved.over:
        result, on_keywords = game.judge(saved.current, move.pick), game.why_keywords(saved.current)
        return saved.answer(move.round, move.pick, result, bool(on_keywords))
    if move.do in ("next", "finish") and (moved := saved.advance(move.round)) != saved:
        if not moved.over:
            game.catch_up(moved.current)
        return moved
    return saved
