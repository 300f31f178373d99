"""One background thread fetches together the papers that visitors are waiting for.

arXiv allows a request every three seconds, but a request may name many papers. So all that are
wanted when the turn comes share it, each visitor's first papers ahead of anybody's later ones.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Condition, Thread

from ...errors import WhichNewerError
from . import client

_TRIES = 3
_REPLY_SECONDS = 30.0
QUEUED = "the request is still waiting for its turn, as arXiv allows one in three seconds"
SLOW = "arXiv did not answer in time"


@dataclass
class _Wish:
    rank: int
    tries: int = 0
    is_sent: bool = False
    is_settled: bool = False
    failure: str = ""


class Queue:
    """Visitors queue for arXiv here. `keep` gets all that arrives, even if nobody still waits.

    `is_current` says whether the settings that the queue was made for still hold.
    """

    def __init__(
        self, keep: Callable[[dict[str, str]], None], is_current: Callable[[], bool]
    ) -> None:
        self._keep, self._is_current = keep, is_current
        self._wishes: dict[str, _Wish] = {}
        self._changed = Condition()
        self._worker: Thread | None = None
        self._failure = ""

    def wait_for(self, ids: Sequence[str], seconds: float) -> str:
        """Wait until arXiv has answered for all of `ids`. Returns why not, or else nothing."""
        with self._changed:
            mine = [self._wishes.setdefault(paper, _Wish(rank)) for rank, paper in enumerate(ids)]
            if not (self._worker and self._worker.is_alive()):
                self._worker = Thread(target=self._work, daemon=True)
                self._worker.start()
            if client.pause_left() >= seconds:
                return self._failure or "a request to arXiv failed a moment ago"
            tries = [wish.tries for wish in mine]

            def failure() -> str:
                failed = (w for w, before in zip(mine, tries, strict=True) if w.tries > before)
                return next((wish.failure for wish in failed), "")

            def is_over() -> bool:
                is_paused = client.pause_left() >= seconds
                return bool(failure()) or is_paused or all(wish.is_settled for wish in mine)

            if self._changed.wait_for(is_over, seconds):
                return failure() or self._failure
            return SLOW if any(w.is_sent and not w.is_settled for w in mine) else QUEUED

    def _work(self) -> None:
        while batch := self._next_batch():
            failure, is_final = "", True
            try:
                self._keep(client.fetch_abstracts(list(batch), _REPLY_SECONDS))
            except (WhichNewerError, OSError) as error:
                failure, is_final = str(error), not isinstance(error, client.ArxivUnavailable)
            with self._changed:
                self._failure = failure
                for paper, wish in batch.items():
                    wish.tries += bool(failure)
                    wish.failure, wish.is_sent = failure, False
                    if is_final or wish.tries == _TRIES:
                        wish.is_settled = True
                        del self._wishes[paper]
                self._changed.notify_all()

    def _next_batch(self) -> dict[str, _Wish]:
        """Sleep until the turn comes, and only then see who is waiting. Empty when work is over."""
        time.sleep(client.pause_left())
        with self._changed:
            if not self._is_current():
                self._wishes.clear()
            batch = dict(
                sorted(self._wishes.items(), key=lambda each: each[1].rank)[: client.BATCH]
            )
            for wish in batch.values():
                wish.is_sent = True
            if not batch:
                self._worker = None
            return batch
