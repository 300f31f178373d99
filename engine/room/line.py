"""The app has two routes for rooms: a WebSocket to the slides, and the votes as a download."""

import asyncio
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..errors import WhichNewerError
from ..storage import in_words
from ..tables.writing import to_csv
from ..views.talk.questions import Plan
from ..views.talk.view import Line, News, Wish
from . import PATH, scores, steering
from .hosting import HOST
from .store import Store, default_path

_GLANCE = 0.1  # seconds between looks at the store's revision: SQLite cannot call us
_SECOND_TRY = 2.0  # seconds until trouble, such as a port in use, is looked into again
_PLAN, _WISH = TypeAdapter(Plan), TypeAdapter(Wish)


def line_for(plan: Plan) -> Line:
    """Tell the slides where their room is. They carry its plan, so it outlives a restart."""
    return Line(f"{PATH}/line", _PLAN.dump_json(plan).decode())


def votes_address(code: str) -> str:
    return f"{PATH}/{code}/votes.csv"


def votes_as_csv(code: str) -> str:
    with Store(default_path()) as store:
        return to_csv(scores.every_vote(store, store.room(code)))


def _download(request: Request) -> Response:
    code = request.path_params["code"]
    try:
        votes = votes_as_csv(code)
    except WhichNewerError as error:
        return PlainTextResponse(str(error), 404)
    saved_as = {"Content-Disposition": f'attachment; filename="room-{code}.csv"'}
    return Response(votes, headers=saved_as, media_type="text/csv")


async def _connect(socket: WebSocket) -> None:
    """Serve one tab of slides. It sends its plan, and then each wish once the last is answered."""
    if urlsplit(socket.headers.get("origin", "")).netloc != socket.headers.get("host"):
        await socket.close()  # a page of another site must not steer a room
        return
    await socket.accept()
    with suppress(WebSocketDisconnect, ValidationError):
        connection = _Connection(socket, _PLAN.validate_json(await socket.receive_text()))
        try:
            await connection.run()
        finally:
            HOST.tabs.show(connection, None)


class _Connection:
    def __init__(self, socket: WebSocket, plan: Plan) -> None:
        self.socket, self.plan = socket, plan
        self.wish, self.news = Wish(), News()
        self.watched: Store | None = None
        self.looked_at = 0.0

    async def run(self) -> None:
        """Answer each wish, and between wishes send news whenever there is some."""
        next_wish = asyncio.ensure_future(self.socket.receive_text())
        seen = None
        try:
            await asyncio.wait([next_wish])
            while True:
                now = self._circumstances()
                if next_wish.done():
                    self.wish = _WISH.validate_json(next_wish.result())
                    next_wish = asyncio.ensure_future(self.socket.receive_text())
                    await self._report(self.wish, is_answer=True)
                elif now != seen or self._is_time_to_try_again():
                    await self._report(steering.mere_look(self.wish, self.news), is_answer=False)
                seen = now
                await asyncio.wait([next_wish], timeout=_GLANCE)
        finally:
            next_wish.cancel()
            if self.watched:
                self.watched.db.close()

    def _circumstances(self) -> object:
        """Return all that news depends on. It is cheap to ask for, and to compare.

        The last news is part of it, so that a change during one look leads to another look.
        """
        if self.news.trouble and not self.news.room:
            return None
        try:
            self.watched = self.watched or Store(default_path())
            revision = self.watched.revision()
        except (WhichNewerError, OSError, sqlite3.Error):
            return None  # the next report says why
        is_served = self.news.room is not None and HOST.serves(self.news.room.code)
        return revision, is_served, HOST.tabs.leader_for(self), self.news

    def _is_time_to_try_again(self) -> bool:
        room = self.news.room
        is_awaited = self.wish.listens and room and room.is_open and not room.invitation
        is_due = time.monotonic() - self.looked_at > _SECOND_TRY
        return bool(self.news.trouble or is_awaited) and is_due

    async def _report(self, wish: Wish, is_answer: bool) -> None:
        news = await asyncio.to_thread(self._steer, wish)
        if is_answer or news != self.news:
            await self.socket.send_text(to_json(replace(news, is_answer=is_answer)).decode())
        self.news, self.looked_at = news, time.monotonic()

    def _steer(self, wish: Wish) -> News:
        try:
            with Store(default_path()) as store:
                return steering.steer(store, HOST, self.plan, self, wish)
        except WhichNewerError as error:
            return News(trouble=str(error))
        except OSError as error:
            return News(trouble=f"The votes cannot be kept. {in_words(error)}")
        except sqlite3.Error as error:
            return News(trouble=f"The votes cannot be kept. {error}")


app = Starlette(routes=[WebSocketRoute("/line", _connect), Route("/{code}/votes.csv", _download)])
