"""A game as URL parameters."""

import re
from collections.abc import Mapping
from dataclasses import asdict

from engine.errors import WhichNewerError
from engine.evaluation.blending import Weights, format_weights, parse_weights
from engine.quiz.dealing import ALL_FIELDS, LEVELS, Settings, new_seed
from engine.quiz.themes import THEMES
from engine.run import Run

NAMES = ("seed", "level", "field", "deck", "blend")


def fields(run: Run) -> list[str]:
    return [ALL_FIELDS, *sorted(run.deck["field"].unique())]


def encode(run: Run, settings: Settings, weights: Weights) -> dict[str, str]:
    """Defaults are left out, to keep links short."""
    link = {k: v for k, v in asdict(settings).items() if v != getattr(Settings, k, None)}
    if weights != run.weights:
        link["blend"] = format_weights(weights)
    return link


def decode(run: Run, link: Mapping[str, str]) -> tuple[Settings, Weights]:
    seed = link.get("seed") or new_seed()
    if not re.fullmatch(r"[\w-]{1,40}", seed):
        raise WhichNewerError("A seed is up to 40 letters, digits and hyphens.")
    level = _choose("level", link.get("level") or Settings.level, list(LEVELS))
    field = _choose("field", link.get("field") or Settings.field, fields(run))
    deck = _choose("deck", link.get("deck") or Settings.deck, list(THEMES))
    weights = parse_weights(link["blend"], run.daters) if link.get("blend") else run.weights
    return Settings(seed, level, field, deck), weights


def _choose(what: str, given: str, options: list[str]) -> str:
    for option in options:
        if option.casefold() == given.casefold():
            return option
    raise WhichNewerError(f"There is no such {what}. Choose from: {', '.join(options)}.")
