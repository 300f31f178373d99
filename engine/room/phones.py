"""What a phone can reach: one page, and three calls to join, look and vote."""

import secrets
import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from ..errors import WhichNewerError
from .store import LOBBY, MOST_VOTERS, OVER, REVEALED, Store

MOST_BYTES = 1024
_PAGE = (Path(__file__).parent / "phone.html").read_text("utf-8")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'",
}


class Allowance:
    """For each key, `burst` requests at once and then `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self.burst, self.rate = burst, rate
        self._spent: dict[Hashable, float] = {}  # the moment at which all is regained

    def check(self, key: Hashable) -> None:
        if self._spent.get(key, 0) - time.monotonic() > (self.burst - 1) / self.rate:
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})

    def spend(self, key: Hashable) -> None:
        self.check(key)
        self._spent[key] = max(self._spent.get(key, 0), time.monotonic()) + 1 / self.rate


class Phones:
    """The handlers run on one thread, so they share the store's connection."""

    def __init__(self, store: Store, code: str) -> None:
        self.store, self.code = store, code
        # A hall may share one address, so its voters are limited one by one. An address that
        # guesses at codes can join no more for a while, but those already in go on voting.
        self.of_voter, self.guesses = Allowance(20, 4), Allowance(30, 1)
        self.joins, self.strangers = Allowance(MOST_VOTERS / 2, 5), Allowance(1000, 100)

    def app(self) -> Starlette:
        routes = [
            Route("/", self.page),
            Route("/join", self.join, methods=["POST"]),
            Route("/state", self.state),
            Route("/vote", self.vote, methods=["POST"]),
        ]
        handlers: dict[Any, Any] = {HTTPException: _refusal}
        return Starlette(routes=routes, exception_handlers=handlers, max_body_size=MOST_BYTES)

    async def page(self, request: Request) -> Response:
        self.strangers.spend(_address(request))
        return HTMLResponse(_PAGE, headers=_HEADERS)

    async def join(self, request: Request) -> Response:
        code, nickname = await _fields(request, code=str, nickname=str)
        self.guesses.check(_address(request))
        typed = "".join(code.split()).upper().encode(errors="replace")
        if not secrets.compare_digest(typed, self.code.encode()):
            self.guesses.spend(_address(request))
            raise HTTPException(403, "That is not this room's code.")
        self.joins.spend(_address(request))
        try:
            return JSONResponse({"token": self.store.join(self.code, nickname)}, headers=_HEADERS)
        except WhichNewerError as error:
            raise HTTPException(400, str(error)) from error

    async def state(self, request: Request) -> Response:
        return self._view(*self._voter(request))

    async def vote(self, request: Request) -> Response:
        voter, nickname = self._voter(request)
        number, side = await _fields(request, round=int, side=int)
        if side not in (0, 1) or not 0 <= number < self.store.room(self.code).rounds:
            raise HTTPException(400, "There is no such round or side.")
        if not self.store.vote(self.code, voter, number, side):
            raise HTTPException(409, "That round is not open.")
        return self._view(voter, nickname)

    def _voter(self, request: Request) -> tuple[int, str]:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if (voter := self.store.voter(self.code, token)) is None:
            self.strangers.spend(_address(request))
            raise HTTPException(401, "Join the room first.")
        self.of_voter.spend(token)
        return voter

    def _view(self, voter: int, nickname: str) -> Response:
        """All that a phone learns. Nothing in it depends on an answer that is still hidden."""
        room, picks = self.store.room(self.code), self.store.picks(voter)
        view = {
            "nickname": nickname,
            "comparative": room.comparative,
            "phase": room.phase,
            "round": room.current,
            "rounds": room.rounds,
            "pick": picks.get(room.current, [None])[0],
            "score": sum(side == newer for n, (side, newer) in picks.items() if n < room.revealed),
            "revealed": room.revealed,
        }
        if room.phase not in (LOBBY, OVER):
            question = self.store.question(self.code, room.current)
            view["cards"] = [card["text"] for card in question.cards]
            if room.phase == REVEALED:
                view |= {
                    "newer": question.newer,
                    "dates": [card["when"] for card in question.cards],
                }
        return JSONResponse(view, headers=_HEADERS)


async def _fields(request: Request, **kinds: type) -> list[Any]:
    try:
        body = await request.json()
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict) or any(type(body.get(k)) is not t for k, t in kinds.items()):
        raise HTTPException(400, f"Send JSON with {' and '.join(kinds)}.")
    return [body[name] for name in kinds]


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


async def _refusal(request: Request, error: HTTPException) -> Response:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)
