"""Each page that answers a finger gets a short visit in WebKit and in Firefox ESR.

These rely on the pages' contracts, and leave the details to the tests in Chromium.
"""

import json
import os
import shutil
import sys

import pytest
import requests

from benchmarks import driving

from .. import invented
from ..sites import publish_small
from . import drivers

BROWSERS = {
    "webkit": (drivers.webkit, ["WebKitWebDriver", "Xvfb"]),
    "firefox": (drivers.firefox, [drivers.FIREFOX]),
}
SLIDERS = "all('[role=slider], input[type=range]')"
SLIDE = "one('.talk.ready .slide.shown')"


@pytest.fixture(scope="module", params=BROWSERS)
def started(request, tmp_path_factory):
    start, programs = BROWSERS[request.param]
    if not all(map(shutil.which, programs)) and not os.environ.get("CI"):
        pytest.skip(f"This needs {' and '.join(programs)} on PATH")
    with start(tmp_path_factory.mktemp(request.param)) as window:
        yield window


@pytest.fixture
def window(started):
    yield started
    assert started.errors() == []


@pytest.fixture(scope="module")
def site(sealed_off, rating_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-browsers") / "site"
    publish_small(folder, run=rating_run.folder, model=True)
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder]
    with driving.serve(command, {}) as server:
        yield server.url.replace("localhost", "127.0.0.1")


@pytest.fixture(scope="module")
def app(sealed_off, tmp_path_factory):
    talk = tmp_path_factory.mktemp("talk") / "talk.md"
    talk.write_text("# An invented talk\n---\n{{ join }}\n---\n{{ vote }}")
    environment = {"WHICHNEWER_RUN": "speeches", "WHICHNEWER_TALK": str(talk)}
    with driving.serve(driving.WHICHNEWER_APP, environment) as server:
        yield server.url.replace("localhost", "127.0.0.1")


def drag_both_blends(window):
    window.wait_for("!!one('.verdict strong')")
    for side in "AB":
        slider = f"{SLIDERS}.find((each) => each.getAttribute('aria-label').endsWith('{side}'))"
        drawing = f"{slider}.closest('.panel').querySelector('.charts').innerHTML"
        before, share = window.evaluate(f"[{drawing}, {slider}.value / 100]")
        goal = 0.15 if share > 0.5 else 0.85
        window.drag(slider, 0.5, goal)
        window.wait_for(f"Math.abs({slider}.value / 100 - {goal}) < 0.1")
        window.wait_for(f"{drawing} !== {json.dumps(before)}")


def test_a_whole_game(window, site):
    window.goto(f"{site}/index.html")
    for number in range(10):
        window.wait_for(f"!!one(\".round.open[data-round='{number}']\")")
        if number:
            window.press(("ArrowLeft", "ArrowRight")[number % 2])
        else:
            window.click("one('button.card')")
        window.wait_for(f"!!one(\".round.revealed[data-round='{number}']\")")
        window.press("Enter")
    ending = window.wait_for("one('.over')?.innerText")
    assert ending.count("✓") + ending.count("✗") >= 20  # the player's ten, and the model's
    assert window.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_both_blends_in_the_app(window, app):
    window.goto(f"{app}/blend")
    drag_both_blends(window)


def test_both_blends_on_a_site(window, site):
    window.goto(f"{site}/blend/index.html")
    drag_both_blends(window)


def test_the_games_as_one_file_on_a_disk(window, rating_run, tmp_path):
    publish_small(file := tmp_path / "game.html", run=rating_run.folder)
    window.goto(file.as_uri())
    window.wait_for("!!one('.round.open')")
    window.press("ArrowLeft")
    window.wait_for("!!one('.round.revealed')")
    window.evaluate("one('#pages a[href$=classroom]').click()")
    assert "Send everybody this file" in window.wait_for("one('.classroom')?.innerText")


def test_every_slide_of_our_talk(window, site):
    window.goto(f"{site}/talk/index.html")
    count = window.wait_for(f"{SLIDE} && all('.slide').length")
    window.press(*["PageDown"] * (count - 1))
    window.wait_for(f"{SLIDE}.textContent.startsWith('{count} / {count}')")
    sizes = window.evaluate("JSON.parse(one('.talk').dataset.typeSizes)")
    assert [number for number, size in enumerate(sizes, 1) if size["is_cut"]] == []
    assert window.evaluate("all('.plate').every((plate) => plate.querySelector('svg g *'))")

    window.press("p")
    desk = "open('', 'whichnewer-presenter')"
    window.wait_for(f"{desk}.document.querySelector('#now')?.innerText.includes('Thank you')")
    window.evaluate(f"{desk}.close()")


def test_slides_that_steer_a_room_and_a_phone_that_votes(window, app):
    window.goto(f"{app}/talk")
    window.wait_for(f"!!{SLIDE}")
    window.press("PageDown")
    invited = "['address', 'code'].map((name) => one(`.shown [data-live=${name}]`)?.textContent)"
    address, code = window.wait_for(f"/^\\w{{6}}$/.test({invited}[1] ?? '-') && {invited}")
    window.press("PageDown")
    with requests.Session() as phone:
        phone.trust_env = False
        phone.post(f"http://{address}/join", json={"code": code, "nickname": ""}, timeout=60)
    window.wait_for(f"{SLIDE}.dataset.part === 'voting' && /\\d of \\d/.test({SLIDE}.innerText)")

    window.goto(f"http://{address}/#{code}")
    window.click("one('form button')")
    window.wait_for("one('.card:enabled')?.innerText")
    window.click("one('.card')")
    window.wait_for("!!one('.card[aria-pressed=true]')")


def test_typing_a_text(window, site):
    window.goto(f"{site}/date/index.html")
    window.click("one('textarea')")
    guesses = []
    for era in (invented.ERAS[0], invented.ERAS[-1]):
        window.evaluate("one('textarea').select()")
        text = f"an invented {' and '.join(era[:4])}"
        window.press(*text)
        window.wait_for(f"one('.copy').textContent.trim() === '{text}' && !!one('.reasons *')")
        guesses.append(float(window.evaluate("one('.guess').textContent")))
    assert guesses[0] < guesses[1]


def test_training_in_the_lab(window, site):
    window.goto(f"{site}/lab/index.html")
    before = window.wait_for("one('tbody tr')?.textContent")
    window.drag(f"{SLIDERS}[0]", 0.5, 0.02)
    window.wait_for(f"one('tbody').textContent !== {json.dumps(before)}")
