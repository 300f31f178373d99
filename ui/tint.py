"""Words tinted by how far they move a guess: blue for older, orange for newer."""

import re
from collections.abc import Sequence
from html import escape
from itertools import islice

import numpy as np

from engine.scale import Scale

from .text import number, unbreakable, with_tex
from .theme import NEWER, OLDER, faded

_STRONGEST = 0.6
_FULL = 0.75  # a word that moves the guess by this much of the smallest gap has the strongest tint


def shade(amount: float, scale: Scale) -> str:
    opacity = _STRONGEST * min(1.0, abs(amount) / scale.min_gap / _FULL) ** 0.75
    return faded(NEWER if amount > 0 else OLDER, round(opacity, 2))


def as_html(text: str, contributions: Sequence[float], scale: Scale) -> str:
    """The text to the letter. A word's tooltip gives its amount."""
    words = (
        f'<span style="background:{shade(amount, scale)}" '
        f'title="{signed(amount, scale.digits + 1)} {scale.unit}">'
        f"{escape(word)}</span>"
        for word, amount in zip(text.split(), contributions, strict=True)
    )
    return f'<p class="tinted">{" ".join(words)}</p>'


def as_markdown(text: str, contributions: Sequence[float], scale: Scale) -> str:
    """With formulas rendered. One that spans several words gets the sum of their contributions."""
    pieces = unbreakable(text)
    parts = zip(map(with_tex, pieces), pooled(pieces, contributions), strict=True)
    return " ".join(
        f':color[{words}]{{background="{shade(amount, scale)}"}}' if _balanced(words) else words
        for words, amount in parts
    )


def _balanced(markdown: str) -> bool:
    """Markdown pairs a directive's brackets before it sees maths, so $(0,1]$ cannot be in one."""
    brackets = re.findall(r"[\[\]]", re.sub(r"\\.", "", markdown))
    depths = np.cumsum([0] + [1 if bracket == "[" else -1 for bracket in brackets])
    return bool(depths.min() == depths[-1] == 0)


def pooled(pieces: Sequence[str], contributions: Sequence[float]) -> list[float]:
    """The words' contributions, added up within each piece of the text."""
    rest = iter(contributions)
    return [sum(islice(rest, len(piece.split())), 0.0) for piece in pieces]


def legend(scale: Scale, by: str) -> str:
    down, up = (f'<span style="background:{shade(n * scale.min_gap / 2, scale)}">' for n in (-1, 1))
    less = "older" if scale.comparative == "newer" else "less so"
    return (
        f'<p class="tinted legend">To {escape(by)}, these words make a {scale.item} '
        f"{up}{scale.comparative}</span> or {down}{less}</span>.</p>"
    )


def signed(value: float, digits: int = 2) -> str:
    return ("+" if value > 0 else "") + number(value, digits)
