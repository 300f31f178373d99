"""The `streamlit` command, with a quicker first page and our own name in the browser's tab.

Streamlit would run nothing until the browser has loaded its scripts. In that time a thread imports
the quiz, opens the first run and reads its deck's texts.
"""

import gc
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_TITLES = b"<title>Streamlit</title>", b"<title>Which Is Newer?</title>"
_build = Starlette.build_middleware_stack


def main() -> None:
    gc.disable()  # until all is imported: collections in between find nothing, and cost a fifth
    sys.setswitchinterval(0.001)  # so that work in the background holds up no click
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from streamlit import delta_generator
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web import cli

    PagesManager.uses_pages_directory = False  # or the first visitor gets the legacy router
    delta_generator._use_warning_has_been_displayed = True  # its check inspects every module
    Starlette.build_middleware_stack = _titled  # type: ignore[assignment, method-assign]
    Thread(target=_preload, daemon=True).start()
    cli.main(prog_name="streamlit")


def _preload() -> None:
    from streamlit import runtime

    while not runtime.exists():  # any sooner would only delay the server
        time.sleep(0.02)
    time.sleep(0.3)  # the browser fetches its scripts first, and parses them meanwhile
    try:
        import_module("ui.frame")
        import_module("ui.quiz.board")
        import_module("ui.quiz.pairs")
        from engine import config
        from engine.errors import WhichNewerError
        from ui import loaders

        with suppress(WhichNewerError):  # the page will say so
            run = loaders.run()
            if config.corpus():
                run.source.look_up(run.deck["id"].tolist(), online=False)
    finally:
        gc.freeze()
        gc.enable()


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
    main()
