"""A full hall on loopback: python -m benchmarks.room

The app starts with macOS's soft limit of 256 open files. 2,000 phones join, each on a connection
that it keeps alive, poll as the real page does, and vote within 10 seconds while Chromium shows the
presenter's page. In a second round the server is killed as they vote. Exits 1 on a miss.
"""

import asyncio
import json
import random
import socket
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import psutil
from playwright.sync_api import Page

from engine.limits import allow_many_connections
from engine.room.store import MOST_VOTERS, VOTING, Store

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve

SECONDS, PATIENCE = 10.0, 30.0
FEW_FILES = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh"]
"""Put before a command."""
_WATCH = """() => {
  window.seen = [];
  const look = () => seen.push([Date.now() / 1000,
    parseInt(document.querySelector(".shown [data-live=voted]")?.textContent) || 0]);
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true});
}"""


@dataclass
class Phone:
    port: int
    token: str = ""
    every: float = 0
    """Seconds between two looks, once the server has said so."""
    line: socket.socket | None = None

    async def call(self, path: str, body: object = None) -> dict[str, Any] | None:
        """The reply, or None for anything but success within the page's own patience."""
        data = json.dumps(body) if body else ""
        request = [f"{'POST' if body else 'GET'} /{path} HTTP/1.1", "Host: room"]
        request += [f"Authorization: Bearer {self.token}", f"Content-Length: {len(data)}", "", data]
        for _ in range(2 if self.line else 1):  # a browser, too, tries again if its line was closed
            try:
                async with asyncio.timeout(4 * self.every if self.every else 30):
                    return await self._exchange("\r\n".join(request).encode())
            except OSError:
                self.hang_up()
        return None

    async def _exchange(self, request: bytes) -> dict[str, Any] | None:
        loop, heard = asyncio.get_running_loop(), b""
        if not self.line:
            self.line = socket.socket()
            self.line.setblocking(False)
            await loop.sock_connect(self.line, ("127.0.0.1", self.port))
        await loop.sock_sendall(self.line, request)
        while more := await loop.sock_recv(self.line, 65536):
            head, _, reply = (heard := heard + more).partition(b"\r\n\r\n")
            if reply and f"content-length: {len(reply)}".encode() in head.split(b"\r\n"):
                view = json.loads(reply) if b" 200 " in head[:15] else None
                self.every = (view or {}).get("every", self.every)
                return view
        raise ConnectionError

    async def look_until(self, moment: float) -> None:
        while time.time() + (every := self.every or 1) < moment:
            await asyncio.gather(self.call("state"), asyncio.sleep(every))
        await asyncio.sleep(moment - time.time())

    def hang_up(self) -> None:
        if self.line:
            self.line.close()
        self.line = None


@dataclass
class Hall:
    port: int
    phones: list[Phone] = field(default_factory=list)
    acknowledged: dict[str, tuple[int, float]] = field(default_factory=dict)
    """By token, the side and the time."""
    retries: int = 0

    async def join(self, code: str, count: int, seconds: float) -> None:
        """Each tries once, within `seconds`, and those who are in go on looking."""
        allow_many_connections()
        start = time.time()

        async def arrive(phone: Phone, wait: float) -> None:
            await asyncio.sleep(wait)
            if reply := await phone.call("join", {"code": code, "nickname": ""}):
                phone.token = reply["token"]
                self.phones.append(phone)
                await phone.call("state")
                await asyncio.sleep(min(phone.every, start + seconds - time.time()))
                await phone.look_until(start + seconds)

        await asyncio.gather(*(arrive(Phone(self.port), seconds * n / count) for n in range(count)))

    async def vote(self, number: int, seconds: float) -> None:
        """Each phone votes once, and as the page does, again if it hears nothing."""
        rng, start = random.Random(number), time.time()
        self.acknowledged, self.retries = {}, 0

        async def play(phone: Phone, wait: float, side: int) -> None:
            await asyncio.sleep(wait % (phone.every or 1))
            await phone.look_until(start + wait)
            while time.time() < start + seconds + PATIENCE:
                if await phone.call("vote", {"round": number, "side": side}):
                    self.acknowledged[phone.token] = side, time.time()
                    break
                self.retries += 1
                await asyncio.sleep(phone.every or 1)
            await phone.look_until(start + seconds)

        await asyncio.gather(
            *(play(each, rng.uniform(0, 0.9 * seconds), rng.randrange(2)) for each in self.phones)
        )

    def leave(self) -> None:
        for phone in self.phones:
            phone.hang_up()

    def mismatches(self, database: Path, number: int) -> int:
        """Votes lost, changed or counted twice."""
        with Store(database) as store:
            query = "SELECT token, side FROM votes JOIN voters ON id = voter WHERE round = ?"
            stored = store.db.execute(query, (number,)).fetchall()
        sent = {(token, side) for token, (side, _) in self.acknowledged.items()}
        return len(sent ^ set(stored)) + len(stored) - len(set(stored))


def in_background(work: Any) -> Thread:
    """Playwright has this thread's event loop."""
    thread = Thread(target=asyncio.run, args=(work,))
    thread.start()
    return thread


def click_to(page: Page, database: Path, number: int) -> None:
    """Press the clicker until this round is open."""
    for _ in range(3 if number else 1):
        page.keyboard.press("PageDown")
    with Store(database) as store:
        while (room := store.rooms()[0]).phase != VOTING or room.current != number:
            page.wait_for_timeout(50)


def measure(page: Page, app: psutil.Process, database: Path) -> list[tuple[str, float, float]]:
    page.get_by_role("button", name="Open a room").click()
    page.frame_locator("iframe").locator("body.ready [data-live=square][src]").first.wait_for()
    slides = page.frames[-1]
    address, code = (slides.inner_text(f".shown [data-live={n}]") for n in ("address", "code"))
    hall = Hall(int(address.split(":")[1]))
    in_background(hall.join(code, MOST_VOTERS, SECONDS)).join()
    click_to(page, database, 0)
    slides.evaluate(_WATCH)
    started = time.time()
    in_background(hall.vote(0, SECONDS)).join()
    page.wait_for_timeout(2000)
    seen, times = slides.evaluate("seen"), sorted(at for _, at in hall.acknowledged.values())
    delays = [
        next((at for at, shown in seen if shown >= count), float("inf")) - acknowledged
        for count, acknowledged in enumerate(times, 1)
    ]
    rows = [
        ("votes not acknowledged", MOST_VOTERS - len(times), 0.0),
        ("seconds until the last was", times[-1] - started, SECONDS),
        ("votes lost or counted twice", hall.mismatches(database, 0), 0),
        ("seconds from a vote to the screen, slowest", max(delays), 1),
    ]

    click_to(page, database, 1)
    voting = in_background(hall.vote(1, SECONDS))
    time.sleep(SECONDS / 2)
    (server,) = app.children()
    server.kill()
    before = len(hall.acknowledged)
    voting.join()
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
