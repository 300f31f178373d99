"""The component that a game is played in. `board.js` is its other half."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import streamlit as st
from pydantic import ValidationError

from engine.errors import WhichNewerError
from engine.run import Run

from .. import entry
from . import links, parts
from .mode import Mode
from .playing import Reply, Request, Table

REQUEST = "board-request"
_SCRIPT, _STYLE = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".js", ".css"))


@st.fragment
def play(run: Run, kind: type[Mode], may_leave: bool = False, **parameters: str) -> None:
    """With `may_leave`, a new visitor who would get keyword cards is taken to a run with texts.

    `parameters` are what else the page's address needs.
    """
    state = st.session_state

    def respond(request: Request) -> Reply:
        tables = state.setdefault("tables", {})
        table = tables.setdefault((run.identity, kind.name), Table(run, kind))
        query = urlencode(entry.parameters() | parameters)
        page = urlsplit(st.context.url or "")
        address = f"{page._replace(path=page.path or '/').geturl()}?{query}{'&' * bool(query)}"
        reply = table.respond(request, address, state.pop("board-notice", ""))
        if may_leave and reply.lacks_text and (other := entry.leave_for_texts()):
            state["board-notice"] = (
                f"Starting with {other.lower()}, as the {run.scale.items}' text is not at hand."
            )
            st.rerun(scope="app")
        return reply

    mount(run, kind.name, respond)


def mount(run: Run, name: str, respond: Callable[[Request], Reply]) -> None:
    """Answer the browser's request, if there is one. It asks again until it has its reply."""
    state, reply = st.session_state, None

    def receive() -> None:
        with suppress(ValidationError):  # the browser's word, after all
            state[REQUEST] = Request.model_validate(state.get("board", {}).get("request"))

    if request := state.get(REQUEST):
        try:
            answer = respond(request)
        except WhichNewerError as error:  # a fragment's errors do not reach the page's frame
            answer = Reply(parts.paragraph(str(error), "notice"))
        state.pop(REQUEST, None)
        reply = asdict(answer) | {"id": request.id}
    board = st.components.v2.component("board", js=_SCRIPT, css=_STYLE)
    context = {
        "session": state.setdefault("session", uuid4().hex),
        "run": _token(run),
        "name": name,
    }
    data = context | {"names": links.NAMES, "parameters": entry.parameters(), "reply": reply}
    board(key="board", data=data, on_request_change=receive)


def _token(run: Run) -> str:
    """The run's identity names a folder of the server, which the browser need not know."""
    return str(hash(run.identity))
