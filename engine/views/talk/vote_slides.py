"""The slides on which a hall votes. `votes.js` fills in whatever has a `data-live` name."""

import shlex
from collections.abc import Mapping
from html import escape

from ...room.store import CLOSED, REVEALED, VOTING, Question
from ...room.words import fill
from ..markdown import MONTHS, Voice
from ..theme import SIDES
from ..wording import sureness
from .slide import Slide


class VoteSlides:
    def __init__(self, voice: Voice, words: Mapping[str, str]) -> None:
        self.scale, self.voice, self.words = voice.scale, voice, words

    def say(self, word: str, **values: object) -> str:
        return escape(fill(self.words[word], **values))

    def join(self) -> str:
        return (
            '<div class="join with-phones"><img data-live="square" alt="QR">'
            f'<div><p>{self.say("scan")} <b data-live="address"></b> {self.say("type_code")} '
            '<b data-live="code"></b></p><p data-live="joined"></p></div></div>'
            f'<div class="join by-hands"><p>{self.say("hands_only")}</p></div>'
        )

    def join_heading(self) -> str:
        return (
            f'<h1><span class="with-phones">{self.say("join_title")}</span>'
            f'<span class="by-hands">{self.say("hands_title")}</span></h1>'
        )

    def score(self) -> str:
        return (
            '<div class="score"><p class="final" data-live="final"></p>'
            '<div data-live="rounds"></div><div class="fits" data-live="podium"></div></div>'
        )

    def round(self, question: Question, number: int, count: int, above: str) -> list[Slide]:
        """The vote, its tally and its reveal. The first has the presenter's HTML `above`."""
        kicker = f"<h6>{self.say('round', number=number + 1, rounds=count)}"
        kicker += f" · {self.say('keywords')}" * bool(question.cards[0].get("why_keywords"))
        kicker += "</h6>"
        side = SIDES[question.newer]
        answer = (
            self.say("answer", side=side)
            if question.gap is None
            else self.say("reveal_title", side=side, gap=self._gap(question.gap, question))
        )
        question_title = f"<h1>{self.say('question')}</h1>" * ("<h1>" not in above)
        parts = {
            VOTING: (kicker * ("<h6>" not in above) + question_title + above, self._open()),
            CLOSED: (f"{kicker}<h1>{self.say('tally_title')}</h1>", self._hands()),
            REVEALED: (f"{kicker}<h1>{answer}</h1>", self._verdicts(question)),
        }
        return [
            Slide(
                f"{head}{self._cards(question, phase)}<footer>{foot}</footer>",
                self._notes(question, phase),
                part=phase,
                round=number,
            )
            for phase, (head, foot) in parts.items()
        ]

    def _gap(self, gap: float, question: Question) -> str:
        """A whole one has no decimal, unless the dates are known to the month."""
        has_months = any(card["when"][:3] in MONTHS for card in question.cards)
        if has_months or round(gap, max(2, self.scale.digits)) % 1:
            return self.voice.measure(gap)
        unit = self.voice.one_unit if round(gap) == 1 else self.voice.unit
        return f"{self.voice.amount(gap, -self.scale.digits)} {unit}"

    def _cards(self, question: Question, phase: str) -> str:
        cards = []
        for side, card in enumerate(question.cards):
            head = foot = ""
            if phase == REVEALED:
                head = f"<time>{escape(self.voice.date(card['when']))}</time>"
                if "guess" in card:  # a room of schema 1 has neither this nor a caption
                    head += (
                        f"<span>{self.say('guess', guess=self.voice.date(card['guess']))}</span>"
                    )
                    foot = f"<cite>{escape(card['caption'])}</cite>" * bool(card["caption"])
            if phase != VOTING:
                count = f'<output data-side="{side}"></output>'
                foot += f'<div class="bar"><span><i></i></span>{count}</div>'
            is_newer = phase == REVEALED and side == question.newer
            cards.append(
                f'<article class="{"answer" * is_newer}">'
                f"<header><b>{SIDES[side]}</b>{head}</header>"
                f'<p class="fits" dir="auto">{escape(card["text"])}</p>{foot}</article>'
            )
        return f'<div class="cards">{"".join(cards)}</div>'

    def _open(self) -> str:
        return (
            '<p class="with-phones count" data-live="voted"></p><div class="with-phones late">'
            '<p><span data-live="address"></span><b data-live="code"></b></p>'
            '<img data-live="square" alt="QR"></div>'
            f'<p class="by-hands count">{self.say("raise_hands")}</p>{self._hands("by-hands")}'
        )

    def _hands(self, only: str = "") -> str:
        fields = "".join(
            f'<label>{self.say("hands_for", side=letter)} <input data-hands="{side}" '
            'inputmode="numeric" maxlength="5" placeholder="0" autocomplete="off"></label>'
            for side, letter in enumerate(SIDES)
        )
        return f'<div class="hands {only}">{fields}</div>'

    def _verdicts(self, question: Question) -> str:
        sure = self.say("sure", chance=sureness(question.confidence))
        return (
            f'<p class="verdicts"><span class="with-votes">{self.say("room")} '
            f'<b data-live="majority"></b></span><span>{self.say("model")} '
            f'<b data-live="pick"></b> <small>{sure}</small></span></p>'
            '<p class="standing" data-live="standing"></p>'
        )

    def _notes(self, question: Question, phase: str) -> str:
        notes = self.words[f"note_{phase}"]
        if phase == REVEALED and "id" in question.cards[0]:
            a, b = (shlex.quote(card["id"]) for card in question.cards)
            notes += "\n\n" + fill(
                self.words["note_pair"], placeholder=f"{{{{ vote a={a} b={b} }}}}"
            )
        return notes
