"""What `whichnewer app` has Streamlit run: the app, with a quicker first card and a check of Host.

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


def _warm_up() -> None:
    from engine.errors import WhichNewerError
    from ui import games, loaders

    with suppress(WhichNewerError, OSError):  # the page will say so
        games.dealer(loaders.run()).warm_up()


@asynccontextmanager
async def _lifespan(app: st.App) -> AsyncIterator[None]:
    Thread(target=_warm_up, daemon=True).start()
    yield


app = st.App(
    Path(__file__).with_name("streamlit_app.py"),
    lifespan=_lifespan,
    # Streamlit holds only its WebSocket to this setting, and would serve a download to any name.
    middleware=[Middleware(TrustedHostMiddleware, st.get_option("server.allowedHosts") or None)],
)
