"""Above the cards: the ways to a new game, and the running score."""

import streamlit as st

from engine.daters import label
from engine.evaluation.blending import normalised
from engine.quiz.dealing import LEVELS, Settings, daily, new_seed
from engine.quiz.game import PLAYER, Game
from engine.quiz.themes import THEMES
from engine.run import Run

from ..figures.game import describe_band
from ..text import percent
from ..theme import named
from . import links, state


def controls(run: Run, game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="page-header"):
        st.title(f"Which is {run.scale.comparative}?", anchor=False, width="stretch")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            st.button("Daily", key="daily", on_click=state.start, args=(run, daily(), run.weights))
            st.button("New game", key="new", on_click=state.start_another, args=(run, game))
            with st.popover("Options", key=f"options-{game.settings}"):  # a new game closes it
                _options(run, game)


def scoreboard(run: Run, game: Game) -> None:
    outcomes = game.outcomes()
    marks = pips(outcomes[PLAYER].tolist(), game.current, len(game.rounds))
    scores = "".join(
        f'<span data-name="{name}">{named(str(name))} <b>{score}</b></span>'
        for name, score in outcomes.sum().items()
    )
    where = "Game over" if game.over else f"Round {game.current + 1} of {len(game.rounds)}"
    st.html(
        f'<div class="scoreboard"><div class="progress"><span>{where}</span>'
        f'{marks}</div><div class="scores">{scores}</div></div>'
    )
    if about := _describe(run, game):
        st.caption(about)


def pips(rights: list[bool], current: int, rounds: int) -> str:
    """HTML: a mark for each round."""
    marks = [("right", "✓") if right else ("wrong", "✗") for right in rights]
    marks += [("now" if n == current else "", "") for n in range(len(marks), rounds)]
    inside = "".join(f'<i class="{kind}">{mark}</i>' for kind, mark in marks)
    return f'<span class="pips">{inside}</span>'


def _describe(run: Run, game: Game) -> str:
    settings, parts = game.settings, []
    if settings == daily():
        parts.append(f"Daily game of {settings.seed}")
    if settings.level != Settings.level:
        parts.append(_level_name(run, settings.level))
    if settings.field != Settings.field:
        parts.append(settings.field)
    if settings.deck != Settings.deck:
        parts.append(THEMES[settings.deck])
    if game.weights != run.weights:
        mix = (f"{label(name)} {percent(s, 0)}" for name, s in normalised(game.weights).items())
        parts.append(f"Against your blend: {', '.join(mix)}")
    return " · ".join(parts)


def _level_name(run: Run, level: str) -> str:
    gaps = "from easy to hard" if level == "mixed" else f"{describe_band(level, run.scale)} apart"
    return f"{level.capitalize()}: {gaps}"


def _options(run: Run, game: Game) -> None:
    levels, fields, own = list(LEVELS), links.fields(run), game.settings

    def deal() -> None:
        chosen = (
            st.session_state.get(f"{name}-{own}", getattr(own, name))
            for name in ("level", "field", "deck")
        )
        state.start(run, Settings(new_seed(), *chosen), game.weights)

    with st.form(f"options-form-{own}", border=False):
        st.radio(
            "Difficulty",
            levels,
            levels.index(own.level),
            lambda level: _level_name(run, level),
            key=f"level-{own}",
        )
        st.radio("Deck", list(THEMES), list(THEMES).index(own.deck), THEMES.get, key=f"deck-{own}")
        if len(fields) > 2:
            st.selectbox("Field", fields, fields.index(own.field), key=f"field-{own}")
        st.form_submit_button("Deal a new game", type="primary", on_click=deal, width="stretch")
