"""The games that a site holds, as the files that `web/game/catalogue.js` looks for."""

from contextlib import suppress
from datetime import date, timedelta

from pydantic_core import to_json

from ...errors import WhichNewerError
from ...quiz.daily import daily_seed, today
from ...storage import Report
from ..game.dealer import Dealer
from ..game.view import Catalogue, Game, Link, Mode

USUAL_GAMES, GAMES_OF_A_KIND = 100, 15
DAYS_BEFORE, DAYS = 31, 365
_FIRST_SEED = 100_001  # the same at every publishing, so that links last


def game_files(dealer: Dealer, report: Report) -> tuple[dict[str, bytes], Catalogue]:
    """The usual kind has daily games, and its files hold every mode. The others hold a quiz."""
    kinds = dealer.kinds
    days = [(today() + timedelta(n)).isoformat() for n in range(-DAYS_BEFORE, DAYS)]
    dailies = [daily_seed(date.fromisoformat(day)) for day in days]
    wanted = [(0, seed) for seed in dailies] + [
        (place, str(_FIRST_SEED + n))
        for place in range(len(kinds))
        for n in range(GAMES_OF_A_KIND if place else USUAL_GAMES)
    ]
    dealer.read_the_deck()
    files: dict[str, bytes] = {}
    seeds: list[list[str]] = [[] for _ in kinds]
    for done, (place, seed) in enumerate(wanted, 1):
        modes = dealer.modes[: 1 if place else None]
        if "pairs" in (games := _dealt(dealer, modes, kinds[place] | {"seed": seed})):
            files["{}-{level}-{deck}.json".format(seed, **kinds[place])] = to_json(games)
            seeds[place] += [seed] * (seed not in dailies)
        report(done, len(wanted))
    if not seeds[0]:
        raise WhichNewerError(f"The run has too few {dealer.run.scale.items} for a game.")
    return files, Catalogue(kinds, seeds, days[-1], DAYS)


def _dealt(dealer: Dealer, modes: list[Mode], link: Link) -> dict[Mode, Game]:
    games = {}
    for mode in modes:
        with suppress(WhichNewerError):  # where pairs are scarce, not every seed finds enough
            games[mode] = dealer.game(mode, link)
    return games
