"""Tint words by how far they move a guess: blue for older, orange for newer."""

from collections.abc import Sequence
from html import escape
from itertools import islice

from ..scale import Scale
from .theme import NEWER, OLDER, faded
from .wording import number

_STRONGEST = 0.6
_FULL = 0.75  # a word that moves the guess by this much of the smallest gap has the strongest tint


def shade(amount: float, scale: Scale) -> str:
    return faded(NEWER if amount > 0 else OLDER, abs(strength(amount, scale)) / 100)


def strength(amount: float, scale: Scale) -> int:
    """Give the tint's opacity in per cent, with the amount's sign."""
    opacity = _STRONGEST * min(1.0, abs(amount) / scale.min_gap / _FULL) ** 0.75
    return round(100 * opacity) * (1 if amount > 0 else -1)


def as_html(text: str, contributions: Sequence[float], scale: Scale) -> str:
    """Write the text to the letter as tinted HTML. A word's tooltip gives its amount."""
    words = (
        f'<span style="background:{shade(amount, scale)}" '
        f'title="{signed(amount, scale.digits + 1)} {scale.unit}">'
        f"{escape(word)}</span>"
        for word, amount in zip(text.split(), contributions, strict=True)
    )
    return f'<p class="tinted">{" ".join(words)}</p>'


def pooled(pieces: Sequence[str], contributions: Sequence[float]) -> list[float]:
    """Add up the words' contributions within each piece of the text."""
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
