"""What all games on a run share: its measure, its slider, and the choices in Options."""

import math

from ...quiz.choices import choices
from ...quiz.dealing import Settings, gap_range
from ...quiz.themes import label
from ...run import Run
from .view import Choice, Measure

_HEADINGS = {"level": "Difficulty", "deck": "Deck", "field": "Field"}
_MOST_STOPS = 400
_FEW_YEARS = 3


def measure(run: Run) -> Measure:
    scale = run.scale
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
    )


def titles(run: Run) -> dict[str, str]:
    scale = run.scale
    found = {"pairs": f"Which is {scale.comparative}?"}
    found["guess"] = f"Guess the {scale.word('year', 'score')}"
    return found | {"words": f"Which word is {scale.comparative}?"}


def stops(run: Run) -> list[float]:
    """Where the slider can stand. A year stands for its middle."""
    scale, (low, high), is_yearly = run.scale, _known(run), _in_whole_years(run)
    if scale.values and not scale.is_date:
        return list(scale.values)
    step = 1.0 if is_yearly else 10.0**-scale.digits
    step *= math.ceil((high - low) / step / _MOST_STOPS) or 1
    steps = range(math.floor(low / step), math.floor(high / step) + 1)
    return [round(n * step + 0.5 * is_yearly, 9) for n in steps]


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
    known = [*run.spread.dates, *run.deck["target"].agg(["min", "max"])]
    return min(known), max(known)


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
