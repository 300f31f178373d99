"""The choice of a new game. Only what can be dealt is on offer."""

from dataclasses import replace
from html import escape

from engine.evaluation.blending import Weights, normalised
from engine.quiz.choices import offers
from engine.quiz.dealing import Settings, daily, gap_range
from engine.quiz.themes import LABELS, PLAIN
from engine.run import Run
from engine.views.wording import mix

from . import links, parts

_HEADINGS = {"level": "Difficulty", "deck": "Deck", "field": "Field"}


def screen(run: Run, wanted: Settings, weights: Weights) -> str:
    """Each choice keeps the seed, so that the game dealt is the very one that was tried."""
    groups = []
    for name, values in offers(run.stored, wanted).items():
        if name == "field" and len(values) <= 2:
            continue
        chips = (
            parts.button(
                _label(run, name, value),
                "chip" + " chosen" * (value == getattr(wanted, name)),
                do="options",
                link=links.encode(run, replace(wanted, **{name: value}), weights),
            )
            if is_possible
            else f'<button class="chip" disabled>{escape(_label(run, name, value))}</button>'
            for value, is_possible in values.items()
        )
        groups.append(f"<fieldset><legend>{_HEADINGS[name]}</legend>{''.join(chips)}</fieldset>")
    note = "Greyed out: too few such pairs with your other choices." * (
        " disabled>" in "".join(groups)
    )
    deal = parts.button(
        "Deal a new game", "primary", do="start", link=links.encode(run, wanted, weights)
    )
    return (
        f'<section class="play options"><header><h1>Options</h1></header>{"".join(groups)}'
        f'{parts.paragraph(note, "aside")}<div class="buttons">'
        f"{parts.button('Back', keys='Escape', do='open')}{deal}</div></section>"
    )


def describe(run: Run, settings: Settings, weights: Weights) -> str:
    """What sets a game apart from the usual."""
    chosen = {name: getattr(settings, name) for name in _HEADINGS}
    words = [
        _label(run, name, value)
        for name, value in chosen.items()
        if value not in (getattr(Settings, name), PLAIN)
    ]
    if settings.seed == daily().seed:
        words.insert(0, "Today's game, the same for everybody")
    if weights != run.manifest["blend"]:
        words.append(f"Against your blend: {mix(normalised(weights), run.label)}")
    return " · ".join(words)


def _label(run: Run, name: str, value: str) -> str:
    if name != "level":
        return LABELS[value] if name == "deck" else value
    if value == "mixed":
        return "From easy to hard"
    low, high = gap_range(value, run.scale)
    gaps = f"{low:g}+" if high == float("inf") else f"{low:g}–{high:g}"
    return f"{value.capitalize()}: {gaps} {run.scale.unit} apart"
