"""Fill a hall with phones on loopback: python -m benchmarks.room

The app starts with macOS's soft limit of 256 open files. 2,000 phones join, listen for news as the
real page does, and vote within 10 seconds while Chromium shows the slides. In a second round the
server is killed as they vote. The program exits with 1 if a budget is missed.
"""

import asyncio
import json
import random
import sys
import time
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import Future
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, TypeVar

import psutil
from playwright.sync_api import Page

from engine.open_files import allow_many_connections
from engine.room.store import MOST_VOTERS, Store

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve

T = TypeVar("T")
SECONDS, PATIENCE = 10.0, 30.0
FEW_FILES = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh"]
"""Put before a command, this lowers its limit of open files."""
_WATCH = """(wall) => {
  window.seen = [];
  const look = () => seen.push([Date.now() / 1000,
    parseInt(wall.querySelector(".shown [data-live=voted]")?.textContent) || 0]);
  new MutationObserver(look).observe(wall, {subtree: true, childList: true});
}"""


@dataclass
class Phone:
    """A phone does what web/phone/server.js does: it listens on one line, and votes on another."""

    port: int
    token: str = ""
    ballot: dict[str, Any] = field(default_factory=dict)
    heard_at: float = 0
    moved: asyncio.Event = field(default_factory=asyncio.Event)

    async def post(self, path: str, body: object) -> dict[str, Any] | None:
        """Return the reply, or None for anything but success within the page's own patience."""
        data = json.dumps(body)
        head = f"POST /{path} HTTP/1.1\r\nHost: room\r\nAuthorization: Bearer {self.token}\r\n"
        try:
            async with asyncio.timeout(12 if path == "vote" else 30), self._line() as line:
                reader, writer = line
                writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n{data}".encode())
                status = await reader.readline()
                await reader.readuntil(b"\r\n\r\n")
                return json.loads(await reader.readuntil(b"}")) if b" 200 " in status else None
        except (OSError, asyncio.IncompleteReadError):
            return None

    async def listen(self) -> None:
        request = f"GET /news?token={self.token} HTTP/1.1\r\nHost: room\r\n\r\n"
        while True:
            with suppress(OSError):
                async with self._line() as (reader, writer):
                    writer.write(request.encode())
                    async for line in reader:
                        if line.startswith(b"data: "):
                            self.ballot, self.heard_at = json.loads(line[6:]), time.time()
                            self.moved.set()
            await asyncio.sleep(self.ballot.get("pause", 1) * random.uniform(0.5, 1.5))

    async def wait_for_round(self, number: int) -> None:
        while not (self.ballot.get("may_vote") and self.ballot["round"] == number):
            self.moved.clear()
            await self.moved.wait()

    @asynccontextmanager
    async def _line(self) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            yield reader, writer


