"""Gather what all games on a run share: its measure, its slider, and the choices in Options."""

import math

from ...quiz.choices import choices
from ...quiz.dealing import Settings, gap_range
from ...quiz.themes import label
from ...run import Run
from .view import Choice, Measure, Mode

_HEADINGS = {"level": "Difficulty", "deck": "Deck", "field": "Field"}
_MOST_STOPS = 400
_FEW_YEARS = 3
_HALF_POINTS = 1 / 8  # of the scale's length


def measure(run: Run) -> Measure:
    scale, (low, high) = run.scale, _known(run)
    return Measure(
        scale.item,
        scale.items,
        scale.label,
        scale.unit,
        scale.comparative,
        scale.word("older", "less so"),
        scale.min_gap,
        scale.digits,
        scale.is_date,
        _in_whole_years(run),
        [] if scale.is_date else list(scale.values),
        round(_HALF_POINTS * (high - low), 9),
    )


def titles(run: Run) -> dict[str, str]:
    scale = run.scale
    return {
        "pairs": f"Which is {scale.comparative}?",
        "lives": "Three lives",
        "guess": f"Guess the {scale.word('year', 'score')}",
        "words": f"Which word is {scale.comparative}?",
    }


def lead(run: Run, mode: Mode) -> str:
    """Tell a player what a round shows, and what to do."""
    scale, origin = run.scale, f" {run.source.origin}".rstrip()
    tap = f"Tap the {scale.comparative} one."
    return {
        "pairs": f"Two {scale.items}{origin}. {tap}",
        "lives": f"Two {scale.items}, closer each round. {tap} Three misses and you are out.",
        "guess": f"One {scale.item}{origin}. Slide to its {scale.word('year', 'score')}.",
        "words": f"Tap the term whose {scale.items} are {scale.comparative}, on average.",
    }[mode]


def stops(run: Run) -> list[float]:
    """List where the slider can stand. A year stands for its middle."""
    scale, (low, high), is_yearly = run.scale, _known(run), _in_whole_years(run)
    if scale.is_rating:
        return list(scale.values)
    step = 1.0 if is_yearly else 10.0**-scale.digits
    step *= math.ceil((high - low) / step / _MOST_STOPS) or 1
    steps = range(math.floor(low / step), math.floor(high / step) + 1)
    middle = 0.5 if is_yearly else 0.0
    return [round(n * step + middle, 9) for n in steps]


def options(run: Run) -> list[Choice]:
    return [
        Choice(
            name,
            _HEADINGS[name],
            getattr(Settings, name),
            {value: _label(name, value, run) for value in values},
        )
        for name, values in choices(run).items()
    ]


def _known(run: Run) -> tuple[float, float]:
    known = [run.deck["target"].min(), run.deck["target"].max()]
    if run.has_model:
        known += run.spread.dates
    return float(min(known)), float(max(known))


def _in_whole_years(run: Run) -> bool:
    low, high = _known(run)
    return bool(run.scale.is_date and high - low > _FEW_YEARS)


def _label(name: str, value: str, run: Run) -> str:
    if name != "level":
        return label(run, value) if name == "deck" else value
    if value == "mixed":
        return "From easy to hard"
    low, high = gap_range(value, run.scale)
    gaps = f"{low:g}+" if high == math.inf else f"{low:g}–{high:g}"
    return f"{value.capitalize()}: {gaps} {run.scale.unit} apart"
