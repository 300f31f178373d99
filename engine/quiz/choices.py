"""Find which games a run can deal, so that no other is offered."""

from dataclasses import replace

from ..errors import WhichNewerError
from ..run import Run
from .dealing import ALL_FIELDS, LEVELS, Settings, deal, new_seed
from .themes import offered

_SEEDS_TRIED = 8


def choices(run: Run) -> dict[str, list[str]]:
    """List for each setting the values that a new game may have."""
    fields = [ALL_FIELDS, *sorted(run.deck["field"].unique())]
    return {"level": list(LEVELS), "deck": offered(run), "field": fields}


def can_deal(run: Run, settings: Settings) -> bool:
    try:
        deal(run, settings, settings.generator())
    except WhichNewerError:
        return False
    return True


def offers(run: Run, settings: Settings) -> dict[str, dict[str, bool]]:
    """Tell for each setting and value whether the game can be dealt with just that change."""
    return {
        name: {value: can_deal(run, replace(settings, **{name: value})) for value in values}
        for name, values in choices(run).items()
    }


def another(run: Run, settings: Settings) -> Settings:
    """Find a seed for a new game. Where pairs are scarce, not every seed finds enough of them."""
    for _ in range(_SEEDS_TRIED):
        if can_deal(run, settings := replace(settings, seed=new_seed())):
            break
    return settings
