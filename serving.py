"""`whichnewer app` runs this. It adds a warm-up, a check of Host, and the routes of rooms.

Streamlit runs nothing until a browser has loaded its scripts. In that time a thread opens the first
run and deals a game, which loads what every later game needs.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.routing import Mount
from starlette.types import Receive, Scope, Send

from engine import config, room


def _warm_up() -> None:
    from engine.errors import WhichNewerError
    from ui import games, loaders

    with suppress(WhichNewerError, OSError):  # the page will say so
        games.dealer(loaders.run()).warm_up()


@asynccontextmanager
async def _lifespan(app: st.App) -> AsyncIterator[None]:
    Thread(target=_warm_up, daemon=True).start()
    yield


async def _rooms(scope: Scope, receive: Receive, send: Send) -> None:
    from engine.room import line  # which brings pandas, so it must not delay the start

    await line.app(scope, receive, send)


app = st.App(
    Path(__file__).with_name("streamlit_app.py"),
    lifespan=_lifespan,
    routes=[Mount(room.PATH, _rooms)] if config.rooms_allowed() else [],
    # Streamlit holds only its WebSocket to this setting, and would serve a download to any name.
    middleware=[Middleware(TrustedHostMiddleware, st.get_option("server.allowedHosts") or None)],
)
