"""The text box, Words and the lab, on a user's site and in the app. All texts are invented."""

import sys

import pytest
from playwright.sync_api import expect

from benchmarks.driving import serve, settle
from engine.views.dating.model import browser_model

from .. import invented
from ..sites import publish_small

MARKUP = "An <img src=x> invented quill & “ledger” meets the abacus and the garden river."
NEWEST = " ".join(invented.ERAS[-1])


@pytest.fixture(scope="module")
def site(sealed_off, browser, rating_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trying") / "site"
    publish_small(folder, run=rating_run.folder, model=True)
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder]
    with serve(command, {}) as server:
        yield server.url


def requests_of(page):
    asked = []
    page.on("request", lambda each: each.url.startswith("http") and asked.append(each.url))
    return asked


def test_the_model_loads_on_the_first_key_and_a_link_carries_the_text(phone, site, rating_run):
    asked, guess = requests_of(phone), phone.locator(".guess")
    phone.goto(f"{site}/date/index.html")
    high = float(guess.inner_text())
    phone.get_by_role("button", name="Low").tap()
    assert float(guess.inner_text()) < high and len(asked) == 1
    phone.get_by_role("textbox").fill(MARKUP)
    wanted = rating_run.scale.number(browser_model(rating_run).read([MARKUP])[0].guess)
    phone.wait_for_url("**#text=An+%3Cimg*")
    assert len(asked) == 2 and "quill" not in "".join(asked)
    phone.reload()
    expect(guess).to_have_text(wanted)
    expect(phone.locator(".field .copy")).to_have_text(MARKUP)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("link", name="quill").tap()
    expect(phone.get_by_text("Mean stars of use: “quill” 1.")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_role("textbox")).to_have_value(MARKUP)


def test_a_failed_download_leaves_the_examples_and_can_be_tried_again(page, site):
    page.route("**/*.bin", lambda route: route.abort(), times=1)
    page.goto(f"{site}/date/index.html#text=An+invented+robot")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("too short")).to_be_visible()


def test_a_friend_opens_a_forgery_and_has_its_count_to_beat(page, visitor, site):
    page.goto(f"{site}/date/index.html#forge")
    page.get_by_role("textbox").fill(NEWEST)
    count = page.get_by_text("Forged!").inner_text().split(": ")[1].split(".")[0]
    page.wait_for_url("**#forge=*&text=robot*")
    (friend := visitor(360, 640)).goto(page.url)
    expect(friend.locator(".score")).to_contain_text(f"with the link. Words changed: {count}.")
    friend.get_by_role("button", name="Start again").click()
    friend.wait_for_url(lambda url: "text=" not in url)
    friend.reload()
    expect(friend.locator(".score")).to_have_text(f"Words changed: 0. To beat: {count}.")


def test_a_student_overfits_blends_and_plays(page, site):
    page.goto(f"{site}/lab/index.html")
    size, penalty, share = (page.get_by_role("slider").nth(n) for n in range(3))
    penalty.press("Home")
    size.fill("1")
    expect(page.locator("tbody tr").first).to_contain_text("5Words0.01100.0%")
    assert float(page.locator(".panel output").last.inner_text().rstrip("%")) < 90
    share.press("Home")
    _, partner, blend = page.locator("dd").all_inner_texts()
    assert blend == partner
    page.get_by_role("button", name="Play", exact=True).click()
    for _ in range(9):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    page.locator(".card").first.click()
    expect(page.get_by_text("Final score")).to_be_in_viewport()
    page.wait_for_url("**#size=5&kind=words&penalty=0.01&share=0")
    assert len(page.workers) == 1
    page.goto(f"{site}/lab/index.html#size=10")
    expect(page.get_by_text("Training texts (10)")).to_be_visible()
    page.goto(f"{site}/terms/index.html?terms=Quill")
    expect(page.get_by_text("of use: “Quill”")).to_be_visible()
    page.goto(f"{site}/lab/index.html")
    expect(page.locator(".tries")).to_contain_text("5Words0.01100.0%")


def test_the_app_serves_the_same_three_pages(page, url, speeches):
    text = "The railway has been carried across the territory, and I am glad of it."
    page.goto(f"{url}/date?run=speeches")
    page.get_by_role("textbox", name="Your text").fill(text)
    expect(page.locator(".dial .guess")).to_have_text(str(int(speeches.date([text])["blend"][0])))
    page.get_by_role("link", name="territory").click()
    expect(page.get_by_text("Mean date of use: “territory” 18")).to_be_visible()
    page.goto(f"{url}/lab?run=speeches")
    expect(page.get_by_text("Training texts (100)")).to_be_visible()
    settle(page)
    page.get_by_role("slider").first.press("ArrowRight")
    expect(page.get_by_text("Training texts (200)")).to_be_visible()
