"""From a link to a whole game."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial

from ...errors import WhichNewerError
from ...evaluation.blending import Weights, normalised
from ...quiz import dealing, themes
from ...quiz.cards import Card, Hand, hands
from ...quiz.choices import offers
from ...quiz.dealing import Settings
from ...quiz.deck import deck_key
from ...quiz.guessing import deal_guesses
from ...quiz.opponents import novices
from ...quiz.word_game import WordPool
from ...run import Run
from ...storage import digest
from ..wording import mix
from . import calls, cards, links, setting, view
from .rivals import NoviceRival, Rival
from .view import Game, Link, Mode, Round

_BLENDS_KEPT = 8
_LENGTH_OF_A_CHECK = 4


class Dealer:
    """It keeps each card that it has made, and may be shared between threads.

    `usual` is the blend that a link without one means, by default the run's stored one.
    """

    def __init__(self, run: Run, usual: Weights | None = None, online: bool = True) -> None:
        self.run, self._usual, self._online = run, usual or run.stored.weights, online
        self._novices = [NoviceRival(run, novice) for novice in novices(run)]
        self._model = lru_cache(_BLENDS_KEPT)(self._new_model)
        self._term = cache(partial(cards.of_a_term, run))
        self._cards: dict[int, Card] = {}
        self._shown: dict[tuple[str, str], view.Card] = {}

    def texts(self, name: str = "") -> view.Texts:
        """`name` is the run's in an address."""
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

    def game(self, mode: Mode, link: Mapping[str, str], as_keywords: Collection[int] = ()) -> Game:
        """The rounds in `as_keywords` were first played on keyword cards, and stay so."""
        names = links.NAMES[mode]
        asked = {name: value for name, value in link.items() if name in names}
        settings, weights = links.decode(self.run, asked, self._usual)
        link = {k: v for k, v in links.encode(settings, weights, self._usual).items() if k in names}
        if mode == "words":
            return self._word_game(link)
        run, scale, rivals = self.run, self.run.scale, self._rivals(settings, weights)
        if mode == "pairs":
            shown, task = f"Two {scale.items}", f"Tap the {scale.comparative} one."
        else:
            shown, task = f"One {scale.item}", f"Slide to its {scale.word('year', 'score')}."
        found = self.hands(mode, settings, as_keywords)
        ids = [card.id for hand in found for card in hand.cards]
        for rival in rivals:
            rival.read([card for hand in found for card in hand.cards])
        return Game(
            mode,
            link,
            digest(ids, self._stops * (mode == "guess"))[:_LENGTH_OF_A_CHECK],
            setting.titles(run)[mode],
            f"{shown} {run.source.origin}".strip() + f". {task}",
            self._about(settings, weights),
            mode == "pairs" and themes.is_twisted(settings.deck),
            [rival.introduced(settings.deck) for rival in rivals],
            [self._round(hand, rivals) for hand in found],
        )

    def hands(
        self, mode: Mode, settings: Settings, as_keywords: Collection[int] = ()
    ) -> list[Hand]:
        """Deal a game's texts and look them up. `game` puts these into words."""
        run = self.run.stored
        if mode == "guess":
            places = [[place] for place in deal_guesses(run, settings)]
        else:
            dealt = dealing.deal(run, settings, settings.generator())
            places = [[left, right] for left, right, _ in dealt]
        return self._hands(places, as_keywords)

    def offers(self, link: Mapping[str, str]) -> view.Offers:
        """The reply's link has a seed, so that the game dealt is the very one that was tried."""
        settings, weights = links.decode(self.run, link, self._usual)
        possible = {
            name: [value for value, can_be_dealt in values.items() if can_be_dealt]
            for name, values in offers(self.run.stored, settings).items()
        }
        return view.Offers(links.encode(settings, weights, self._usual), possible)

    @cached_property
    def modes(self) -> list[Mode]:
        """The word game needs words that rise or fall clearly."""
        try:
            self.game("words", {"seed": "0"})
        except WhichNewerError:
            return ["pairs", "guess"]
        return ["pairs", "guess", "words"]

    @cached_property
    def kinds(self) -> list[Link]:
        """Each level with each deck, the usual kind first. Some decks only serve earlier links."""
        decks = dict.fromkeys([*themes.offered(self.run), *themes.themes(self.run)])
        return [{"level": level, "deck": deck} for deck in decks for level in dealing.LEVELS]

    @property
    def shown(self) -> set[str]:
        """The ids of the texts that have been on a card."""
        return {text_id for text_id, _ in self._shown}

    def read_the_deck(self) -> None:
        """Make every card at once, which is quicker than game by game."""
        found = self._hands([[place] for place in range(len(self.run.deck))], ())
        for rival in self._rivals(Settings(""), self._usual):
            rival.read([hand.cards[0] for hand in found])

    def warm_up(self) -> None:
        """Load what the first game will need, asking no network."""
        if self.run.has_texts:
            (hand,) = hands(self.run.stored, [[0]], online=False)
            self._round(hand, self._rivals(Settings(""), self.run.weights))
            self.texts()
            self.run.source.look_up(self.run.deck["id"].tolist(), online=False)

    def _hands(self, places: Sequence[Sequence[int]], as_keywords: Collection[int]) -> list[Hand]:
        if not as_keywords and all(place in self._cards for hand in places for place in hand):
            return [Hand(tuple(self._cards[place] for place in hand), None) for hand in places]
        found = hands(self.run.stored, places, as_keywords, self._online)
        for hand, made in zip(places, found, strict=True):
            if not made.why_keywords:
                self._cards.update(zip(hand, made.cards, strict=True))
        return found

    def _round(self, hand: Hand, rivals: Sequence[Rival]) -> Round:
        limits = self._stops[0], self._stops[-1]
        moves = [
            calls.on_a_pair(rival, hand)
            if len(hand.cards) == 2
            else calls.on_one_card(rival, hand, limits)
            for rival in rivals
        ]
        for card in hand.cards:
            if (card.id, card.text) not in self._shown:
                self._shown[card.id, card.text] = cards.shown(card)
        shown = [self._shown[card.id, card.text] for card in hand.cards]
        return Round(shown, moves, hand.why_keywords)

    def _rivals(self, settings: Settings, weights: Weights) -> list[Rival]:
        """Whoever picks a blend, or a deck of the model's mistakes, wants to meet that model."""
        model = self._model(tuple(weights.items()))
        is_chosen = weights != self._usual or themes.is_twisted(settings.deck)
        return [model] if is_chosen else [*self._novices, model]

    def _new_model(self, weights: tuple[tuple[str, float], ...]) -> Rival:
        is_ours = dict(weights) == self.run.weights
        return Rival(self.run if is_ours else self.run.stored.with_blend(dict(weights)))

    def _about(self, settings: Settings, weights: Weights) -> str:
        words = [
            choice.labels.get(value) or themes.label(self.run, value)
            for choice in self._choices
            if (value := getattr(settings, choice.name)) not in (choice.usual, *themes.EASY)
        ]
        if weights != self._usual:
            words.append(f"Against your blend: {mix(normalised(weights), self.run.label)}")
        return " · ".join(words)

    def _word_game(self, link: Link) -> Game:
        if (words := self.run.words) is None:
            raise WhichNewerError("This run holds no counts of words.")
        scale, pairs = self.run.scale, self._word_pool.deal(Settings(link["seed"]).generator())
        return Game(
            "words",
            link,
            digest(pairs)[:_LENGTH_OF_A_CHECK],
            setting.titles(self.run)["words"],
            f"Tap the term whose {scale.items} are {scale.comparative}, on average.",
            "",
            False,
            [],
            [Round([self._term(term) for term in pair], []) for pair in pairs],
            [scale.roughly(words.totals.index[end] * words.step) for end in (0, -1)],
        )

    @cached_property
    def _word_pool(self) -> WordPool:
        assert self.run.words is not None
        return WordPool(self.run.words, self.run.scale.min_gap)

    @cached_property
    def _stops(self) -> list[float]:
        return setting.stops(self.run.stored)

    @cached_property
    def _choices(self) -> list[view.Choice]:
        return setting.options(self.run)

    @cached_property
    def _deck_key(self) -> str:
        return deck_key(self.run.deck)
