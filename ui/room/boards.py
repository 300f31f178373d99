"""A room's tallies and scores as HTML, large enough for a hall."""

from html import escape

import pandas as pd

from engine.quiz.game import PLAYER
from engine.room.scores import Tally
from engine.room.store import CLOSED, REVEALED, VOTING, Question, Room
from engine.run import BLEND

from ..text import sureness
from ..theme import SIDES, colour, dotted

Outcomes = list[tuple[bool, bool]]


def running_score(room: Room, outcomes: Outcomes) -> str:
    hall, model = _totals(outcomes)
    return (
        f'<div class="scores hall"><span>Round {room.current + 1} of {room.rounds}</span>'
        f'<span data-name="room">{dotted("Room", colour(PLAYER))} <b>{hall}</b></span>'
        f'<span data-name="model">{dotted("Model", colour(BLEND))} <b>{model}</b></span></div>'
    )


def votes(room: Room, question: Question, tally: Tally, voters: int) -> str:
    total, most = sum(tally.votes), max(*tally.votes, 1)
    bars = "".join(
        f'<b class="side side-{side}">{SIDES[side]}</b><span><i style="width:{count / most:.0%}">'
        f'</i></span><output data-side="{SIDES[side]}">{count}</output>'
        for side, count in enumerate(tally.votes)
    )
    counted = f"{total} vote{'s' * (total != 1)}"
    line = {
        VOTING: counted + (f", {voters} joined" if room.port else ""),
        CLOSED: f"Closed, with {counted}",
        REVEALED: _verdicts(question, tally),
    }[room.phase]
    return f'<div class="tally"><p>{line}</p><div>{bars}</div></div>'


def final(outcomes: Outcomes) -> str:
    hall, model = _totals(outcomes)
    verdict = "The room wins" if hall > model else "The model wins" if model > hall else "A draw"
    return f'<p class="final">{verdict}, {max(hall, model)} to {min(hall, model)}</p>'


def leaders(board: pd.DataFrame, with_names: bool) -> str:
    rows = "".join(
        f"<tr><td>{place}</td><td><bdi>{escape(name) if with_names else '…'}</bdi></td>"
        f"<td>{score}</td></tr>"
        for place, name, score in board.itertuples(index=False)
    )
    return f'<table class="leaders"><caption>Most right</caption>{rows}</table>'


def _verdicts(question: Question, tally: Tally) -> str:
    def pick(side: int | None) -> str:
        if side is None:
            return "<b>undecided</b>"
        kind, mark = ("right", "✓") if side == question.newer else ("wrong", "✗")
        return f'<b class="{kind}">{SIDES[side]} {mark}</b>'

    return (
        f"<span>Truth <b>{SIDES[question.newer]}</b></span><span>Room {pick(tally.majority)}</span>"
        f"<span>Model {pick(question.model)} "
        f"<small>{sureness(question.confidence)} sure</small></span>"
    )


def _totals(outcomes: Outcomes) -> tuple[int, int]:
    return sum(hall for hall, _ in outcomes), sum(model for _, model in outcomes)
