"""Guess the year: one card and a slider, and at the end the player blended with the model."""

import json
import math
from collections.abc import Collection, Sequence
from html import escape

import numpy as np

from engine.quiz import guessing, record
from engine.quiz.cards import Hand
from engine.quiz.saved import GUESS, Result, Saved
from engine.scale import Scale

from . import parts, why
from .mode import TextMode, View, squares
from .reasons import Tints

_MOST_STOPS = 400
_SHARES = np.linspace(0, 1, 21)
_FEWEST_FOR_A_CLAIM = 20


class GuessMode(TextMode[Hand]):
    name, link_names = GUESS, ("seed", "deck", "blend")

    def deal(self, keyword_rounds: Collection[int]) -> None:
        run, scale = self.run, self.run.scale
        self.hands = guessing.deal_guesses(run, self.settings, keyword_rounds)
        self.rounds, self.title = len(self.hands), f"Guess the {scale.word('year', 'score')}"
        one = f"One {scale.item} {run.source.origin}".strip()
        self.lead = f"{one}. Slide to your guess, and try to come closer than {self.the_rival}."
        known = [*run.spread.dates, *run.deck["target"].agg(["min", "max"])]
        self.stops = _stops(min(known), max(known), scale)

    def judge(self, number: int, pick: float) -> Result:
        (card,) = self.hands[number].cards
        yours = min(max(pick, self.stops[0]), self.stops[-1])
        return float(card.target), yours, float(self.run.scale.within(card.blended(self.weights)))

    def ask(self, number: int) -> View:
        (card,), scale, middle = self.hands[number].cards, self.run.scale, len(self.stops) // 2
        stops = [[stop, scale.roughly(stop)] for stop in self.stops]
        slider = (
            f'<output>{stops[middle][1]}</output><input type="range" aria-label="Your guess" '
            f'max="{len(stops) - 1}" value="{middle}" data-stops="{escape(json.dumps(stops))}">'
            + parts.ends((self.stops[0], self.stops[-1]), scale)
        )
        return View(
            f'<div class="card">{parts.words(card, scale)}</div><div class="dial">{slider}</div>',
            buttons=parts.button("Guess", "primary", "Enter", do="answer", round=number),
        )

    def reveal(self, saved: Saved) -> View:
        hand, scale = self.hands[saved.current], self.run.scale
        (card,), tints, result = hand.cards, Tints(self.model, hand.cards), saved.results[-1]
        yours, its = (_miss(result[0], guess, scale) for guess in result[1:])
        if yours == its and result[1] != result[2]:
            its = f"a little {'more' if self.is_good(result) else 'less'}"
        shown = (
            f'<div class="card newer"><span class="head"><time>{escape(card.when)}</time></span>'
            f"{parts.words(card, scale, tints.of(0))}{parts.caption(card)}</div>"
        )
        return View(
            f'{shown}<div class="dial">{self._spread(hand, result)}</div>',
            "You were closer!" if self.is_good(result) else "Not this time.",
            f"You missed by {yours}, {self.the_rival} by {its}.",
            parts.sheet("why", "How did it guess?", why.of_a_guess(self.model, card, tints)),
            tints.legend(),
            tints.is_pending,
        )

    def ending(self, saved: Saved, games: Collection[Saved]) -> View:
        scale = self.run.scale
        curve = np.array([guessing.misses(saved.results, share).mean() for share in _SHARES])
        misses = {self.rival: curve[0], "Half and half": curve[len(curve) // 2], "You": curve[-1]}
        shown = {name: scale.number(miss) for name, miss in misses.items()}
        best = min(
            ("You", self.rival, "Half and half"),
            key=lambda name: round(misses[name], scale.digits),
        )
        verdict = {
            "You": "You did best on your own",
            self.rival: f"{self.rival} did best on its own",
        }
        stops = [
            [share, f"{share:.0%} you: {scale.amount(miss)} off"]
            for share, miss in zip(_SHARES, curve, strict=True)
        ]
        heights = 0.15 + 0.8 * (curve - curve.min()) / (np.ptp(curve) or 1)
        mixer = (
            parts.paragraph("The mean miss of every blend: lower is better", "aside")
            + parts.polyline(heights.tolist(), "The mean miss, by your share of the blend", "mix")
            + f'<div class="ends"><span>{escape(self.rival)} alone</span>'
            + "<span>You alone</span></div>"
            + f'<input type="range" aria-label="Your share of the blend" max="{len(stops) - 1}" '
            f'value="{len(stops) // 2}" data-stops="{escape(json.dumps(stops))}">'
            f'<output class="small">{stops[len(stops) // 2][1]}</output>'
        )
        lesson = (
            f"In hindsight, the best blend was {_SHARES[curve.argmin()]:.0%} you. "
            f"Averaging two guesses pays when one is too high and the other too low, as in "
            f"{guessing.on_both_sides(saved.results)} of your {self.rounds} rounds. "
            + over_all_games(record.results(games, saved.deck, GUESS).tolist())
        )
        return View(
            f'<p class="aside score">Rounds won: {self.score(saved)}</p>'
            + parts.paragraph(f"Mean miss in this game, in {scale.unit}:", "aside")
            + parts.tiles(shown, best)
            + f'<div class="dial">{mixer}</div>{parts.paragraph(lesson, "aside")}',
            verdict.get(best, "Together, you beat both"),
            buttons=parts.page_link("Blend real models", "blend"),
        )

    def score(self, saved: Saved) -> str:
        you = sum(map(self.is_good, saved.results))
        model = len(saved.results) - you
        return self.score_line(you, model)

    def boast(self, saved: Saved) -> list[str]:
        you, model, both = (
            self.run.scale.number(guessing.misses(saved.results, share).mean())
            for share in (1, 0, 0.5)
        )
        return [
            squares(
                [self.is_good(result) for result in saved.results], f"closer than {self.the_rival}"
            ),
            f"Mean miss: me {you}, {self.the_rival} {model}, together {both} {self.run.scale.unit}",
        ]

    def is_good(self, result: Result) -> bool:
        truth, you, model = result
        return abs(you - truth) <= abs(model - truth)

    def _spread(self, hand: Hand, result: Result) -> str:
        """The truth and both guesses, over the model's spread. That is fitted for texts only."""
        scale, spread, limits = self.run.scale, self.model.spread, (self.stops[0], self.stops[-1])
        curve = note = ""
        if not hand.why_keywords:
            chances = spread.probabilities([result[2]])[0]
            heights = np.interp(np.linspace(*limits, 80), spread.centres, chances / chances.max())
            (low,), (high,) = spread.interval(np.array(result[2:]))
            note = f"The model's spread: 80% from {scale.span(low, high)}"
            curve = parts.polyline(heights.tolist(), note, "spread")
        pins = "".join(
            f'<span class="pin {kind}" style="--at:{parts.place(value, limits)}">'
            f"<b>{name} {scale.roughly(value)}</b></span>"
            for kind, name, value in zip(
                ("truth", "you", "model"), ("Truth", "You", "Model"), result, strict=True
            )
        )
        plot = f'<div class="plot">{curve}{pins}</div>'
        return plot + parts.ends(limits, scale) + parts.paragraph(note, "aside")


def over_all_games(results: Sequence[Result]) -> str:
    """What the player's guesses so far show about blending, with 95 % intervals behind it."""
    if len(results) < _FEWEST_FOR_A_CLAIM:
        return "So few rounds hold a lot of luck: play on."
    over_you, over_model = (gain.low > 0 for gain in guessing.gains(results))
    start = f"Over your {len(results)} guesses, half and half"
    if over_you and over_model:
        return f"{start} beats both of you by more than luck."
    if over_you or over_model:
        beaten, other = ("you", "the model")[:: 1 if over_you else -1]
        return f"{start} beats {beaten} by more than luck, but is not shown to beat {other}."
    return f"{start} is not shown to beat either of you."


def _miss(truth: float, guess: float, scale: Scale) -> str:
    """The difference between the two as they are shown, which for dates is in whole years."""
    if not scale.is_date:
        return scale.amount(abs(round(guess, scale.digits) - round(truth, scale.digits)))
    years = abs(math.floor(guess) - math.floor(truth))
    return f"{years} year{'s' * (years != 1)}" if years else "under a year"


def _stops(low: float, high: float, scale: Scale) -> list[float]:
    """Where the slider can stand. A year stands for its middle."""
    if scale.values and not scale.is_date:
        return list(scale.values)
    step = 1.0 if scale.is_date and high - low > 3 else 10.0**-scale.digits
    step *= math.ceil((high - low) / step / _MOST_STOPS) or 1
    shift = 0.5 * (scale.is_date and step >= 1)
    steps = range(math.floor(low / step), math.floor(high / step) + 1)
    return [round(n * step + shift, 9) for n in steps]
