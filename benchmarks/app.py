"""Check the app's budgets in a real browser: start-up, a change of slide, memory, and no torch.

The quiz takes its text from WHICHNEWER_CORPUS if that is set. Exits 1 if a budget is missed.
"""

import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser

from engine import config, load_run
from engine.quiz.dealing import Settings
from engine.views.game.dealer import Dealer

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve, settle

STARTS = 5
PAGES = sorted(path.stem for path in (config.PROJECT / "pages").glob("*.py") if path.stem != "home")


def start_up(browser: Browser, home: Path) -> float:
    """Count the seconds from starting the process until a new browser shows the first pair."""
    with browser.new_context() as context:
        page, started = context.new_page(), time.perf_counter()
        with serve(WHICHNEWER_APP, _environment(home)) as server:
            page.goto(server.url)
            page.wait_for_selector("button.card")
            return time.perf_counter() - started


def in_use(browser: Browser, home: Path) -> tuple[float, bool]:
    """Visit all pages. Return the peak of resident MB, and whether torch was loaded."""
    _cache_a_changed_abstract(home)
    with serve(WHICHNEWER_APP, _environment(home)) as server, browser.new_context() as context:
        page, process, resident = context.new_page(), psutil.Process(server.pid), []
        page.goto(f"{server.url}/quiz?seed=benchmark")
        page.wait_for_selector("button.card")
        for path in ["", *PAGES]:
            page.goto(f"{server.url}/{path}")
            settle(page)
            resident.append(process.memory_info().rss / 1e6)
        return max(resident), any("torch" in part.path for part in process.memory_maps())


def slide_changes(browser: Browser, home: Path) -> list[float]:
    """Count the milliseconds from each key press until the next slide is painted, at 1920 by
    1080."""
    painted = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    with serve(WHICHNEWER_APP, _environment(home)) as server:
        page, times = browser.new_page(viewport={"width": 1920, "height": 1080}), []
        page.goto(f"{server.url}/talk")
        page.locator(".talk.ready").wait_for()
        for _ in range(page.locator(".slide").count() - 1):
            page.wait_for_timeout(500)
            started = time.perf_counter()
            page.keyboard.press("PageDown")
            page.evaluate(painted)
            times.append(1000 * (time.perf_counter() - started))
    return times


def _cache_a_changed_abstract(home: Path) -> None:
    """Invented texts for one round make the app load its daters, as a revised abstract would."""
    (home / "abstracts").mkdir()
    for card in Dealer(load_run()).hands("pairs", Settings("benchmark"))[0].cards:
        text = f"An invented text that no dater has seen, on {card.keywords[0]}."
        (home / "abstracts" / f"{card.id.replace('/', '%2F')}.txt").write_text(text, "utf-8")


def _environment(home: Path) -> dict[str, str]:
    return {
        "WHICHNEWER_HOME": str(home),
        "WHICHNEWER_OFFLINE": "1",
        "WHICHNEWER_ROOM_HOST": "127.0.0.1",
    }


def main() -> None:
    os.environ["WHICHNEWER_OFFLINE"] = "1"
    with TemporaryDirectory() as folder, chromium() as browser:
        home = Path(folder)
        starts = [start_up(browser, home) for _ in range(STARTS)]
        resident, torch = in_use(browser, home)
        slides = slide_changes(browser, home)
    print(f"Process start to the first pair: {median(starts):.1f} s")
    rows = [(f"a slide change: slowest ms (median {median(slides):.0f})", max(slides), 300.0)]
    rows += [("resident MB, daters loaded", resident, 800), ("torch loaded", float(torch), 0)]
    print(f"Text from {'the corpus' if config.corpus() else 'the speeches, and keyword cards'}")
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
