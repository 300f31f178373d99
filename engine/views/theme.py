"""Each dater has one colour on every page, from Okabe and Ito's colour-blind-safe set."""

import colorsys
from html import escape
from itertools import count, islice

from ..daters import REGISTRY, kind, label
from ..quiz.game import PLAYER
from ..run import BLEND, STACK, Run

NEUTRAL = "#85838f"
SIDES = ("A", "B")
BLEND_COLOURS = {"A": "#009e73", "B": "#cc79a7"}
OLDER, NEWER = "#2f8fd8", "#f0801a"
TERM_COLOURS = ("#1f83c6", "#e08a00", "#009e73", "#cc79a7", "#7459e8", "#85838f")
_DATER_COLOURS = ("#1f83c6", "#e08a00", "#a8457f", "#56b4e9", "#d55e00", "#b3a400", "#8c6d4f")
_GOLDEN_TURN = 0.382  # hues this far apart never repeat
_OTHER_COLOURS = {BLEND: BLEND_COLOURS["A"], PLAYER: "#7459e8", STACK: "#6b6fb0"}


def colour(name: str, run: Run | None = None) -> str:
    """Give a model's colour. A run's imported models take those that its own daters leave free."""
    if run and name in run.imported:
        taken = {colour(dater) for dater in run.trained}
        free = (each for each in map(_nth_colour, count()) if each not in taken)
        return next(islice(free, run.imported.index(name), None))
    if name in REGISTRY:
        return _nth_colour(list(REGISTRY).index(name))
    if kind(name) in REGISTRY:
        return darkened(colour(kind(name)))
    return _OTHER_COLOURS.get(name, NEUTRAL)


def _nth_colour(place: int) -> str:
    if place < len(_DATER_COLOURS):
        return _DATER_COLOURS[place]
    parts = colorsys.hls_to_rgb(place * _GOLDEN_TURN % 1, 0.42, 0.55)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def faded(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def darkened(hex_colour: str) -> str:
    return "#" + bytes(round(0.72 * part) for part in bytes.fromhex(hex_colour[1:])).hex()


def dotted(text: str, dot: str) -> str:
    """Write HTML for a name behind a dot of its colour."""
    return f'<span class="dot" style="background:{dot}"></span>{escape(text)}'


def named(name: str, run: Run | None = None) -> str:
    return dotted(run.label(name) if run else label(name), colour(name, run))
