"""A full hall on loopback: python -m benchmarks.room

300 phones join, poll once a second as the real page does, and vote within 5 seconds while Chromium
shows the presenter's page. In a second round the server is killed as they vote. Exits 1 on a miss.
"""

import asyncio
import json
import random
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import psutil
from playwright.sync_api import Page

from engine.room.store import VOTING, Store

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve

VOTERS, SECONDS, PATIENCE = 300, 5.0, 30.0
_WATCH = """() => {
  window.seen = [];
  const look = () => seen.push([Date.now() / 1000,
    parseInt(document.querySelector(".shown [data-live=voted]")?.textContent) || 0]);
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true});
}"""


@dataclass
class Hall:
    port: int
    tokens: list[str] = field(default_factory=list)
    acknowledged: dict[str, tuple[int, float]] = field(default_factory=dict)
    """By token, the side and the time."""
    retries: int = 0

    async def call(self, path: str, token: str = "", body: object = None) -> dict[str, Any] | None:
        """The reply, or None for anything but success."""
        data = json.dumps(body) if body else ""
        request = [
            f"{'POST' if body else 'GET'} /{path} HTTP/1.1",
            "Host: room",
            "Connection: close",
        ]
        request += [f"Authorization: Bearer {token}", f"Content-Length: {len(data)}", "", data]
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write("\r\n".join(request).encode())
            head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
            writer.close()
            return json.loads(reply) if b" 200 " in head[:15] else None
        except (OSError, ValueError):
            return None

    async def join(self, code: str, count: int) -> None:
        joins = (self.call("join", body={"code": code, "nickname": ""}) for _ in range(count))
        self.tokens = [reply["token"] for reply in await asyncio.gather(*joins) if reply]

    async def vote(self, number: int, seconds: float) -> None:
        """Each phone votes once, and as the page does, again if it hears nothing."""
        rng, deadline = random.Random(number), time.time() + seconds + PATIENCE
        self.acknowledged, self.retries = {}, 0

        async def phone(token: str, wait: float, side: int) -> None:
            await asyncio.sleep(wait % 1)
            for _ in range(int(wait)):
                await asyncio.gather(self.call("state", token), asyncio.sleep(1))
            while time.time() < deadline:
                if await self.call("vote", token, {"round": number, "side": side}):
                    self.acknowledged[token] = side, time.time()
                    break
                self.retries += 1
                await asyncio.sleep(1)
            for _ in range(int(seconds - wait)):
                await asyncio.gather(self.call("state", token), asyncio.sleep(1))

        phones = (phone(t, rng.uniform(0, 0.9 * seconds), rng.randrange(2)) for t in self.tokens)
        await asyncio.gather(*phones)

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
    in_background(hall.join(code, VOTERS)).join()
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
        ("votes not acknowledged", VOTERS - len(times), 0.0),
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
        ("after the kill: votes not acknowledged", VOTERS - len(hall.acknowledged), 0),
        ("after the kill: votes lost or counted twice", hall.mismatches(database, 1), 0),
    ]


def main() -> None:
    with TemporaryDirectory() as home, chromium() as browser:
        environment = {"WHICHNEWER_HOME": home, "WHICHNEWER_OFFLINE": "1"}
        with serve(WHICHNEWER_APP, environment | {"WHICHNEWER_ROOM_HOST": "127.0.0.1"}) as app:
            page = browser.new_page()
            page.goto(f"{app.url}/room")
            rows = measure(page, psutil.Process(app.pid), Path(home, "rooms.sqlite"))
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
