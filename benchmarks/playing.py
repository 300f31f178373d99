"""Time the quiz on the site and in the app: the first pair on a slow link, and a tap.

It also prints the opponents' accuracy, and the size of the story.

The site is served by `python -m http.server`, which compresses nothing, so its time is that of the
poorest host. The papers' text comes from WHICHNEWER_CORPUS. Exits 1 if a budget is missed.
"""

import gzip
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Response

from engine import load_run, publish
from engine.quiz.dealing import ROUNDS
from engine.run.folders import find_runs
from engine.views.game.dealer import Dealer

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve

VISITS, READING_MS = 3, 700
PHONE = {"width": 390, "height": 664}
SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
_NOTE_THE_FIRST_PAIR = """new MutationObserver(() => {
    if (document.querySelector("button.card")) window.firstPairAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
_ARRIVED_LATER = """performance.getEntriesByType("resource")
    .filter((entry) => entry.responseEnd > window.firstPairAt).map((entry) => entry.name)"""
_TAP_TO_PAINT = """async (card) => {
    const started = performance.now();
    card.click();
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - started;
}"""


class Visit(NamedTuple):
    seconds: float
    kilobytes: float
    """The size counts all replies until the first pair, each gzipped."""
    requests: int
    slowest_tap: float


def visit(browser: Browser, url: str) -> Visit:
    """Visit the quiz as a stranger does, with an empty cache."""
    with browser.new_context(viewport=PHONE) as context:  # type: ignore[arg-type]
        page, taps = context.new_page(), []
        replies: list[Response] = []
        link = context.new_cdp_session(page)
        link.send("Network.enable")
        link.send("Network.emulateNetworkConditions", SLOW_LINK)
        page.on("response", replies.append)
        page.add_init_script(_NOTE_THE_FIRST_PAIR)
        started = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector("button.card", timeout=120_000)
        seconds = time.perf_counter() - started
        arrived = _fetched(replies)
        page.wait_for_load_state("networkidle")  # the site fetches the later rounds meanwhile
        late = page.evaluate(_ARRIVED_LATER)
        fetched = [reply for reply in arrived if reply.url not in late]
        kilobytes = _kilobytes(fetched)
        for _ in range(ROUNDS):
            page.wait_for_timeout(READING_MS)
            taps.append(page.locator("button.card").first.evaluate(_TAP_TO_PAINT))
            page.wait_for_selector(".verdict")
            page.wait_for_timeout(READING_MS)
            page.keyboard.press("Enter")
    return Visit(seconds, kilobytes, len(fetched), max(taps))


def typical(browser: Browser, url: str) -> Visit:
    seconds, kilobytes, requests, taps = zip(
        *(visit(browser, url) for _ in range(VISITS)), strict=True
    )
    return Visit(median(seconds), max(kilobytes), max(requests), max(taps))


def story_kilobytes(browser: Browser, url: str) -> tuple[float, float]:
    """Measure the story's gzipped size: for the first screen, and after scrolling to the end."""
    with browser.new_context(viewport=PHONE) as context:  # type: ignore[arg-type]
        page = context.new_page()
        replies: list[Response] = []
        page.on("response", replies.append)
        page.goto(url, wait_until="networkidle")
        first = _kilobytes(replies)
        for chapter in page.locator("section").all():
            chapter.scroll_into_view_if_needed()
        page.wait_for_load_state("networkidle")
        return first, _kilobytes(replies)


def _kilobytes(replies: list[Response]) -> float:
    return sum(len(gzip.compress(reply.body())) for reply in _fetched(replies)) / 1e3


def _fetched(replies: list[Response]) -> list[Response]:
    return [reply for reply in replies[:] if reply.url.startswith("http") and reply.ok]


def print_opponents() -> None:
    for name in find_runs():
        for opponent in Dealer(load_run(name)).game("pairs", {}).opponents:
            print(f"{name}: {opponent.strength}")


def main() -> None:
    os.environ["WHICHNEWER_OFFLINE"] = "1"
    print_opponents()
    with TemporaryDirectory() as folder:
        print(*publish(Path(folder, "quiz")), sep="\n")
        static = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "-d", folder]
        with chromium() as browser, serve(static, {}) as host, serve(WHICHNEWER_APP, {}) as server:
            site, app = typical(browser, f"{host.url}/quiz/"), typical(browser, server.url)
            first, whole = story_kilobytes(browser, f"{host.url}/quiz/story/")
    for name, found in {"site": site, "app": app}.items():
        print(
            f"{name}: first pair after {found.seconds:.1f} s, {found.kilobytes:,.0f} kB and "
            f"{found.requests} requests; slowest tap {found.slowest_tap:.0f} ms"
        )
    rows: list[tuple[str, float, float]] = [
        ("site: kB to the first pair", site.kilobytes, 100),
        ("site: seconds", site.seconds, 2),
        ("site: slowest tap, ms", site.slowest_tap, 50),
        ("app: slowest tap, ms", app.slowest_tap, 50),
        ("story: kB to the first screen", first, 200),
        ("story: kB in all", whole, 1000),
    ]
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
