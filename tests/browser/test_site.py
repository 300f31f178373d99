"""The published site, as `python -m http.server` serves it under a sub-path named like a mode."""

import csv
import json
import re
import shutil
import sys
import zlib
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

from benchmarks.driving import serve
from engine.quiz.daily import daily_seed, today
from engine.views.game.dealer import Dealer
from engine.views.typesetting import as_html

from ..dealt import rounds_of
from ..sites import publish_small
from .games import IN_VIEW, middle, on_round, play_round, play_to_the_end, shared, tap

OWN_RUNS = ("rating_run", "shuffled_run", "smallest_run")


@pytest.fixture(scope="module")
def www(sealed_off, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder]
    with serve(command, {}) as server:
        yield folder, server.url


@pytest.fixture(scope="module")
def site(www):
    publish_small(www[0] / "course/words", run="speeches")
    return f"{www[1]}/course/words/"


@pytest.fixture(scope="module")
def own_site(www, request, tmp_path_factory):
    runs = tmp_path_factory.mktemp("runs")
    for name in OWN_RUNS:
        shutil.copytree(request.getfixturevalue(name).folder, runs / name)
    publish_small(www[0] / "own", run=runs)
    return f"{www[1]}/own/"


@pytest.mark.parametrize("device", ["phone", "page"])
def test_whole_games_with_no_request_between_taps(request, device, site):
    page, asked = request.getfixturevalue(device), []
    page.on("request", lambda each: each.url.startswith("http") and asked.append(each.url))
    page.goto(site, wait_until="networkidle")
    expect(on_round(page, 0)).to_contain_text("Can you beat the")
    assert all(url.startswith(site) for url in asked)
    asked.clear()
    page.context.set_offline(True)
    assert len(play_to_the_end(page)) == 21
    assert not asked
    page.get_by_role("button", name="Daily").click()
    expect(page.locator(".over > .notice")).to_contain_text("out of reach")
    page.context.set_offline(False)
    page.locator(".over .more").get_by_role("link", name="Guess the year").click()
    page.wait_for_url(re.compile("/guess/"))
    assert "Half and half" in play_to_the_end(page)[-1]
    page.goto(f"{site}words/")
    assert re.search(r"You got \d+ of 10", play_to_the_end(page)[-1])
    page.get_by_role("link", name="Your record").last.click()
    expect(page.locator(".record")).to_contain_text("Of 10 pairs you got")
    expect(page.locator(".record .games a")).to_have_count(3)
    page.locator(".record details:has(.gap-chart) > summary").click()
    page.get_by_role("link", name="Where this curve comes from").click()
    expect(page.locator("section#order")).to_be_in_viewport()


