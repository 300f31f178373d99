"""Which games a run can deal, so that no other is offered."""

from dataclasses import replace

from ..errors import WhichNewerError
from ..run import Run
from .dealing import ALL_FIELDS, LEVELS, Settings, deal, new_seed
from .themes import themes

_SEEDS_TRIED = 8


def choices(run: Run) -> dict[str, list[str]]:
    """For each setting, all its values."""
    fields = [ALL_FIELDS, *sorted(run.deck["field"].unique())]
    return {"level": list(LEVELS), "deck": themes(run), "field": fields}


def can_deal(run: Run, settings: Settings) -> bool:
    try:
        deal(run, settings, settings.generator())
    except WhichNewerError:
        return False
    return True


def offers(run: Run, settings: Settings) -> dict[str, dict[str, bool]]:
    """For each setting and value, whether the game can be dealt with just that one changed."""
    return {
        name: {value: can_deal(run, replace(settings, **{name: value})) for value in values}
        for name, values in choices(run).items()
    }


def another(run: Run, settings: Settings) -> Settings:
    """A new game of this kind. Where pairs are scarce, not every seed finds enough of them."""
    for _ in range(_SEEDS_TRIED):
        if can_deal(run, settings := replace(settings, seed=new_seed())):
            break
    return settings
