"""A phone can reach only this: one page, a call to join, a call to vote, and a stream of news."""

import asyncio
import secrets
import sys
import time
from collections.abc import AsyncIterator, Hashable
from typing import Any

from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from ..errors import WhichNewerError
from ..views import modules
from ..views.phone.view import PhonePage
from .ballots import Stage
from .store import MOST_VOTERS, Store, Voter

MOST_BYTES = 1024
KEEPS_CONNECTIONS = sys.platform != "win32"
"""On Windows a server can watch only 512 connections. There, a stream ends after one ballot."""
_ENTRY = "phone/phone.js"
_HEARTBEAT = 5.0  # seconds; by its absence a phone learns that its connection has died
_CONNECTIONS_A_SECOND = 500  # from the whole hall, which leaves one core time for the votes
_HEADERS = {"Cache-Control": "no-store"}


class Allowance:
    """Each key may make `burst` requests at once, and then `rate` a second.

    `refusal` names the word that a phone shows when it has made too many.
    """

    def __init__(self, burst: float, rate: float, refusal: str = "busy") -> None:
        self.burst, self.rate, self.refusal = burst, rate, refusal
        self._whole_again: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        if self._whole_again.get(key, 0) - time.monotonic() > (self.burst - 1) / self.rate:
            raise HTTPException(429, self.refusal, {"Retry-After": "1"})

    def spend(self, key: Hashable) -> None:
        self.check(key)
        start = max(self._whole_again.get(key, 0), time.monotonic())
        self._whole_again[key] = start + 1 / self.rate


class Phones:
    """All handlers run on one thread, so they share the store's connection."""

    def __init__(self, store: Store, code: str) -> None:
        self.store, self.code = store, code
        # A hall may share one address, so a whole room may come from one, and voters are limited
        # one by one. An address that guesses at codes can join no more for a while, but those
        # already in go on voting.
        self.of_voter = Allowance(20, 4)
        self.guesses = Allowance(30, 1, "many_wrong_codes")
        self.strangers = Allowance(3 * MOST_VOTERS, 100)
        self._revision = store.revision()
        self.stage = Stage.of(store, code)
        self._pause = self._pause_for_this_hall()
        self._moved = asyncio.Event()

    def app(self) -> Starlette:
        routes = [
            Route("/", self.page),
            Route("/join", self.join, methods=["POST"]),
            Route("/news", self.news),
            Route("/vote", self.vote, methods=["POST"]),
        ]
        handlers: dict[Any, Any] = {HTTPException: self._refusal}
        return Starlette(routes=routes, exception_handlers=handlers, max_body_size=MOST_BYTES)

    def catch_up(self) -> None:
        """Read what has changed in the store. If the game has moved, wake every phone's stream."""
        revision = self.store.revision()
        if revision == self._revision:
            return
        self._revision, self._pause = revision, self._pause_for_this_hall()
        stage = Stage.of(self.store, self.code)
        if stage != self.stage:
            self.stage = stage
            self._moved.set()
            self._moved = asyncio.Event()

    async def page(self, request: Request) -> Response:
        self.strangers.spend(_address(request))
        room = self.store.room(self.code)
        words = room.wording
        view = PhonePage(words, room.opened)
        page = modules.document(_ENTRY, view, words["title"], language=words["language"])
        return HTMLResponse(page, headers=_HEADERS)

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

    async def news(self, request: Request) -> Response:
        """Stream server-sent events. A browser can give these its token only in the address."""
        voter = self._voter(request, request.query_params.get("token", ""))
        if voter is None:
            stranger = b"event: stranger\ndata:\n\n"
            return Response(stranger, headers=_HEADERS, media_type="text/event-stream")
        self.catch_up()
        return StreamingResponse(self._ballots(voter), 200, _HEADERS, "text/event-stream")

    async def vote(self, request: Request) -> Response:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if (voter := self._voter(request, token)) is None:
            raise HTTPException(401, "Join the room first.")
        number, side = await _fields(request, round=int, side=int)
        if side not in (0, 1) or not 0 <= number < self.stage.room.rounds:
            raise HTTPException(400, "There is no such round or side.")
        if not self.store.vote(self.code, voter.id, number, side):
            raise HTTPException(409, "too_late")
        return JSONResponse({"pick": side}, headers=_HEADERS)

    async def _ballots(self, voter: Voter) -> AsyncIterator[bytes]:
        """Yield a voter's ballot now, and again whenever the game moves, until the room closes."""
        while True:
            stage, moved = self.stage, self._moved
            ballot = stage.ballot(voter, self.store.picks(voter.id), self._pause)
            yield b"data: " + to_json(ballot) + b"\n\n"
            if not (stage.room.is_open and KEEPS_CONNECTIONS):
                return
            while not moved.is_set():
                try:
                    async with asyncio.timeout(_HEARTBEAT):
                        await moved.wait()
                except TimeoutError:
                    yield b"event: heartbeat\ndata:\n\n"

    def _voter(self, request: Request, token: str) -> Voter | None:
        """Find whose token this is, and count the request against their allowance."""
        voter = self.store.voter(self.code, token)
        if voter is None:
            self.strangers.spend(_address(request))
        else:
            self.of_voter.spend(token)
        return voter

    def _pause_for_this_hall(self) -> float:
        return max(1, self.store.voters(self.code) / _CONNECTIONS_A_SECOND)

    async def _refusal(self, request: Request, error: HTTPException) -> Response:
        """Answer a refused request. If a voter can meet the refusal, it is in the room's words."""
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
