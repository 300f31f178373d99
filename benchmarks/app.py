"""The app's budgets, in a real browser: start-up, a tap, server time, memory, and no torch.

The quiz takes its text from WHICHNEWER_CORPUS if that is set. Exits 1 if a budget is missed.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, Page

from engine import config, load_run
from engine.quiz.dealing import ROUNDS, Settings
from engine.quiz.game import new_game

from .driving import WHICHNEWER_APP, chromium, print_budgets, serve, settle

STARTS = 5
MOVES = 3
READING_MS = 700
PAGES = sorted(path.stem for path in (config.PROJECT / "pages").glob("*.py") if path.stem != "home")
_OPTIONS = ["--server.address", "localhost", "--server.headless", "true", "--server.port"]
_BLANK = """import streamlit as st
st.title("Blank")
st.button("Go", on_click=lambda: st.session_state.update(n=st.session_state.get("n", 0) + 1))
st.text(f"Run {st.session_state.get('n', 0)}")
"""
_FIND = """(selector) => [document, ...[...document.querySelectorAll(".stBidiComponent *")].map(
    (each) => each.shadowRoot)].map((root) => root?.querySelector(selector)).find(Boolean)"""
_CLICK_TO_PAINT = f"""async ([button, result]) => {{
    const find = {_FIND}, frame = () => new Promise(requestAnimationFrame);
    const before = find(result)?.textContent, started = performance.now();
    find(button).click();
    while (find(result)?.textContent === before) await frame();
    await frame();
    return performance.now() - started;
}}"""
_STREAMLIT = [sys.executable, "-m", "streamlit", "run"]


def start_up(browser: Browser, command: list[str], home: Path, path: str, ready: str) -> float:
    """Seconds from starting the process until `ready` is visible in a new browser context."""
    with browser.new_context() as context:
        page, started = context.new_page(), time.perf_counter()
        with serve(command, _environment(home)) as server:
            page.goto(server.url + path)
            page.wait_for_function(_FIND, arg=ready, polling=20)
            return time.perf_counter() - started


def taps(browser: Browser, blank_page: list[str], home: Path) -> tuple[list[float], list[float]]:
    """Milliseconds from a click until its result is painted: on a blank page, and in the quiz."""
    with serve(blank_page, {}) as plain, serve(WHICHNEWER_APP, _environment(home)) as app:
        blank, quiz, times = browser.new_page(), browser.new_page(), []
        blank.goto(plain.url)
        blank.get_by_text("Run 0").wait_for()
        quiz.goto(app.url)
        for number in range(ROUNDS):
            quiz.wait_for_selector(f".open[data-round='{number}']")
            for page, selectors in (
                (blank, [".stButton button", "[data-testid=stText]"]),
                (quiz, ["button.card", ".verdict"]),
            ):
                page.wait_for_timeout(READING_MS)
                times.append(page.evaluate(_CLICK_TO_PAINT, selectors))
            quiz.keyboard.press("Enter")
        blank.close()
        quiz.close()
    return times[::2], times[1::2]


def server_time(page: Page, log: Path, action: Callable[[], None]) -> float:
    """Milliseconds of the script runs that an action sets off."""
    page.wait_for_timeout(700)  # let the browser finish drawing: it shares the cores
    before = len(log.read_text().split())
    action()
    while len(log.read_text().split()) == before:
        page.wait_for_timeout(50)
    settle(page)
    return 1000 * sum(map(float, log.read_text().split()[before:]))


def in_use(browser: Browser, home: Path) -> tuple[dict[str, list[float]], float, bool]:
    """Server times by action, the peak of resident MB, and whether torch was loaded."""
    log, page = home / "times", browser.new_page()
    _cache_a_changed_abstract(home)
    entry = str(config.PROJECT / "streamlit_app.py")
    command = [sys.executable, "-m", "benchmarks.timed_streamlit", "run", entry, *_OPTIONS]
    with serve(command, _environment(home) | {"RUN_TIMES": str(log)}) as server:
        process, resident = psutil.Process(server.pid), []

        def visit(path: str) -> None:
            page.goto(f"{server.url}/{path}")
            settle(page)
            resident.append(process.memory_info().rss / 1e6)

        def press(key: str) -> float:
            return server_time(page, log, partial(page.keyboard.press, key))

        visit("quiz?seed=benchmark")
        page.wait_for_selector("button.card")
        times: dict[str, list[float]] = {"an answer": []}
        for _ in range(ROUNDS):
            times["an answer"].append(press("ArrowLeft"))
            press("Enter")
        for name in ("gap", "confidence"):
            visit(name)
            moves = times[f"a slider move, {name} page"] = []
            page.get_by_role("slider").first.wait_for()
            for slider in page.get_by_role("slider").all()[:3]:
                slider.focus()
                moves += [press("ArrowRight") for _ in range(MOVES)]
        for path in ["", *PAGES]:
            visit(path)
        return times, max(resident), any("torch" in part.path for part in process.memory_maps())


def slide_changes(browser: Browser, home: Path) -> list[float]:
    """Milliseconds from each key press until the next slide has been painted, at 1920 by 1080."""
    painted = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    with serve(WHICHNEWER_APP, _environment(home)) as server:
        page, times = browser.new_page(viewport={"width": 1920, "height": 1080}), []
        page.goto(f"{server.url}/talk")
        talk = page.frame_locator("iframe")
        talk.locator("body.ready").wait_for()
        for _ in range(talk.locator("section").count() - 1):
            page.wait_for_timeout(500)
            started = time.perf_counter()
            page.keyboard.press("PageDown")
            page.frames[-1].evaluate(painted)
            times.append(1000 * (time.perf_counter() - started))
    return times


def _cache_a_changed_abstract(home: Path) -> None:
    """Invented texts for one round make the app load its daters, as a revised abstract would."""
    (home / "abstracts").mkdir()
    for card in new_game(load_run(), Settings("benchmark")).rounds[0].cards:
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
        (home / "blank.py").write_text(_BLANK)
        blank_page = [*_STREAMLIT, str(home / "blank.py"), *_OPTIONS]
        starts = [
            (
                start_up(browser, blank_page, home, "/", "h1"),
                start_up(browser, WHICHNEWER_APP, home, "/", "button.card"),
            )
            for _ in range(STARTS)
        ]
        rerun, verdict = map(median, taps(browser, blank_page, home))
        times, resident, torch = in_use(browser, home)
        slides = slide_changes(browser, home)
    blank, quiz = (median(seconds) for seconds in zip(*starts, strict=True))
    rows = [(f"start: {quiz:.2f} s, over a blank page's {blank:.2f} s", quiz / blank, 1.4)]
    rows += [
        (
            f"tap to verdict: {verdict:.0f} ms, over a blank rerun's {rerun:.0f} ms",
            verdict / rerun,
            1.5,
        )
    ]
    rows += [
        (f"{name}: slowest ms (median {median(t):.0f})", max(t), 150) for name, t in times.items()
    ]
    rows += [(f"a slide change: slowest ms (median {median(slides):.0f})", max(slides), 300)]
    rows += [("resident MB, daters loaded", resident, 600), ("torch loaded", float(torch), 0)]
    print(f"Text from {'the corpus' if config.corpus() else 'the speeches, and keyword cards'}")
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
