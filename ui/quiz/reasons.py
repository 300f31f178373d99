"""The model's reasons for a card, worked out in the background while the player reads it."""

import re
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor

from engine.daters import label
from engine.explain.blend import Reasons, explain_blend
from engine.quiz.cards import Card
from engine.run import Run
from engine.views import tint
from engine.views.wording import percent

from .. import loaders
from .parts import paragraph

_PENDING = "Working out which words counted…"
_MOST_WORDS = 3
_WORKER = ThreadPoolExecutor(1)


@loaders.per_run
def _started(run: Run) -> dict[str, Future[Reasons]]:
    """By text. The deck's size bounds it."""
    return {}


class Tints:
    """Asking starts the work, and never waits for it."""

    def __init__(self, run: Run, cards: tuple[Card, ...]) -> None:
        started, self._run = _started(run), run
        self._cards = cards
        for card in cards:
            if card.text not in started:
                started[card.text] = _WORKER.submit(explain_blend, run, card.text)
        futures = [started[card.text] for card in cards]
        self.is_pending = not all(future.done() for future in futures)
        has_failed = self.is_pending or any(future.exception() for future in futures)
        self._reasons = [] if has_failed else [future.result() for future in futures]

    def __bool__(self) -> bool:
        return bool(self._reasons and self._reasons[0].shares)

    def of(self, side: int) -> list[float]:
        return self._reasons[side].contributions.tolist() if self else []

    def strongest(self, side: int, sign: int) -> str:
        """The words that move a card's guess furthest up (1) or down (-1), in quotes."""
        totals: dict[str, float] = defaultdict(float)
        spellings: dict[str, str] = {}
        for word, amount in zip(self._cards[side].text.split(), self.of(side), strict=False):
            if re.fullmatch(r"\w+(?:[-']\w+)*", word := word.strip(".,;:!?()\"'")):
                totals[spellings.setdefault(word.casefold(), word)] += sign * amount
        ranked = sorted(totals, key=lambda word: -totals[word])[:_MOST_WORDS]
        return ", ".join(f"“{word}”" for word in ranked if totals[word] > 0)

    def legend(self) -> str:
        """HTML: one line, which keeps its place while the tints are still to come."""
        scale = self._run.scale
        if not self:
            return f'<p class="legend">{_PENDING}</p>' * self.is_pending
        up, down = (tint.shade(n * scale.min_gap / 2, scale) for n in (1, -1))
        return (
            f'<p class="legend">To the model, these words sound <span style="background:{up}">'
            f'{scale.comparative}</span> or <span style="background:{down}">'
            f"{scale.word('older', 'less so')}</span>.</p>"
        )

    def account(self, sums: str) -> str:
        """HTML: how much of the guess the tints explain. `sums` says what they add up to."""
        if not self:
            return paragraph(_PENDING if self.is_pending else "", "reasons")
        reasons = self._reasons[0]
        parts = " and ".join(map(label, reasons.shares))
        whose = (
            f" The tints come from {parts}, with {percent(reasons.share, 0)} of the model's "
            "weight. The rest has no tints, and can tip the answer."
        )
        return paragraph(sums + whose * (reasons.share < 0.995), "reasons")
