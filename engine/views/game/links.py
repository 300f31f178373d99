"""Write a game as the parameters of an address, and read it back."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace

from ...errors import WhichNewerError
from ...evaluation.blending import Weights, format_weights, parse_weights
from ...quiz.choices import another, can_deal, choices
from ...quiz.dealing import Settings
from ...quiz.themes import EASY, is_twisted, offered, present, themes
from ...run import Run
from .view import Link, Mode

_NAMES: dict[Mode, tuple[str, ...]] = {
    "pairs": ("seed", "level", "field", "deck", "blend"),
    "lives": ("seed", "deck", "blend"),
    "guess": ("seed", "deck", "blend"),
    "words": ("seed", "deck"),
}


def of_a_mode(mode: Mode, link: Mapping[str, str]) -> Link:
    """Keep the parameters that have a say in a mode."""
    kept = {name: value for name, value in link.items() if name in _NAMES[mode]}
    deck = kept.get("deck", "")
    if (mode == "words" and deck not in EASY) or (mode == "lives" and is_twisted(deck)):
        kept.pop("deck", None)
    return kept


def encode(settings: Settings, weights: Weights, usual: Weights) -> Link:
    """Write a game as a link. Defaults are left out, to keep it short."""
    link = {k: v for k, v in asdict(settings).items() if v and v != getattr(Settings, k, None)}
    if weights != usual:
        link["blend"] = format_weights(weights)
    return link


def decode(run: Run, link: Mapping[str, str], usual: Weights) -> tuple[Settings, Weights]:
    """Read a link. One with a seed means the same game to everybody.

    One without a seed asks for a new game. That is from the readable deck, if this has enough
    pairs, and against the blend that the visitor chose.
    """
    seed = link.get("seed", "")
    if seed and not re.fullmatch(r"[\w-]{1,40}", seed):
        raise WhichNewerError("A seed is up to 40 letters, digits and hyphens.")
    chosen = {
        name: _choose(name, link.get(name) or getattr(Settings, name), values)
        for name, values in (choices(run) | {"deck": themes(run)}).items()
    }
    settings, weights = Settings(seed, **chosen), usual if seed else run.weights
    if link.get("blend"):
        weights = parse_weights(link["blend"], run.daters)
    if not seed:
        dealer = run.stored  # with its own blend, so that a link deals the same for everybody
        deck = present(run, settings.deck) if link.get("deck") else offered(run)[0]
        first = another(dealer, replace(settings, deck=deck))
        is_fine = link.get("deck") or can_deal(dealer, first)
        settings = first if is_fine else another(dealer, settings)
    return settings, weights


def _choose(what: str, given: str, options: list[str]) -> str:
    for option in options:
        if option.casefold() == given.casefold():
            return option
    raise WhichNewerError(f"There is no such {what}. Choose from: {', '.join(options)}.")
