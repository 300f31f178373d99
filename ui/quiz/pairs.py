"""Which is newer? Two cards a round, against the model."""

from collections.abc import Collection
from html import escape

from engine.quiz import record
from engine.quiz.game import Round, new_game
from engine.quiz.saved import PAIRS, Result, Saved
from engine.run import BLEND
from engine.views.theme import SIDES
from engine.views.wording import sureness

from . import opponent, parts, why
from .mode import TextMode, View, squares
from .reasons import Tints

KEYS = ("ArrowLeft", "ArrowRight")


class PairsMode(TextMode[Round]):
    name, has_options = PAIRS, True

    def deal(self, keyword_rounds: Collection[int]) -> None:
        run, scale = self.run, self.run.scale
        self.hands = new_game(run.stored, self.settings, keyword_rounds=keyword_rounds).rounds
        self.rounds, self.title = len(self.hands), f"Which is {scale.comparative}?"
        two = f"Two {scale.items} {run.source.origin}".strip()
        self.lead = f"{two}. Tap the {scale.comparative} one, and try to beat {self.the_rival}."

    def judge(self, number: int, pick: float) -> Result:
        played = self.hands[number]
        return (
            played.gap,
            float(bool(pick) == played.newer),
            float(played.right(self.weights)[BLEND]),
        )

    def ask(self, number: int) -> View:
        played, scale = self.hands[number], self.run.scale
        cards = (
            parts.control(
                f'<span class="head"><b class="side side-{side}">{SIDES[side]}</b>'
                f'<span class="hint">Tap if {scale.comparative}</span></span>'
                + parts.words(card, scale),
                "card",
                KEYS[side],
                do="answer",
                round=number,
                pick=side,
            )
            for side, card in enumerate(played.cards)
        )
        remark = f"They are at least {scale.smallest_gap} apart."
        return View("".join(cards), remark=f"{remark} {self.rival} reads just what you read.")

    def reveal(self, saved: Saved) -> View:
        played, scale = self.hands[saved.current], self.run.scale
        tints, pick = Tints(self.model, played.cards), int(bool(saved.picks[-1]))
        cards = (
            f'<div class="card {"newer" * (side == played.newer)}"><span class="head">'
            f'<b class="side side-{side}">{SIDES[side]}</b><time>{escape(card.when)}</time>'
            f"{parts.pick_tags(side == played.newer, side == pick, scale)}</span>"
            f"{parts.words(card, scale, tints.of(side))}{parts.caption(card)}</div>"
            for side, card in enumerate(played.cards)
        )
        _, you, model = saved.results[-1]
        result = ("right" if model else "wrong") + (" too" if you == model else "")
        remark = f"{self.rival} was {sureness(played.confidence(self.model))} sure, and {result}."
        inside = why.of_a_pair(self.model, played, tints) + opponent.strength(
            self.model, self.settings
        )
        question = "How did it know?" if model else "What misled it?"
        return View(
            "".join(cards),
            "Right!" if you else "Not this time.",
            remark,
            parts.sheet("why", question, inside),
            tints.legend(),
            tints.is_pending,
        )

    def ending(self, saved: Saved, games: Collection[Saved]) -> View:
        rights = _rights(saved)
        you, model = map(sum, rights)
        verdict = (
            f"You beat {self.the_rival}"
            if you > model
            else f"{self.rival} wins"
            if you < model
            else "A draw"
        )
        rows = "".join(
            f"<span>{escape(name)}</span>{parts.pips(marks, self.rounds, self.rounds)}"
            for name, marks in zip(("You", self.rival), rights, strict=True)
        )
        tally = record.tally(games, saved.deck)
        figures = dict(zip(("won", "drawn", "lost"), map(str, tally), strict=True))
        table = f'<div class="rows">{rows}</div>' + parts.tiles(figures) * bool(sum(tally))
        other = f"Guess the {self.run.scale.word('year', 'score')}"
        return View(
            table + opponent.strength(self.model, self.settings),
            f"{verdict}, {max(you, model)} to {min(you, model)}",
            buttons=parts.page_link("You, as a model", "record") + parts.page_link(other, "guess"),
        )

    def score(self, saved: Saved) -> str:
        you, model = map(sum, _rights(saved))
        return self.score_line(you, model)

    def boast(self, saved: Saved) -> list[str]:
        you, model = _rights(saved)
        return [squares(you, "me"), squares(model, self.the_rival)]


def _rights(saved: Saved) -> tuple[list[bool], list[bool]]:
    return [bool(r[1]) for r in saved.results], [bool(r[2]) for r in saved.results]