def test_a_friend_gets_the_score_to_beat_and_a_teacher_the_table(visitor, site, speeches):
    right = "".join("AB"[each.newer] for each in rounds_of(speeches, "100001"))
    wrong = right.translate(str.maketrans("AB", "BA"))
    name, first, second = "=<b>Ada</b>", visitor(1280, 900), visitor(390, 664)
    first.goto(f"{site}?seed=100001&opponent=100")
    play_to_the_end(first, right[:8] + wrong[8:])
    results = [shared(first, name)]
    assert "🟩🟩🟩🟩🟩🟩🟩🟩⬛⬛\nI got 8/10" in results[0]

    second.goto(results[0].split()[-1])
    assert f"{name} got 8 of 10" in on_round(second, 0).text_content()
    second.reload()
    assert f"You beat {name}, 9 to 8" in play_to_the_end(second, right[:9] + wrong[9:])[-1]
    expect(second.locator(".rows bdi")).to_have_text(
        ["You", name, "The beginner", "The apprentice", "The model"]
    )
    results.append(shared(second, "Bo"))
    second.get_by_role("button", name="Challenge a friend").click()
    second.get_by_role("button", name="Hand over").click()
    second.wait_for_timeout(620)  # a second click any sooner counts as a slip
    second.get_by_role("button", name="Hand over anyway").click()
    assert f"{name} got 8 of 10" in on_round(second, 0).text_content()

    first.goto(f"{site}classroom/")
    expect(first.get_by_label("The link for your class")).to_have_value(re.compile(r"\?seed=\d+"))
    first.get_by_label("The class's links").fill(
        f"Hi!\n{results[0]}.\n[10:15 a. m.] done: {results[1].split()[-1]}"
    )
    first.reload()
    expect(first.locator(".person th")).to_have_text(["Bo", name])
    expect(first.locator(".results")).to_contain_text(
        "The majority got 8 right, and 1 wrong, with 1 tied vote"
    )
    expect(first.locator(".results h3").first).to_contain_text("Round 10 fooled 2 of 2")
    expect(first.locator(".gap-chart .point")).to_have_count(10)
    with first.expect_download() as download:
        first.get_by_role("button", name="Download as CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [["1", "Bo", "9"], ["2", f"'{name}", "8"]]


def test_a_win_moves_a_player_up(page, site, speeches):
    def is_winnable(seed):
        rounds = Dealer(speeches).game("pairs", {"seed": seed}).rounds
        pairs = (each.cards for each in rounds)
        return any((a.truth < b.truth) != (a.guesses["100"] < b.guesses["100"]) for a, b in pairs)

    seed = next(filter(is_winnable, map(str, range(100001, 100005))))
    page.goto(f"{site}?seed={seed}&opponent=100")
    right = "".join("AB"[each.newer] for each in rounds_of(speeches, seed))
    assert "You beat the beginner, 10 to" in play_to_the_end(page, right)[-1]
    page.get_by_role("button", name="Play the apprentice").click()
    expect(on_round(page, 0)).to_contain_text("Can you beat the apprentice?")
    assert f"seed={seed}" not in page.url


def test_two_taps_on_next_spend_no_round(phone, site):
    phone.goto(f"{site}guess/")
    on_round(phone, 0)
    tap(phone, ".primary")
    on_round(phone, 0, "revealed")
    phone.wait_for_timeout(700)
    x, y = middle(phone, ".next")
    touch, now = phone.context.new_cdp_session(phone), datetime.now(UTC).timestamp()
    for kind, late in (
        ("mousePressed", 0),
        ("mouseReleased", 0),
        ("mousePressed", 0.4),
        ("mouseReleased", 0.4),
    ):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
        touch.send("Input.dispatchMouseEvent", event | {"timestamp": now + late})
    on_round(phone, 1)
    expect(phone.locator(".pips .points")).to_have_count(1)


def test_back_from_options_returns_to_the_game(page, site):
    page.goto(f"{site}?seed=100002")
    play_round(page, 0)
    page.get_by_role("button", name="Options").click()
    page.go_back()
    on_round(page, 1)
    page.get_by_role("button", name="Options").click()
    for label in ("Hard:", "The apprentice", "Deal a new game"):
        page.get_by_role("button", name=label).click()
    expect(on_round(page, 0)).to_contain_text(re.compile("the apprentice.*Hard"))
    page.go_back()
    on_round(page, 1)


def test_the_daily_games_come_round_again_and_a_strange_seed_says_so(page, site):
    page.goto(f"{site}?seed={daily_seed(today() + timedelta(2))}")
    cards = on_round(page, 0).locator("span.words").all_text_contents()
    page.clock.set_fixed_time(later := datetime.now(UTC) + timedelta(6))
    page.get_by_role("button", name="Daily").click()
    expect(page).to_have_url(re.compile(f"seed={daily_seed(later.date())}"))
    assert on_round(page, 0).locator("span.words").all_text_contents() == cards
    page.goto(f"{site}?seed=strange")
    expect(page.locator(".failed .notice")).to_contain_text("This site does not hold it")


def test_a_failed_request_changes_neither_the_game_nor_the_address(page, site, speeches):
    page.route("**/cards-*", lambda route: route.fulfill(status=503))
    page.goto(link := f"{site}?seed=100002")
    expect(page.locator(".failed .notice")).to_contain_text("out of reach")
    assert page.url == link
    page.unroute("**/cards-*")
    page.get_by_role("button", name="Try again").click()
    first = Dealer(speeches).game("pairs", {"seed": "100002"}).rounds[0].cards[0]
    expect(on_round(page, 0).locator("span.words").first).to_have_text(" ".join(first.words))


def test_another_link_is_not_yet_copied(page, site):
    page.goto(f"{site}classroom/index.html")
    link = page.get_by_label("The link for your class")
    expect(link).to_have_value(re.compile(r"index\.html\?seed=\d+.*class=1"))
    first = link.input_value()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.wait_for_timeout(620)  # a second click any sooner counts as a slip
    page.get_by_role("button", name="Another").click()
    expect(link).not_to_have_value(first)
    expect(page.get_by_role("button", name="Copy", exact=True)).to_be_visible()


def test_a_class_plays_from_one_file_and_is_ranked_in_it(visitor, smallest_run, tmp_path):
    publish_small(file := tmp_path / "game.html", run=smallest_run.folder, title="Our unit")
    student, teacher, asked = visitor(360, 640, has_touch=True), visitor(1280, 900), []
    student.on("request", lambda each: each.url.startswith("blob:") or asked.append(each.url))
    student.goto(file.as_uri())
    play_to_the_end(student)
    student.get_by_role("button", name="Send your result").click()
    student.get_by_label("Your name").fill("Ada L")
    result = student.get_by_role("textbox", name="Your result").input_value()
    code = result.split()[-1]
    assert re.fullmatch(r"WN/Ada\+L/100001/\S{10,25}", code)
    assert asked == [file.as_uri()]
    student.goto(file.as_uri())
    expect(student.locator(".over")).to_be_visible()

    teacher.goto(file.as_uri())
    expect(teacher).to_have_title("Our unit")
    teacher.get_by_role("link", name="Class").click()
    teacher.get_by_label("The class's links").fill(f"{result}\n{code[:-4]}zzzz")
    teacher.reload()
    expect(teacher.locator(".person th")).to_have_text([re.compile("Ada L.*played again")])
    teacher.go_back()
    on_round(teacher, 0)


def test_embedded_it_is_the_bare_game(page, www, site):
    (www[0] / "course.html").write_text(f'<iframe src="{site}?embed=1" width=700 height=560>')
    page.goto(f"{www[1]}/course.html")
    frame = page.frame_locator("iframe")
    assert frame.locator(".round").evaluate(IN_VIEW)
    expect(frame.locator(".site-bar, .foot")).to_have_count(0)
    frame.locator("button.card").first.click()
    expect(frame.locator(".verdict")).to_be_visible()


def test_a_long_formula_breaks_on_a_phone(phone, site):
    formula = as_html("$" + " + ".join(rf"\alpha_{n} x^{n}" for n in range(9)) + " = f(x, y)$")

    def with_formula(route):
        pack = json.loads(zlib.decompress(route.fetch().body()))
        for each in pack.values():
            each["card"] |= {"words": ["Invented:", "f"], "markup": {"1": formula}}
        route.fulfill(body=zlib.compress(json.dumps(pack).encode()))

    phone.route("**/cards-*", with_formula)
    phone.goto(site, wait_until="networkidle")
    assert on_round(phone, 0).evaluate(IN_VIEW)
    formulas = phone.locator("button.card").first.locator("math").all()
    assert len({round(m.bounding_box()["y"] / 15) for m in formulas}) > 1


def has_a_clear_leader(page):
    """Put the one saved quiz to SciPy's sign test."""
    stored = page.evaluate("({ ...localStorage })")
    (quiz,) = (json.loads(game) for key, game in stored.items() if "/pairs?" in key)
    leads = [you > it for _, you, it in quiz["results"] if you != it]
    return len(quiz["results"]) >= 10 and binomtest(sum(leads), len(leads)).pvalue < 0.05


@pytest.mark.parametrize("name", OWN_RUNS)
def test_other_runs_play_in_their_own_words_and_claim_only_what_is_shown(page, own_site, name):
    page.goto(own_site)
    page.locator(".runs").get_by_role("link", name=name).click()
    expect(page.locator(".runs [aria-current]")).to_have_text(name)
    page.goto(f"{page.url.partition('?')[0]}?seed=100002")  # the smallest run wins it 10 to 4
    seen = play_to_the_end(page)
    page.locator(".over .more").get_by_role("link", name="Guess the").click()
    page.wait_for_url(re.compile("/guess/"))
    seen += play_to_the_end(page)
    page.goto(f"{own_site}record/")  # that of the first run
    expect(page.locator(".record h2:visible")).to_have_text(name)
    words = " ".join([*seen, page.locator(".record").text_content()])
    assert "Half and half" in words
    assert not re.search(r"∞|n/a|NaN|Infinity|undefined|null|100% sure", words)
    assert words.count("by more than luck") == has_a_clear_leader(page) == (name == "smallest_run")
    assert name != "rating_run" or not re.search(r"\b(years?|newer|older|dates?)\b", words)
