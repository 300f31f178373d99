"""The quiz on the site and in the app: the first pair on a slow link, and a tap.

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

from engine import publish
from engine.quiz.dealing import ROUNDS

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve

VISITS, READING_MS = 3, 700
PHONE = {"width": 390, "height": 664}
SLOW_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
_TAP_TO_PAINT = """async (card) => {
    const started = performance.now();
    card.click();
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - started;
}"""


class Visit(NamedTuple):
    seconds: float
    kilobytes: float
    """Of the replies until the first pair, each gzipped."""
    requests: int
    slowest_tap: float


def visit(browser: Browser, url: str) -> Visit:
    """A stranger's, with an empty cache."""
    with browser.new_context(viewport=PHONE) as context:  # type: ignore[arg-type]
        page, taps = context.new_page(), []
        replies: list[Response] = []
        link = context.new_cdp_session(page)
        link.send("Network.enable")
        link.send("Network.emulateNetworkConditions", SLOW_LINK)
        page.on("response", replies.append)
        started = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector("button.card", timeout=120_000)
        seconds = time.perf_counter() - started
        bodies = [reply.body() for reply in replies[:] if reply.url.startswith("http") and reply.ok]
        for _ in range(ROUNDS):
            page.wait_for_timeout(READING_MS)
            taps.append(page.locator("button.card").first.evaluate(_TAP_TO_PAINT))
            page.wait_for_selector(".verdict")
            page.keyboard.press("Enter")
    return Visit(seconds, sum(len(gzip.compress(b)) for b in bodies) / 1e3, len(bodies), max(taps))


def typical(browser: Browser, url: str) -> Visit:
    seconds, kilobytes, requests, taps = zip(
        *(visit(browser, url) for _ in range(VISITS)), strict=True
    )
    return Visit(median(seconds), max(kilobytes), max(requests), max(taps))


def main() -> None:
    os.environ["WHICHNEWER_OFFLINE"] = "1"
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        print(*publish(Path(folder, "quiz")), sep="\n")
        sizes = [path.stat().st_size for path in Path(folder).rglob("*") if path.is_file()]
        took = time.perf_counter() - started
        print(f"publish: {took:.0f} s for {len(sizes):,} files of {sum(sizes) / 1e6:.0f} MB")
        static = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "-d", folder]
        with chromium() as browser, serve(static, {}) as host, serve(WHICHNEWER_APP, {}) as server:
            site, app = typical(browser, f"{host.url}/quiz/"), typical(browser, server.url)
    for name, found in {"site": site, "app": app}.items():
        print(
            f"{name}: first pair after {found.seconds:.1f} s, {found.kilobytes:,.0f} kB and "
            f"{found.requests} requests; slowest tap {found.slowest_tap:.0f} ms"
        )
    rows = [
        ("site: kB to the first pair", site.kilobytes, 150.0),
        ("site: seconds", site.seconds, 2),
    ]
    rows += [
        ("site: slowest tap, ms", site.slowest_tap, 50),
        ("app: slowest tap, ms", app.slowest_tap, 50),
    ]
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
