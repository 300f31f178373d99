"""A round on the table: two cards, and after the choice, the reveal."""

import streamlit as st

from engine.evaluation.blending import normalised
from engine.quiz.game import PLAYER, Game
from engine.run import BLEND, Run

from .. import charts, papers, tint
from ..figures.game import timeline
from ..text import sureness, two_texts
from ..theme import SIDES


def play(run: Run, game: Game) -> None:
    played = game.rounds[game.current]
    with st.container(key="cards"):
        for side, column in enumerate(st.columns(2)):
            with column:
                (_revealed_card if game.revealed else _open_card)(run, game, side)
    if game.revealed:
        if run.explainer:
            st.html(tint.legend(run.scale, run.label(run.explainer)))
        _verdict(run, game)
        charts.show(timeline(game, run.extent(["target"]), run.scale), "timeline")
    else:
        shown = (
            f"The {'keywords' if played.why_keywords else 'openings'} of two real {run.scale.items}"
        )
        st.caption(
            f"{shown if run.source.is_remote else two_texts(run)}, at least {run.scale.min_gap:g} "
            f"{run.scale.unit} apart. The models read just what you read."
        )
    if played.why_keywords:
        papers.keyword_note(played.why_keywords, "Playing with keyword cards")


def _open_card(run: Run, game: Game, side: int) -> None:
    """Nothing in here may depend on the card's id, date or field: it all reaches the browser."""
    with st.container(key=f"card-open-{side}-{game.current}", height="stretch"):
        st.html(f'<div class="card-head"><b class="side side-{side}">{SIDES[side]}</b></div>')
        papers.body(game.rounds[game.current].cards[side], str(side))
        st.button(
            f"{SIDES[side]} is {run.scale.comparative}",
            key=f"pick-{side}-{game.current}",
            on_click=game.answer,
            args=(game.current, side),
            shortcut=("Left", "Right")[side],
            type="primary",
            width="stretch",
        )


def _revealed_card(run: Run, game: Game, side: int) -> None:
    played = game.rounds[game.current]
    card, is_newer = played.cards[side], side == played.newer
    tags = f'<span class="tag newer">{run.scale.comparative}</span>' if is_newer else ""
    if game.picks[game.current] == side:
        kind, mark = ("right", "✓") if is_newer else ("wrong", "✗")
        tags += f'<span class="tag {kind}">{mark} your pick</span>'
    with st.container(key=f"card-{'newer' if is_newer else 'older'}", height="stretch"):
        st.html(
            f'<div class="card-head"><b class="side side-{side}">{SIDES[side]}</b>'
            f"<time>{card.when}</time>{tags}</div>"
        )
        papers.body(card, str(side), run.scale)
        st.caption(papers.source(card))


def _verdict(run: Run, game: Game) -> None:
    outcome = game.outcome(game.current)
    you, blend = outcome[PLAYER], outcome[BLEND]
    result = ("right" if blend else "wrong") + (" too" if you == blend else "")
    if normalised(game.weights) == normalised(run.weights):  # only that blend's odds are calibrated
        result = f"{sureness(game.rounds[game.current].confidence(run))} sure, and {result}"
    verdict = f"{'Right!' if you else 'Not this time.'} The blend was {result}."
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        st.subheader(verdict, anchor=False, width="stretch")
        st.button(
            "See the result" if game.current + 1 == len(game.rounds) else "Next round",
            key=f"next-{game.current}",
            on_click=game.advance,
            args=(game.current,),
            shortcut="Enter",
            type="primary",
        )
