"""Deal the games that a site holds. `packing.py` puts them into files."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from ...errors import WhichNewerError
from ...quiz import themes
from ...quiz.daily import daily_seed, today
from ...storage import Report
from ..game.dealer import Dealer
from ..game.view import Game, Link, Mode
from .packing import Batch, in_files
from .view import Catalogue

USUAL_GAMES, GAMES_OF_A_KIND = 100, 15
DAYS_BEFORE, DAYS = 31, 365
_FIRST_SEED = 100_001  # the same at every publishing, so that links last
_DAYS_IN_A_FILE = 132


def game_files(
    dealer: Dealer, report: Report, for_earlier_links: bool = True
) -> tuple[dict[str, bytes], Catalogue]:
    """Deal and pack a run's games. Some only serve the links that an earlier site gave out."""
    batches = list(_batches(dealer))
    if for_earlier_links:
        batches += _earlier_batches(dealer)
    dealer.read_the_deck()
    total, done = sum(len(batch.seeds) for batch in batches), 0
    dealt = []
    for batch in batches:
        dealt.append((batch, _dealt(dealer, batch)))
        report(done := done + len(batch.seeds), total)
    if not any(games for batch, games in dealt if batch.mode == "pairs"):
        raise WhichNewerError(f"The run has too few {dealer.run.scale.items} for a game.")
    files, series = in_files([(batch, games) for batch, games in dealt if games])
    last_day = today() + timedelta(DAYS - 1)
    # The cycle is of whole weeks, and the daily games' shelves also come round after it.
    return files, Catalogue(series, last_day.isoformat(), DAYS - 1)


def _batches(dealer: Dealer) -> Iterator[Batch]:
    """Plan every mode and the daily games for the usual kind, and a few quizzes for the others."""
    usual, *others = dealer.kinds
    days = [daily_seed(today() + timedelta(n)) for n in range(-DAYS_BEFORE, DAYS)]
    for mode in dealer.modes:
        yield Batch(mode, usual, _numbers(USUAL_GAMES), file=mode, is_offered=True)
        if mode == "lives":
            continue
        for start in range(0, len(days), _DAYS_IN_A_FILE):
            yield Batch(mode, usual, days[start : start + _DAYS_IN_A_FILE], f"{mode} from {start}")
    for kind in others:
        if kind["deck"] in themes.offered(dealer.run):
            yield Batch("pairs", kind, _numbers(GAMES_OF_A_KIND), kind["deck"], is_offered=True)


def _earlier_batches(dealer: Dealer) -> Iterator[Batch]:
    """Plan the games of earlier links. Those name other decks, or a bare day as a daily seed."""
    days = [(today() + timedelta(n)).isoformat() for n in range(-DAYS_BEFORE, DAYS)]
    usual = {"level": "mixed", "deck": themes.themes(dealer.run)[0]}
    kinds: dict[Mode, Link] = {"pairs": usual, "guess": usual, "words": {}}
    for mode in (mode for mode in kinds if mode in dealer.modes):
        yield Batch(mode, kinds[mode], days[: 2 * DAYS_BEFORE], f"earlier {mode}")
        yield Batch(mode, kinds[mode], days[2 * DAYS_BEFORE :], f"earlier {mode}, far ahead")
        if kinds[mode] != dealer.kinds[0]:
            yield Batch(mode, kinds[mode], _numbers(USUAL_GAMES), f"earlier {mode}")
    for kind in dealer.kinds:
        if kind["deck"] not in themes.offered(dealer.run) and kind != usual:
            yield Batch("pairs", kind, _numbers(GAMES_OF_A_KIND), kind["deck"])


def _numbers(count: int) -> list[str]:
    return [str(_FIRST_SEED + number) for number in range(count)]


def _dealt(dealer: Dealer, batch: Batch) -> list[Game]:
    games = []
    for seed in batch.seeds:
        with suppress(WhichNewerError):  # where pairs are scarce, not every seed finds enough
            games.append(dealer.game(batch.mode, batch.kind | {"seed": seed}))
    return games
