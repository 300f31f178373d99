"""The `streamlit` command, with a quicker first page and our own name in the browser's tab.

Streamlit would run nothing until the browser has loaded its scripts. In that time a thread imports
the quiz and opens the first run.
"""

import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.pages_manager import PagesManager
from streamlit.web.cli import main

_TITLES = b"<title>Streamlit</title>", b"<title>Which Is Newer?</title>"
_build = Starlette.build_middleware_stack


def _preload() -> None:
    while not runtime.exists():  # any sooner would only delay the server
        time.sleep(0.02)
    import_module("ui.quiz.board")
    import_module("ui.quiz.pairs")
    with suppress(import_module("engine.errors").WhichNewerError):  # the page will say so
        import_module("ui.loaders").run()


def _titled(app: Starlette) -> ASGIApp:
    """Streamlit's page is called "Streamlit" until a script has run; no setting changes that."""
    inner = _build(app)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def retitle(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(*_TITLES)
            await send(message)

        is_page = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
        if is_page:
            del MutableHeaders(scope=scope)["accept-encoding"]
        await inner(scope, receive, retitle if is_page else send)

    return serve


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    PagesManager.uses_pages_directory = False  # or the first visitor gets the legacy router
    Starlette.build_middleware_stack = _titled  # type: ignore[assignment, method-assign]
    Thread(target=_preload, daemon=True).start()
    main(prog_name="streamlit")
