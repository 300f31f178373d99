"""What a phone can reach: one page, and three calls to join, look and vote."""

import json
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
from .words import date_word

MOST_BYTES = 1024
_LOOKS = 500  # a second, from the whole hall: one core answers those with time left for the votes
_PAGE = (Path(__file__).parent / "phone.html").read_text("utf-8")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'",
}


class Allowance:
    """For each key, `burst` requests at once and then `rate` a second. `refusal` names a word."""

    def __init__(self, burst: float, rate: float, refusal: str = "busy") -> None:
        self.burst, self.rate, self.refusal = burst, rate, refusal
        self._spent: dict[Hashable, float] = {}  # the moment at which all is regained

    def check(self, key: Hashable) -> None:
        if self._spent.get(key, 0) - time.monotonic() > (self.burst - 1) / self.rate:
            raise HTTPException(429, self.refusal, {"Retry-After": "1"})

    def spend(self, key: Hashable) -> None:
        self.check(key)
        self._spent[key] = max(self._spent.get(key, 0), time.monotonic()) + 1 / self.rate


class Phones:
    """The handlers run on one thread, so they share the store's connection."""

    def __init__(self, store: Store, code: str) -> None:
        self.store, self.code = store, code
        # A hall may share one address, so a whole room may come from one, and voters are limited
        # one by one. An address that guesses at codes can join no more for a while, but those
        # already in go on voting.
        self.of_voter, self.guesses = Allowance(20, 4), Allowance(30, 1, "many_wrong_codes")
        self.strangers = Allowance(3 * MOST_VOTERS, 100)

    def app(self) -> Starlette:
        routes = [
            Route("/", self.page),
            Route("/join", self.join, methods=["POST"]),
            Route("/state", self.state),
            Route("/vote", self.vote, methods=["POST"]),
        ]
        handlers: dict[Any, Any] = {HTTPException: self._refusal}
        return Starlette(routes=routes, exception_handlers=handlers, max_body_size=MOST_BYTES)

    async def page(self, request: Request) -> Response:
        self.strangers.spend(_address(request))
        words = json.dumps(self.store.room(self.code).wording).replace("<", "\\u003c")
        return HTMLResponse(_PAGE.replace("{/* words */}", words), headers=_HEADERS)

    async def join(self, request: Request) -> Response:
        code, nickname = await _fields(request, code=str, nickname=str)
        self.guesses.check(_address(request))
        typed = "".join(code.split()).upper().encode(errors="replace")
        if not secrets.compare_digest(typed, self.code.encode()):
            self.guesses.spend(_address(request))
            raise HTTPException(403, "wrong_code")
        if not self.store.room(self.code).is_open:
            raise HTTPException(410, "room_closed")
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
            raise HTTPException(409, "too_late")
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
            "open": bool(room.is_open),
            "phase": room.phase,
            "round": room.current,
            "rounds": room.rounds,
            "pick": picks.get(room.current, [None])[0],
            "score": sum(side == newer for n, (side, newer) in picks.items() if n in room.scored),
            "revealed": len(room.scored & self.store.played(self.code)),
            "every": max(1, self.store.voters(self.code) / _LOOKS),
        }
        if room.phase not in (LOBBY, OVER):
            question = self.store.question(self.code, room.current)
            view["cards"] = [card["text"] for card in question.cards]
            if room.phase == REVEALED:
                dates = [card["when"] for card in question.cards]
                view["newer"] = question.newer
                view["dates"] = [room.words.get(date_word(when), when) for when in dates]
        return JSONResponse(view, headers=_HEADERS)

    async def _refusal(self, request: Request, error: HTTPException) -> Response:
        """One that a voter can meet is in the room's words."""
        message = self.store.room(self.code).wording.get(error.detail, error.detail)
        return JSONResponse({"error": message}, error.status_code, error.headers)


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
