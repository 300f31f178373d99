"""The games in the app: by touch on a phone, and by keyboard on a desktop."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import WHICHNEWER_APP, serve, settle
from engine import config

from ..dealt import rounds_of
from ..fake_arxiv import FakeArxiv
from .games import IN_VIEW, on_round, play_round, play_to_the_end, shared, tap


@pytest.fixture(scope="module")
def offline(sealed_off, browser):
    with serve(WHICHNEWER_APP, {}) as server:
        yield server.url


@pytest.fixture(scope="module")
def online(sealed_off, browser, tmp_path_factory):
    arxiv = FakeArxiv()
    environment = {"WHICHNEWER_OFFLINE": "", "WHICHNEWER_ARXIV_URL": arxiv.url}
    environment["WHICHNEWER_HOME"] = str(tmp_path_factory.mktemp("online"))
    with arxiv, serve(WHICHNEWER_APP, environment) as server:
        yield server.url
        arxiv.shutdown()


@pytest.mark.parametrize(
    ("device", "server", "query", "first"),
    [
        ("phone", "online", "", "Invented text"),
        ("page", "offline", "", "State of the Union"),
        ("phone", "offline", "?run=arxiv", "Why keywords"),
    ],
)
def test_a_whole_game_and_a_whole_guess_the_year(request, device, server, query, first):
    page, url = request.getfixturevalue(device), request.getfixturevalue(server)
    page.goto(f"{url}/{query}")
    expect(on_round(page, 0)).to_contain_text(first)
    entries = page.evaluate("history.length")
    play_to_the_end(page)
    link = shared(page, "Ada").split()[-1]
    assert set(re.split("[?&]", page.url)) < set(re.split("[?&]", link))
    page.locator(".over").get_by_role("link", name="Guess the year").last.click()
    expect(page.locator(".guess")).to_be_visible()
    play_to_the_end(page)
    expect(page.locator(".tiles")).to_contain_text("Half and half")
    assert page.evaluate("history.length") == entries + 1
    expect(page).to_have_title("Which Is Newer?")
    page.goto(f"{url}/classroom")
    page.get_by_label("The class's links").fill(link)
    expect(page.locator(".person th")).to_have_text("Ada")


def test_the_move_to_the_speeches_adds_no_history_and_the_menu_answers_nothing(phone, offline):
    entries = phone.evaluate("history.length")
    phone.goto(offline)
    expect(on_round(phone, 0)).to_contain_text("State of the Union")
    assert phone.evaluate("history.length") == entries + 1
    menu, opener = phone.get_by_test_id("stSidebar"), phone.get_by_test_id("stExpandSidebarButton")
    opener.tap()
    expect(menu).to_have_attribute("data-collapsed", "false")
    expect(menu).to_be_in_viewport(ratio=0.99)
    phone.touchscreen.tap(360, 300)
    expect(menu).to_have_attribute("data-collapsed", "true")
    assert phone.locator(".revealed").count() == 0
    phone.goto(f"{offline}/quiz?run=speeches")
    play_round(phone, 0)
    phone.goto(f"{offline}/record")
    expect(phone.locator(".record")).to_contain_text("round 2 of 10")


def test_the_longest_speeches_fit_a_phone(phone, offline, speeches):
    lengths = {
        seed: sum(len(card.text) for card in rounds_of(speeches, seed)[0].cards)
        for seed in map(str, range(12))
    }
    phone.goto(f"{offline}/quiz?run=speeches&seed={max(lengths, key=lengths.get)}")
    assert on_round(phone, 0).evaluate(IN_VIEW)
    tap(phone, "button.card")
    assert on_round(phone, 0, "revealed").evaluate(IN_VIEW)
    phone.locator(".opens").tap()
    expect(phone.locator(".sheet .clue").first).to_be_visible()
    expect(phone.get_by_text("All other words").first).to_be_hidden()
    phone.touchscreen.tap(135, 5)
    expect(phone.locator(".sheet")).to_be_hidden()
    tap(phone, ".next")
    on_round(phone, 1)


def test_a_short_phone_gives_up_the_title_before_the_clue(visitor, offline):
    phone = visitor(360, 600, has_touch=True, is_mobile=True, reduced_motion="reduce")
    phone.goto(f"{offline}/quiz?run=speeches&seed=100001")
    for number in range(10):
        on_round(phone, number)
        phone.keyboard.press("ArrowLeft")
        shown = on_round(phone, number, "revealed")
        expect(shown.locator("> .clue")).to_be_visible()
        assert shown.evaluate(IN_VIEW)
        phone.keyboard.press("Enter")


def test_no_tap_is_a_trip_to_python_and_a_double_click_counts_once(page, offline, shipped):
    frames = []
    page.on("websocket", lambda socket: socket.on("framesent", frames.append))
    page.goto(f"{offline}/quiz?seed=1")
    on_round(page, 0)
    sent = len(frames)
    page.locator("button.card").nth(rounds_of(shipped, "1")[0].newer).dblclick()
    expect(page.locator(".score .you")).to_have_text("1")
    page.locator(".next").dblclick()
    on_round(page, 1)
    expect(page.locator(".pips .right, .pips .wrong")).to_have_count(1)
    assert len(frames) == sent > 0


def test_a_game_outlives_other_pages_other_games_and_bad_links(page, offline, visitor):
    link = f"{offline}/quiz?run=arxiv&seed=2&level=hard"
    page.goto(link)
    cards = on_round(page, 0).locator("span.words").all_text_contents()
    play_round(page, 0)
    on_round(page, 1)
    page.get_by_text("How it works").first.click()
    page.get_by_text("Accuracy by gap").click()
    page.wait_for_url(re.compile("/gap"))
    page.reload()
    settle(page)
    page.get_by_text("Play", exact=True).click()
    page.get_by_text("Quiz", exact=True).click()
    on_round(page, 1)
    page.go_back()
    page.go_back()
    on_round(page, 1)
    expect(page).to_have_url(link)

    page.get_by_role("button", name="New").first.click()
    play_round(page, 0)
    page.reload()
    page.goto(f"{offline}/quiz?seed=2&level=herd")
    expect(page.locator(".notice")).to_contain_text("no such level")
    expect(page).to_have_url(re.compile("level=herd"))
    page.goto(link)
    on_round(page, 1)

    friend = visitor(1280, 900)
    friend.goto(link)
    assert on_round(friend, 0).locator("span.words").all_text_contents() == cards


def test_the_switch_and_back_keep_a_game_for_each_run(page, offline):
    page.goto(f"{offline}/quiz?seed=5")
    play_round(page, 0)
    on_round(page, 1)
    page.get_by_text("Speeches", exact=True).click()
    expect(on_round(page, 0)).to_contain_text("State of the Union")
    expect(page).to_have_url(re.compile("run=speeches"))
    page.go_back()
    on_round(page, 1)
    expect(page).to_have_url(re.compile(r"\?run=arxiv&seed=5$"))
    page.reload()
    on_round(page, 1)
    page.go_forward()
    expect(on_round(page, 0)).to_contain_text("State of the Union")
    page.get_by_text("Papers", exact=True).click()
    on_round(page, 1)
    expect(page).to_have_url(re.compile("seed=5$"))


def test_the_last_releases_game_opens_and_all_can_be_cleared(page, offline):
    stored = (config.PROJECT / "tests/stored/game-1.json").read_text()
    page.goto(f"{offline}/_stcore/health")
    page.evaluate("(game) => sessionStorage.setItem('whichnewer-game', game)", stored)
    page.goto(f"{offline}/quiz?seed=1")
    on_round(page, 3)
    (kept,) = page.evaluate("Object.entries(localStorage).filter(([k]) => /^whichnewer/.test(k))")
    assert json.loads(kept[1])["picks"] == json.loads(stored)["picks"]
    page.goto(f"{offline}/record")
    expect(page.get_by_role("link", name="round 4 of 10")).to_be_visible()
    page.get_by_role("button", name="Clear my games").click()
    page.get_by_role("button", name="Clear them").click()
    expect(page.get_by_role("link", name="round 4 of 10")).to_have_count(0)
    page.goto(f"{offline}/quiz?seed=1")
    on_round(page, 0)


def test_the_last_releases_game_goes_on_and_a_retired_decks_counts(page, offline):
    stored = json.loads((config.PROJECT / "tests/stored/game-2.json").read_bytes())
    retired = stored | {"link": {"seed": "1", "deck": "fooled-2"}, "played": 1, "rounds": 3}
    page.goto(f"{offline}/_stcore/health")
    for query, game in {"seed=1": stored, "deck=fooled-2&seed=1": retired}.items():
        key = f"whichnewer/2/{stored['deck']}/pairs?{query}"
        page.evaluate("([key, game]) => localStorage.setItem(key, game)", [key, json.dumps(game)])
    page.goto(offline)
    expect(on_round(page, 3).locator(".score")).to_have_text("You 2 · The model 1")
    page.goto(f"{offline}/record")
    expect(page.locator(".tiles div").first).to_have_text("1quizzes won")


def test_the_word_game_outlives_a_reload(page, offline):
    page.goto(f"{offline}/words?play=1")
    play_round(page, 0)
    terms = on_round(page, 1).locator(".term").all_text_contents()
    page.reload()
    assert on_round(page, 1).locator(".term").all_text_contents() == terms


def test_a_restart_loses_no_game_and_no_step_back(visitor, sealed_off):
    page, other = visitor(1280, 900), visitor(1280, 900)
    with serve(WHICHNEWER_APP, {}) as server:
        page.goto(f"{server.url}/quiz?seed=1")
        play_round(page, 0)
        other.goto(f"{server.url}/quiz?seed=1")
        play_round(other, 0)
        other.get_by_text("Play", exact=True).click()
        other.get_by_text("Guess the year").click()
        expect(other.locator(".round.guess")).to_be_visible()
    play_round(page, 1)
    on_round(page, 2)
    page.get_by_role("button", name="Daily").click()
    other.go_back()
    with serve(WHICHNEWER_APP, {}, int(server.url.rpartition(":")[2])):
        expect(on_round(page, 0)).to_contain_text("Today's game")
        on_round(other, 1)
        expect(other).to_have_url(re.compile(r"/quiz\?.*seed=1"))


def test_three_lives_on_a_phone_on_its_side_and_the_way_to_a_words_curve(visitor, offline):
    phone = visitor(667, 375, has_touch=True, is_mobile=True, reduced_motion="reduce")
    phone.goto(f"{offline}/lives?run=speeches&seed=1")
    end = play_to_the_end(phone, "A" * 30)[-1]
    expect(phone.locator(".rows > div").first.locator(".wrong")).to_have_count(3)
    expect(phone.locator(".missed")).to_have_count(3)
    assert "your best run" in end
    assert not re.search("interval|luck|σ", end)
    phone.locator(".clue a").first.click()
    expect(phone).to_have_url(re.compile(r"/words\?.*terms="))


def test_a_result_outlives_a_hand_over_and_a_cleared_browser(page, offline):
    page.goto(f"{offline}/quiz?run=speeches&seed=1&class=1")
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    play_to_the_end(page)
    page.get_by_role("button", name="Send your result").click()
    result = page.get_by_label("Your result", exact=True).input_value()
    page.get_by_role("button", name="Hand over").click()
    expect(page.get_by_role("alert")).to_contain_text("You have not sent your result")
    page.wait_for_timeout(620)  # a double tap must not confirm it
    page.get_by_role("button", name="Hand over anyway").click()
    expect(page.locator(".naming").get_by_label("Your name")).to_have_value("")

    page.goto(f"{offline}/record")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    page.evaluate("localStorage.clear()")
    page.reload()
    page.locator(".record [type=file]").set_input_files(download.value.path())
    expect(page.locator(".notice")).to_have_text("Added 1 game.")
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_label("Your result", exact=True)).to_have_value(result)


def test_the_last_releases_results_still_count(page, offline):
    stored = config.PROJECT / "tests/stored"
    games = json.loads((stored / "games-2-speeches.json").read_bytes())
    links = re.findall(r"quiz/(\w*)/?(\?.*)", (stored / "results-1.txt").read_text("utf-8"))
    for (path, query), said in zip(links, ["6 of 10", r"\d+ points", "5 of 10"], strict=True):
        page.goto(f"{offline}/{path or 'quiz'}{query}&run=speeches&play=1")
        expect(on_round(page, 0)).to_contain_text(re.compile(f"Invented Ada got {said}"))
    for key, game in games.items():
        page.evaluate("([key, game]) => localStorage.setItem(key, game)", [key, json.dumps(game)])
    page.goto(f"{offline}/record")
    expect(page.locator(".games a")).to_contain_text(["5 of 10", "Guess the year", "lost 6–9"])
