"""Store each card once, and a game as a list of cards. `web/site/packs.js` reads the files.

A page names its lists of games, and a list names its packs of cards. Each name is a hash of the
file's content, so a browser's cache can never mix two publishings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from ..data_files import packed
from ..game.view import Card, Game, Link, Mode
from .view import Deal, DealtSeries, GameList, PackedCard, Series

_BYTES_IN_A_PACK = 13_000  # the first pair may need two packs


@dataclass(frozen=True)
class Batch:
    """A batch is some games that differ only in their seeds."""

    mode: Mode
    kind: Link
    seeds: list[str]
    file: str
    """Batches with the same word here share a file."""
    is_offered: bool = False
    """A new game may be from the batch only if it is offered."""


class _Identity(NamedTuple):
    """A text may be shown both in full and by its keywords, and a term's key may be a text's."""

    shelf: str
    key: str


def in_files(dealt: Sequence[tuple[Batch, list[Game]]]) -> tuple[dict[str, bytes], list[Series]]:
    """Make the files of cards and of games, and say in which file each series of games is."""
    files: dict[str, bytes] = {}

    def store(stem: str, content: object) -> str:
        name, data = packed(stem, content)
        files[name] = data
        return name

    cards = _cards_of([game for _, games in dealt for game in games])
    packs: list[str] = []
    pack_of: dict[_Identity, int] = {}
    for group in _grouped(cards):
        pack_of |= dict.fromkeys(group, len(packs))
        packs.append(store("cards", {card.key: cards[card] for card in group}))

    series = []
    for file in dict.fromkeys(batch.file for batch, _ in dealt):
        sharing = [(batch, games) for batch, games in dealt if batch.file == file]
        name = store("games", GameList(packs, [_listed(games, pack_of) for _, games in sharing]))
        for place, (batch, games) in enumerate(sharing):
            kind = {key: value for key, value in games[0].link.items() if key != "seed"}
            first, last = games[0].link["seed"], games[-1].link["seed"]
            series.append(Series(batch.mode, kind, first, last, batch.is_offered, name, place))
    return files, series


def _identity(game: Game, card: Card) -> _Identity:
    if game.mode == "words":
        return _Identity("terms", card.key)
    return _Identity("keywords" if card.is_keywords else "texts", card.key)


def _cards_of(games: Sequence[Game]) -> dict[_Identity, PackedCard]:
    """Gather the cards. A round's spread and its reason for keywords also go with a card."""
    cards: dict[_Identity, PackedCard] = {}
    for game in games:
        for played in game.rounds:
            for card in played.cards:
                identity = _identity(game, card)
                if identity not in cards or played.spread:
                    cards[identity] = PackedCard(card, played.spread, played.why_keywords)
    return cards


def _grouped(cards: dict[_Identity, PackedCard]) -> Iterator[list[_Identity]]:
    """Part the cards of each shelf into packs of about the same size."""
    for shelf in sorted({card.shelf for card in cards}):
        members = sorted(card for card in cards if card.shelf == shelf)
        _, as_one = packed(shelf, [cards[card] for card in members])
        count = ceil(len(as_one) / _BYTES_IN_A_PACK)
        for start in range(count):
            yield members[start::count]


def _listed(games: Sequence[Game], pack_of: dict[_Identity, int]) -> DealtSeries:
    deals = {}
    for game in games:
        hands = [played.cards for played in game.rounds]
        deals[game.link["seed"]] = Deal(
            game.check,
            keys=[[card.key for card in hand] for hand in hands],
            packs=[[pack_of[_identity(game, card)] for card in hand] for hand in hands],
            sureness=[played.sureness for played in game.rounds],
        )
    return DealtSeries(replace(games[0], rounds=[]), deals)
