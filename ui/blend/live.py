"""A blend's sliders, score and charts, which the browser redraws during a drag."""

from typing import Annotated

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from engine.storage import digest
from engine.views.workbench import panels
from engine.views.workbench.bench import Bench, Shares

from ..mounting import mount
from . import shares


class _Move(BaseModel):
    """It is the browser's word, after all."""

    shares: list[Annotated[float, Field(ge=0, le=100)]]
    locked: list[int]
    at: float


def send_rows(bench: Bench) -> None:
    """Once for both blends, and outside the fragment that a move reruns."""
    mount("workbench/rows.js", panels.rows(bench), "blend-rows")


def key(bench: Bench, side: str) -> str:
    return f"live-{side}-{digest(bench.run.identity, bench.models)}"


def show(bench: Bench, side: str, blends: dict[str, Shares]) -> None:
    def last_move() -> _Move | None:
        try:
            return _Move.model_validate(st.session_state.get(key(bench, side), {}).get("moved"))
        except ValidationError:
            return None

    def moved() -> None:
        if (move := last_move()) and len(move.shares) == len(bench.models) and any(move.shares):
            locks = [name for place, name in enumerate(bench.models) if place in move.locked]
            shares.choose(bench, side, dict(zip(bench.models, move.shares, strict=True)), locks)

    heard = move.at if (move := last_move()) else None
    view = panels.panel(bench, side, blends, shares.locked(bench, side), heard)
    mount("workbench/panel.js", view, key(bench, side), on_moved_change=moved)