class Hall:
    """The phones live on a thread of their own, since Playwright has this thread's event loop."""

    def __init__(self, port: int) -> None:
        allow_many_connections()
        self.port, self.retries = port, 0
        self.phones: list[Phone] = []
        self.acknowledged: dict[str, tuple[int, float]] = {}
        """For each token, this holds the side of its vote and the time of the reply."""
        self._listening: list[asyncio.Task[None]] = []
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return self.start(work).result()

    async def join(self, code: str, count: int, seconds: float) -> None:
        """Have each phone try once to join, within `seconds`, and listen from then on."""

        async def arrive(phone: Phone, wait: float) -> None:
            await asyncio.sleep(wait)
            if reply := await phone.post("join", {"code": code, "nickname": ""}):
                phone.token = reply["token"]
                self.phones.append(phone)
                self._listening.append(asyncio.create_task(phone.listen()))
                await phone.moved.wait()

        await asyncio.gather(*(arrive(Phone(self.port), seconds * n / count) for n in range(count)))

    async def hear_of(self, number: int) -> float:
        """Wait until every phone shows this round, and return the time at which the last did."""
        await asyncio.gather(*(phone.wait_for_round(number) for phone in self.phones))
        return max(phone.heard_at for phone in self.phones)

    async def vote(self, number: int, seconds: float) -> None:
        """Have each phone vote once. Like the page, it tries again if it hears nothing."""
        await self.hear_of(number)
        rng, start = random.Random(number), time.time()
        self.acknowledged, self.retries = {}, 0

        async def play(phone: Phone, wait: float, side: int) -> None:
            await asyncio.sleep(wait)
            while time.time() < start + seconds + PATIENCE:
                if await phone.post("vote", {"round": number, "side": side}):
                    self.acknowledged[phone.token] = side, time.time()
                    return
                self.retries += 1
                await asyncio.sleep(1)

        await asyncio.gather(
            *(play(each, rng.uniform(0, 0.9 * seconds), rng.randrange(2)) for each in self.phones)
        )

    def leave(self) -> None:
        async def hang_up() -> None:
            for task in self._listening:
                task.cancel()
            await asyncio.gather(*self._listening, return_exceptions=True)

        self.run(hang_up())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def mismatches(self, database: Path, number: int) -> int:
        """Count the votes that were lost, changed or stored twice."""
        with Store(database) as store:
            query = "SELECT token, side FROM votes JOIN voters ON id = voter WHERE round = ?"
            stored = store.db.execute(query, (number,)).fetchall()
        sent = {(token, side) for token, (side, _) in self.acknowledged.items()}
        return len(sent ^ set(stored)) + len(stored) - len(set(stored))


def measure(page: Page, app: psutil.Process, database: Path) -> list[tuple[str, float, float]]:
    page.get_by_role("button", name="Open a room").click()
    page.locator(".ready .shown [data-live=square][src]").wait_for()
    address, code = (page.inner_text(f".shown [data-live={n}]") for n in ("address", "code"))
    hall = Hall(int(address.split(":")[1]))
    hall.run(hall.join(code, MOST_VOTERS, SECONDS))
    page.locator(".wall").evaluate(_WATCH)
    clicked = time.time()
    page.keyboard.press("PageDown")
    started = hall.run(hall.hear_of(0))
    hall.run(hall.vote(0, SECONDS))
    page.wait_for_timeout(2000)
    seen, times = page.evaluate("seen"), sorted(at for _, at in hall.acknowledged.values())
    delays = [
        next((at for at, shown in seen if shown >= count), float("inf")) - acknowledged
        for count, acknowledged in enumerate(times, 1)
    ]
    rows = [
        ("seconds from the click to the last phone", started - clicked, 1.0),
        ("votes not acknowledged", MOST_VOTERS - len(times), 0.0),
        ("seconds until the last was", times[-1] - started, SECONDS),
        ("votes lost or counted twice", hall.mismatches(database, 0), 0),
        ("seconds from a vote to the screen, slowest", max(delays), 1),
    ]

    for _ in range(3):
        page.keyboard.press("PageDown")
    hall.run(hall.hear_of(1))
    voting = hall.start(hall.vote(1, SECONDS))
    time.sleep(SECONDS / 2)
    (server,) = app.children()
    server.kill()
    before = len(hall.acknowledged)
    voting.result()
    hall.leave()
    print(f"Killed after {before} votes; phones retried {hall.retries} times.")
    return [
        *rows,
        ("after the kill: votes not acknowledged", MOST_VOTERS - len(hall.acknowledged), 0),
        ("after the kill: votes lost or counted twice", hall.mismatches(database, 1), 0),
    ]


def main() -> None:
    with TemporaryDirectory() as home, chromium() as browser:
        environment = {"WHICHNEWER_HOME": home, "WHICHNEWER_OFFLINE": "1"}
        environment["WHICHNEWER_ROOM_HOST"] = "127.0.0.1"
        with serve([*FEW_FILES, *WHICHNEWER_APP], environment) as app:
            page = browser.new_page()
            page.goto(f"{app.url}/room")
            rows = measure(page, psutil.Process(app.pid), Path(home, "rooms.sqlite"))
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
