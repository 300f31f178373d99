"""Which game a visitor is playing.

The URL names the game, and so can be passed to a friend. The answers stay in the session, on the
server. The picks are also kept in the browser tab, which hands them back after a refresh.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from engine.errors import WhichNewerError
from engine.evaluation.blending import Weights
from engine.quiz.dealing import Settings, new_seed
from engine.quiz.game import Game, new_game
from engine.run import Run

from ..entry import RUN
from ..text import plain
from . import links

_TAB_SCRIPT = (Path(__file__).parent / "tab.js").read_text("utf-8")
_GAMES_KEPT = 20


def current_game(run: Run) -> Game:
    state = st.session_state
    asked = {name: st.query_params[name] for name in links.NAMES if name in st.query_params}
    state.setdefault("first_link", asked)
    if saved := state.pop("saved_game", None):
        asked = _restore(run, saved) or asked
    try:
        game = _open(run, asked or state.get("link", {}))
    except WhichNewerError as error:
        st.warning(f"That game cannot be dealt. {plain(str(error))}")
        game = _open(run, state.get("link", {}))
    state["link"] = links.encode(run, game.settings, game.weights)
    if {k: v for k, v in st.query_params.items() if k != RUN} != state["link"]:
        st.query_params.from_dict(state["link"])
    return game


def start(run: Run, settings: Settings, weights: Weights) -> None:
    """For a button's callback: go to this game."""
    st.query_params.from_dict(links.encode(run, settings, weights))


def start_another(run: Run, game: Game) -> None:
    start(run, replace(game.settings, seed=new_seed()), game.weights)


def address() -> str:
    """The link that deals the current game afresh."""
    return f"{st.context.url or ''}?{urlencode(st.query_params.to_dict())}"


def keep_in_tab(game: Game) -> None:
    state = st.session_state

    def receive() -> None:
        state["saved_game"], state["tab_heard"] = state["tab"]["saved"], True

    saved = {
        "version": 1,
        "session": state.setdefault("session", uuid4().hex),
        "link": state["link"],
        "picks": game.picks,
        "current": game.current,
        "keyword_rounds": [n for n in range(len(game.picks)) if game.rounds[n].why_keywords],
    }
    tab = st.components.v2.component("tab", js=_TAB_SCRIPT)
    tab(key="tab", data={"game": saved, "heard": "tab_heard" in state}, on_saved_change=receive)


def _open(run: Run, link: Mapping[str, str], keyword_rounds: Collection[int] = ()) -> Game:
    games: dict[str, Game] = st.session_state.setdefault("games", {})
    settings, weights = links.decode(run, link)
    key = run.identity + urlencode(links.encode(run, settings, weights))
    if key not in games or keyword_rounds:
        with st.spinner("Dealing…"):
            games[key] = new_game(run, settings, weights, keyword_rounds)
    games[key] = games.pop(key)
    for old in list(games)[:-_GAMES_KEPT]:
        del games[old]
    return games[key]


def _restore(run: Run, saved: Any) -> dict[str, str] | None:
    """Replay the tab's game, unless the visitor came for another. Returns its link."""
    try:
        wanted = st.session_state["first_link"]
        if wanted and links.decode(run, wanted) != links.decode(run, saved["link"]):
            return None
        game = _open(run, saved["link"], saved["keyword_rounds"])
        game.replay(saved["picks"], saved["current"])
    except (
        WhichNewerError,
        AttributeError,
        LookupError,
        TypeError,
    ):  # the browser's word, after all
        return None
    return saved["link"]
