"""The talk, its export and a room, in Chromium. No request may leave this machine."""

import re
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from benchmarks.driving import WHICHNEWER_APP
from engine.room.store import Store, default_path

SLIDES = 13
FITS = """section => [document.documentElement, section, ...section.querySelectorAll(".cards div")]
  .every(box => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""


def walk(page, talk):
    """Every slide by keyboard; each fits the window and has its chart."""
    expect(talk.locator("body.ready")).to_be_attached(timeout=90_000)
    shown = talk.locator("section.shown")
    for number in range(1, SLIDES + 1):
        expect(shown.locator("header")).to_contain_text(f"{number} / {SLIDES}")
        expect(shown.locator(".cards" if number == 2 else ".trace").first).to_be_attached()
        assert shown.evaluate(FITS)
        box, window = shown.bounding_box(), page.viewport_size
        assert (box["width"], box["height"]) == pytest.approx(tuple(window.values()), abs=1)
        page.keyboard.press(("ArrowRight", "PageDown")[number % 2])
    for key in ("PageUp", "ArrowLeft", "PageUp"):
        page.keyboard.press(key)
    expect(shown.locator("header")).to_contain_text("The blend")


def drag_the_slider(page, talk):
    """The chart follows while the button is still down."""
    shown = talk.locator("section.shown")
    box = shown.locator("input").bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    for x, share in ((box["x"], 0), (box["x"] + box["width"], 1)):
        page.mouse.move(x, box["y"] + box["height"] / 2, steps=3)
        expect(shown.locator("footer p")).to_contain_text(f"{share:.0%} Encoder")
        assert shown.locator("figure").evaluate("chart => chart.data[1].x") == [share]
    page.mouse.up()


def test_the_whole_talk_by_keyboard(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/talk")
    talk = page.frame_locator("iframe")
    walk(page, talk)
    expect(page).to_have_url(f"{url}/talk?slide=10")
    drag_the_slider(page, talk)
    page.keyboard.press("PageDown")
    page.reload()
    expect(talk.locator("section.shown header")).to_contain_text("11 /")
    expect(talk.locator("aside")).to_be_hidden()
    page.keyboard.press("n")
    expect(talk.locator("aside")).to_contain_text("intervals")

    page.get_by_role("link", name="Leave the talk").click()
    page.get_by_role("link", name="Date a text").first.click()
    page.locator("textarea").fill("")
    page.keyboard.type("fun - n f")  # the talk has let go of its keys
    expect(page.locator("textarea")).to_have_value("fun - n f")


def test_the_exported_file_stands_alone_and_prints(page, deck_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    subprocess.run([WHICHNEWER_APP[0], "export", "-o", "talk.html"], cwd=tmp_path, check=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto((tmp_path / "talk.html").as_uri())
    walk(page, page)
    assert page.url.endswith("#10")
    drag_the_slider(page, page)
    expect(page.locator(".cards p").first).to_contain_text("on α^2 and <b>*stars*</b>.")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == SLIDES
    assert requests == [(tmp_path / "talk.html").as_uri()]


def test_a_round_from_two_phones(page, url, visitor):
    page.goto(f"{url}/room")
    page.get_by_role("button", name="Open a room").click()
    address, code = (page.locator(f"#room-{part}").inner_text() for part in ("address", "code"))
    expect(page.get_by_alt_text("A QR code")).to_be_visible()
    with Store(default_path()) as store:
        newer = store.question(code, 0).newer

    scanning, typing = phones = [visitor(390, 800) for _ in range(2)]
    scanning.goto(f"http://{address}/#{code}")
    typing.goto(f"http://{address}")
    typing.locator("#code").fill("WRONG")
    typing.get_by_role("button", name="Join").click()
    expect(typing.get_by_role("alert")).to_contain_text("not this room's code")
    typing.locator("#code").fill(code.lower())
    for phone, nickname in zip(phones, ("<b>*Ada*</b>", ""), strict=True):
        phone.locator("#nickname").fill(nickname)
        phone.get_by_role("button", name="Join").click()
        expect(phone.locator("#headline")).to_contain_text("You are in")
    expect(page.locator(".joined")).to_have_text("2 joined")

    page.keyboard.press("PageDown")
    right, wrong = (
        page.locator(f'output[data-side="{"AB"[side]}"]') for side in (newer, 1 - newer)
    )
    scanning.locator(".card").nth(newer).click()
    typing.locator(".card").nth(1 - newer).click()
    expect(wrong).to_have_text("1")
    typing.reload()
    typing.locator(".card").nth(newer).click()
    expect(right).to_have_text("2")
    expect(wrong).to_have_text("0")

    page.get_by_role("button", name="Close the vote").click()
    expect(typing.locator(".card").first).to_be_disabled()
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator('[data-name="room"] b')).to_have_text("1")
    expect(page.locator(".leaders bdi")).to_have_text(["<b>*Ada*</b>", "Voter 2"])
    for phone in phones:
        expect(phone.locator("#headline")).to_contain_text(f"Right! {'AB'[newer]} is newer")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("button", name=re.compile("^Room")).click()
    page.get_by_role("button", name="Close the room").click()
    expect(page.get_by_role("button", name="Open a room")).to_be_visible()
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", int(address.split(":")[1]))) != 0
