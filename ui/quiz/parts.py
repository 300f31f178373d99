"""The HTML that the games share. Every text that goes in is escaped here, unless it says HTML."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import urlencode

from engine.quiz.cards import Card
from engine.quiz.tex import unbreakable
from engine.scale import Scale
from engine.views import tint
from engine.views.typesetting import as_html, dashed


def button(label: str, kind: str = "", keys: str = "", **move: Any) -> str:
    """A tap sends `move` to `playing.respond`. `keys` are the keyboard's for the same."""
    return control(escape(label), kind, keys, **move)


def control(inside: str, kind: str = "", keys: str = "", **move: Any) -> str:
    """A button around HTML."""
    shortcut = f' aria-keyshortcuts="{keys}"' if keys else ""
    return (
        f'<button class="{kind}" data-move="{escape(json.dumps(move))}"{shortcut}>{inside}</button>'
    )


def page_link(label: str, page: str, kind: str = "", /, **parameters: str) -> str:
    return (
        f'<a class="link {kind}" href="{page}?{escape(urlencode(parameters))}">{escape(label)}</a>'
    )


def sheet(name: str, label: str, inside: str, heading: str = "") -> str:
    """A button that opens HTML over the game, with no word from the server."""
    close = f'<button popovertarget="{name}" aria-label="Close">✕</button>'
    return (
        f'<button class="opens" popovertarget="{name}">{escape(label)}</button>'
        f'<div class="sheet" id="{name}" popover role="dialog" aria-label="{escape(label)}">'
        f"<header><h2>{escape(heading or label)}</h2>{close}</header>{inside}</div>"
    )


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def tiles(figures: dict[str, str], best: str = "") -> str:
    cells = (
        f'<div class="{"best" * (name == best)}"><b>{escape(value)}</b>{escape(name)}</div>'
        for name, value in figures.items()
    )
    return f'<div class="tiles">{"".join(cells)}</div>'


def pips(rights: Sequence[bool], current: int, rounds: int) -> str:
    marks = [("right", "✓") if right else ("wrong", "✗") for right in rights]
    marks += [("now" if n == current else "", "") for n in range(len(marks), rounds)]
    where = f"Round {current + 1} of {rounds}" if current < rounds else "Game over"
    inside = "".join(f'<i class="{kind}">{mark}</i>' for kind, mark in marks)
    return f'<span class="pips" role="img" aria-label="{where}">{inside}</span>'


def words(card: Card, scale: Scale, contributions: Sequence[float] = ()) -> str:
    """A card's text or keywords, tinted if there are contributions.

    Nothing in here may depend on its id, label or field: it reaches the browser before the answer.
    """
    if not card.opening:
        pieces, shown = list(card.keywords), [escape(term) for term in card.keywords]
    elif card.has_tex:
        pieces = unbreakable(card.source or "")
        shown = [as_html(piece) for piece in pieces]
    else:
        pieces = card.opening.split()
        shown = [escape(dashed(piece)) for piece in pieces]
    styles = [""] * len(pieces)
    if len(contributions):
        amounts = tint.pooled(pieces, contributions)
        styles = [f' style="background:{tint.shade(amount, scale)}"' for amount in amounts]
    spans = " ".join(f"<span{s}>{piece}</span>" for s, piece in zip(styles, shown, strict=True))
    return f'<span class="words {"" if card.opening else "terms"}" dir="auto">{spans}</span>'


def caption(card: Card) -> str:
    """The text's field, and its caption as a link."""
    name, link = card.citation
    cited = escape(name)
    if link:
        cited = f'<a href="{escape(link)}" target="_blank" rel="noopener">{cited}</a>'
    field = f"{escape(card.field)} · " if card.category else ""
    return f'<small class="caption">{field}{cited}</small>'


def pick_tags(is_newer: bool, is_picked: bool, scale: Scale) -> str:
    tags = f'<span class="tag newer">{scale.comparative}</span>' * is_newer
    kind, mark = ("right", "✓") if is_newer else ("wrong", "✗")
    return tags + f'<span class="tag {kind}">{mark} your pick</span>' * is_picked


def place(value: float, limits: tuple[float, float]) -> str:
    """Where a value lies between the limits, for CSS."""
    return f"{100 * min(1, max(0, (value - limits[0]) / (limits[1] - limits[0]))):.1f}%"


def ends(limits: tuple[float, float], scale: Scale) -> str:
    low, high = map(scale.roughly, limits)
    return f'<div class="ends"><span>{low}</span><span>{high}</span></div>'


def polyline(heights: Sequence[float], label: str, kind: str) -> str:
    """A small curve through heights from 0 to 1."""
    step = 100 / max(1, len(heights) - 1)
    points = " ".join(f"{n * step:.1f},{100 - 96 * high:.1f}" for n, high in enumerate(heights))
    return (
        f'<svg class="{kind}" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" '
        f'aria-label="{escape(label)}"><polygon points="0,100 {points} 100,100"/>'
        f'<polyline points="{points}"/></svg>'
    )
