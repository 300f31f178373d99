"""The app hosts the games, and deals what the player asks for. See `web/game/app.js`."""

from contextlib import suppress
from typing import Annotated

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from engine.errors import WhichNewerError
from engine.making.games import MadeGame
from engine.run import Run
from engine.views.game.dealer import Dealer
from engine.views.game.view import AppPage, Link, Mode, Page, Reply, Screen

from . import desk, entry, loaders
from .mounting import mount

BOARD = "board"
_REPLY, _NOTICE = "board-reply", "board-notice"


class _Request(BaseModel):
    """A request names a game. Without a mode, it asks what Options may offer."""

    id: str
    run: str
    mode: Mode | None = None
    link: Link
    keyword_rounds: Annotated[list[int], Field(max_length=100)] = []
    wants_file: bool = False
    seen: Annotated[list[str], Field(max_length=1000)] = []


@loaders.per_run
def dealer(run: Run) -> Dealer:
    return Dealer(run)


@st.fragment
def play(run: Run, screen: Screen, may_leave: bool = False) -> None:
    """Show a game.

    With `may_leave`, a new visitor who would get keyword cards is taken to a run with texts.
    """
    state, name = st.session_state, entry.parameters().get(entry.RUN, "")
    with suppress(ValidationError):  # it is the browser's word, and at first there is none
        request = _Request.model_validate(state.get(BOARD, {}).get("request"))
        if _REPLY not in state or state[_REPLY].id != request.id:
            state[_REPLY] = _reply(
                run if request.run == name else loaders.run(request.run), request
            )
            if may_leave:
                _leave_if_without_texts(run, request, state[_REPLY])
    shows_all_runs = name and screen in ("record", "classroom")
    others = [other for other in loaders.runs() if other != name] if shows_all_runs else []
    shown = [dealer(each).texts(n) for n in others if (each := loaders.run(n)).has_texts]
    page = Page(screen, dealer(run).texts(name), shown, state.pop(_NOTICE, ""))
    view = AppPage(page, state.get(_REPLY), is_private=name in desk.games())
    mount("game/app.js", view, BOARD, on_request_change=lambda: None)


def _reply(run: Run, request: _Request) -> Reply:
    try:
        if request.wants_file:
            return Reply(request.id, one_file=_one_file(run))
        if not request.mode:
            return Reply(request.id, offers=dealer(run).offers(request.link))
        game = dealer(run).game(request.mode, request.link, request.keyword_rounds, request.seen)
        return Reply(request.id, game)
    except WhichNewerError as error:  # a fragment's errors do not reach the page's frame
        return Reply(request.id, error=str(error))


@loaders.per_run
def _one_file(run: Run) -> str:
    from engine.views.site.publishing import games_as_one_file  # it brings the story and the talk
    from engine.views.site.section import Wishes

    return games_as_one_file(run, Wishes(MadeGame(run.folder).choices.title)).decode()


def _leave_if_without_texts(run: Run, request: _Request, reply: Reply) -> None:
    is_without = reply.game and all(each.why_keywords for each in reply.game.rounds[:2])
    if other := entry.settle(wants_texts=bool(is_without) and "seed" not in request.link):
        st.session_state[_NOTICE] = (
            f"Starting with {other.lower()}, as the {run.scale.items}' text is not at hand."
        )
        st.rerun(scope="app")
