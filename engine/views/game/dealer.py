"""Deal a whole game from its link."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import get_args

from ...errors import WhichNewerError
from ...evaluation.blending import Weights, normalised
from ...quiz import dealing, themes
from ...quiz.cards import Card, Hand, hands
from ...quiz.choices import offers
from ...quiz.dealing import Settings
from ...quiz.deck import deck_key
from ...quiz.guessing import deal_guesses
from ...quiz.lives import deal_narrowing
from ...quiz.opponents import novices
from ...run import Run
from ...storage import digest
from ..wording import mix
from . import links, setting, view
from .cardmaker import CardMaker
from .cards import key_of
from .clues import Clues
from .rivals import NoviceRival, Rival
from .view import Game, Link, Mode
from .word_games import WordGames

_BLENDS_KEPT = 8
_LENGTH_OF_A_CHECK = 4
_SEEDS_TRIED = 40
_ROUNDS_SURELY_SEEN = 12


class Dealer:
    """A dealer keeps each card that it has made, and may be shared between threads.

    `usual` is the blend that a link without one means, by default the run's stored one.
    """

    def __init__(self, run: Run, usual: Weights | None = None, online: bool = True) -> None:
        self.run, self._usual, self._online = run, usual or run.stored.weights, online
        self._novices = [NoviceRival(run, novice) for novice in novices(run)]
        self._kept_makers = lru_cache(_BLENDS_KEPT)(self._new_maker)
        self._cards: dict[int, Card] = {}
        self.shown: set[str] = set()
        """These are the ids of the texts that have been in a game."""

    def texts(self, name: str = "") -> view.Texts:
        """Give what all of the run's games share. `name` is the run's name in an address."""
        run, first = self.run, Settings("", deck=themes.offered(self.run)[0])
        return view.Texts(
            name,
            run.source.title or name,
            self._deck_key,
            setting.measure(run.stored),
            setting.titles(run),
            self._stops,
            links.encode(first, run.weights, self._usual),
            self._choices,
            [rival.introduced(first.deck) for rival in self._rivals(first, run.weights)],
        )

    def game(
        self,
        mode: Mode,
        link: Mapping[str, str],
        as_keywords: Collection[int] = (),
        seen: Collection[str] = (),
    ) -> Game:
        """Deal the game that a link names. Without a seed, it avoids the cards' keys in `seen`.

        The rounds in `as_keywords` were first played on keyword cards, and stay so.
        """
        settings, weights = links.decode(self.run, links.of_a_mode(mode, link), self._usual)
        if seen and not link.get("seed"):
            settings = self._freshest(mode, settings, set(seen))
        link = links.of_a_mode(mode, links.encode(settings, weights, self._usual))
        if mode == "words":
            rounds = self._word_games.rounds(settings)
            pairs = [[card.key for card in each.cards] for each in rounds]
            return self._worded(mode, link, digest(pairs), rounds)
        found, maker = self.hands(mode, settings, as_keywords), self._maker(weights)
        ids = [card.id for hand in found for card in hand.cards]
        self.shown.update(ids)
        check = digest(ids, self._stops if mode == "guess" else [])
        return replace(
            self._worded(mode, link, check, maker.rounds(found, self._stops)),
            about=self._about(settings, weights),
            is_picked=mode == "pairs" and themes.is_twisted(settings.deck),
            opponents=[
                rival.introduced(settings.deck) for rival in self._rivals(settings, weights)
            ],
            members=maker.reader.members if maker.reader else [],
        )

    def hands(
        self, mode: Mode, settings: Settings, as_keywords: Collection[int] = ()
    ) -> list[Hand]:
        """Deal a game's texts and look them up. `game` puts these into words."""
        return self._hands(self._places(mode, settings), as_keywords)

    def offers(self, link: Mapping[str, str]) -> view.Offers:
        """Say what Options may offer. The reply's link has the very seed that was tried."""
        settings, weights = links.decode(self.run, link, self._usual)
        possible = {
            name: [value for value, can_be_dealt in values.items() if can_be_dealt]
            for name, values in offers(self.run.stored, settings).items()
        }
        return view.Offers(links.encode(settings, weights, self._usual), possible)

    @cached_property
    def modes(self) -> list[Mode]:
        """List the modes that can be played.

        A small run may lack the pairs or the words for one.
        """
        settings, found = Settings("0", deck=themes.offered(self.run)[0]), list[Mode]()
        for mode in get_args(Mode):
            with suppress(WhichNewerError):
                self._keys(mode, settings)
                found.append(mode)
        return found

    @cached_property
    def kinds(self) -> list[Link]:
        """List each level with each deck, the usual first. Some only serve earlier links."""
        decks = dict.fromkeys([*themes.offered(self.run), *themes.themes(self.run)])
        return [{"level": level, "deck": deck} for deck in decks for level in dealing.LEVELS]

    def read_the_deck(self) -> None:
        """Make every card at once, which is quicker than game by game."""
        found = self._hands([[place] for place in range(len(self.run.deck))], ())
        self._maker(self._usual).make([hand.cards[0] for hand in found])

    def warm_up(self) -> None:
        """Load what the first game will need, asking no network."""
        if self.run.has_texts:
            (hand,) = hands(self.run.stored, [[0]], online=False)
            self._maker(self.run.weights).make(hand.cards)
            self.texts()
            self.run.source.look_up(self.run.deck["id"].tolist(), online=False)

    def _places(self, mode: Mode, settings: Settings) -> list[list[int]]:
        run = self.run.stored
        if mode == "guess":
            return [[place] for place in deal_guesses(run, settings)]
        if mode == "lives":
            return deal_narrowing(run, settings)
        return [
            [left, right] for left, right, _ in dealing.deal(run, settings, settings.generator())
        ]

    def _keys(self, mode: Mode, settings: Settings) -> list[str]:
        """List the keys that a game's first cards may have, without making them."""
        if mode == "words":
            return [term for pair in self._word_games.pairs(settings) for term in pair]
        first_rounds = self._places(mode, settings)[:_ROUNDS_SURELY_SEEN]
        places = [place for hand in first_rounds for place in hand]
        return [key_of(place, is_keywords) for place in places for is_keywords in (False, True)]

    def _freshest(self, mode: Mode, settings: Settings, seen: set[str]) -> Settings:
        """Try new seeds until a game has no card that was seen, or else take the best."""
        repeats: dict[Settings, int] = {}
        tried = settings
        for _ in range(_SEEDS_TRIED):
            with suppress(WhichNewerError):  # where pairs are scarce, not every seed finds enough
                repeats[tried] = len(seen.intersection(self._keys(mode, tried)))
            if not repeats or 0 in repeats.values():
                break
            tried = replace(settings, seed=dealing.new_seed())
        return min(repeats, key=lambda each: repeats[each], default=settings)

    def _hands(self, places: Sequence[Sequence[int]], as_keywords: Collection[int]) -> list[Hand]:
        if not as_keywords and all(place in self._cards for hand in places for place in hand):
            return [Hand(tuple(self._cards[place] for place in hand), None) for hand in places]
        found = hands(self.run.stored, places, as_keywords, self._online)
        for hand, made in zip(places, found, strict=True):
            if not made.why_keywords:
                self._cards.update(zip(hand, made.cards, strict=True))
        return found

    def _worded(self, mode: Mode, link: Link, check: str, rounds: list[view.Round]) -> Game:
        """Make a game that has no opponent."""
        return Game(
            mode,
            link,
            check[:_LENGTH_OF_A_CHECK],
            setting.titles(self.run)[mode],
            setting.lead(self.run, mode),
            about="",
            is_picked=False,
            opponents=[],
            members=[],
            ends=self._clues.ends if self._clues else None,
            rounds=rounds,
        )

    def _rivals(self, settings: Settings, weights: Weights) -> list[Rival]:
        """List a game's opponents.

        Whoever picks a blend, or a deck of the model's mistakes, wants to meet that model.
        """
        rivals = self._maker(weights).rivals
        is_chosen = weights != self._usual or themes.is_twisted(settings.deck)
        return rivals[-1:] if is_chosen else rivals

    def _maker(self, weights: Weights) -> CardMaker:
        return self._kept_makers(tuple(weights.items()))

    def _new_maker(self, weights: tuple[tuple[str, float], ...]) -> CardMaker:
        is_ours = dict(weights) == self.run.weights
        run = self.run if is_ours else self.run.stored.with_blend(dict(weights))
        return CardMaker(run, self._novices, self._clues)

    def _about(self, settings: Settings, weights: Weights) -> str:
        words = [
            choice.labels.get(value) or themes.label(self.run, value)
            for choice in self._choices
            if (value := getattr(settings, choice.name)) not in (choice.usual, *themes.EASY)
        ]
        if weights != self._usual:
            words.append(f"Against your blend: {mix(normalised(weights), self.run.label)}")
        return " · ".join(words)

    @cached_property
    def _clues(self) -> Clues | None:
        words = self.run.words if self.run.has_model else None
        return Clues(words, self.run.scale, self.run.documents) if words else None

    @cached_property
    def _word_games(self) -> WordGames:
        if self._clues is None or self.run.words is None:
            raise WhichNewerError("This run holds no counts of words.")
        return WordGames(self.run.words, self.run.scale, self._clues)

    @cached_property
    def _stops(self) -> list[float]:
        return setting.stops(self.run.stored)

    @cached_property
    def _choices(self) -> list[view.Choice]:
        return setting.options(self.run)

    @cached_property
    def _deck_key(self) -> str:
        return deck_key(self.run.deck)
