import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.driving import WHICHNEWER_APP, play_round, serve, settle
from engine.quiz.dealing import Settings
from engine.quiz.game import new_game

from ..ui.conftest import accuracy


def your_score(page):
    return page.locator('[data-name="you"] b')


def test_a_whole_game_by_keyboard(page, url, shipped):
    page.goto(url)
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(re.compile("seed="))
    game = new_game(shipped, Settings(page.url.split("seed=")[1]))
    for number, played in enumerate(game.rounds):
        play_round(page, number, ("ArrowLeft", "ArrowRight")[played.newer])
    expect(page.locator(".progress")).to_contain_text("Game over")
    expect(your_score(page)).to_have_text("10")
    expect(page.locator("pre code")).to_contain_text(page.url)


def test_the_answer_stays_on_the_server_and_a_double_click_scores_once(page, url, shipped):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.goto(f"{url}/quiz?seed=1")
    settle(page)
    first, second = new_game(shipped, Settings("1")).rounds[:2]

    def sent(played):
        facts = [fact for card in played.cards for fact in (card.id, card.when)]
        return [fact.encode() in b"".join(frames) for fact in facts]

    assert not any(sent(first))
    page.locator(f".st-key-card-open-{first.newer}-0").dblclick(
        position={"x": 200, "y": 70}, delay=60
    )
    expect(your_score(page)).to_have_text("1")
    assert all(sent(first))
    page.locator(".st-key-next-0 button").dblclick(delay=60)
    expect(page.locator(".st-key-pick-0-1")).to_be_visible()
    expect(page.locator(".pips .right, .pips .wrong")).to_have_count(1)
    assert not any(sent(second))


def test_a_refresh_keeps_the_game_and_a_friend_starts_it_afresh(page, url, browser):
    page.goto(f"{url}/quiz?seed=2&level=hard")
    settle(page)
    first_cards = page.locator('[class*="st-key-paper-"]').all_text_contents()
    play_round(page, 0)
    page.locator(".st-key-pick-0-1 button").click()
    expect(page.locator(".st-key-next-1")).to_be_visible()
    settle(page)
    board = page.locator(".scoreboard").text_content()

    page.reload()
    expect(page.locator(".st-key-next-1")).to_be_visible()
    page.goto(f"{url}/gap")
    page.get_by_role("link", name="Quiz").click()
    expect(page.locator(".scoreboard")).to_have_text(board)
    expect(page).to_have_url(f"{url}/quiz?seed=2&level=hard")

    with browser.new_context() as context:
        friend = context.new_page()
        friend.goto(page.url)
        expect(friend.locator(".progress")).to_contain_text("Round 1 of 10")
        for card, words in zip(
            friend.locator('[class*="st-key-paper-"]').all(), first_cards, strict=True
        ):
            expect(card).to_contain_text(words.split(" on ")[0])


def test_a_slider_moves_the_figures_and_the_url(page, url, shipped):
    page.goto(f"{url}/blend")
    settle(page)
    moves = {"a_tfidf=100": "End", "a_encoder=0": "Home", "a_curves=0": "Home"}
    for nth, (link, key) in enumerate(moves.items()):
        page.get_by_role("slider").nth(nth).press(key)
        expect(page).to_have_url(re.compile(link), timeout=30_000)
        settle(page)
    tune = shipped.papers("tune")
    figure = page.locator(".st-key-figures-blend-A [data-testid=stMetricValue]").first
    expect(figure).to_have_text(accuracy(tune, tune["tfidf"]))
    with page.expect_download() as download:
        page.locator(".st-key-download-weight-curve button").click()
    curve = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert f"{curve['accuracy'].iloc[-1]:.1%}" == accuracy(tune, tune["tfidf"])

    page.get_by_role("link", name="Home").first.click()
    page.get_by_role("link", name="Blend", exact=True).first.click()
    expect(figure).to_have_text(accuracy(tune, tune["tfidf"]))


def test_a_click_on_a_point_shows_that_paper(page, url, shipped):
    page.goto(f"{url}/predictions?field=Statistics")
    settle(page)
    papers = shipped.papers("test").query("field == 'Statistics'")
    paper = papers.loc[papers["tfidf"].idxmax()]
    expect(page.locator(".js-plotly-plot .legend")).to_have_count(len(shipped.models))
    area = page.locator(".st-key-tfidf-Statistics .nsewdrag")
    (x0, x1), (y0, y1) = shipped.extent(["target"]), shipped.extent(["target", *shipped.daters])
    box = area.bounding_box()
    x = box["x"] + box["width"] * (paper["target"] - x0) / (x1 - x0)
    y = box["y"] + box["height"] * (y1 - paper["tfidf"]) / (y1 - y0)
    for attempt in range(50):  # WebGL takes a moment to draw
        page.mouse.move(x + attempt % 2, y)
        page.wait_for_timeout(200)
        if page.locator(".hovertext").count():
            break
    page.mouse.click(x, y)
    expect(page.get_by_role("dialog")).to_contain_text(paper["id"])


def test_a_cold_deep_link_shows_text_as_text(page, shipped, tmp_path):
    prose = (
        "Invented: <b>a</b> *b* _c_ [d](e) :red[f] :smile: a -> b <= c www.example.org x@y.org `z`"
    )
    texts = [
        prose,
        r"Invented TeX, good $\frac{α}{2}$, own $\pie^2$, $(0,1]$, $[0,1)$, $a[b]$, "
        r"bad $a^b^c$ and $\frac{a$ too",
    ]
    ids = [card.id for card in new_game(shipped, Settings("3")).rounds[0].cards]
    pd.DataFrame({"id": ids, "abstract": texts}).to_csv(tmp_path / "corpus.csv", index=False)
    with serve(WHICHNEWER_APP, {"WHICHNEWER_CORPUS": str(tmp_path / "corpus.csv")}) as server:
        page.goto(f"{server.url}/quiz?seed=3")
        expect(page.get_by_role("link", name="Results")).to_be_visible()
        left, right = page.locator(".st-key-paper-0 p"), page.locator(".st-key-paper-1 p")
        expect(right.locator(".katex .mfrac")).to_have_count(1)
        assert left.inner_text().replace("\u2060", "") == prose
        assert left.locator("*").count() == 0
        for source in (r"\pie", "a^b^c", r"$\frac{a$"):
            assert source in right.inner_text()
        colours = right.locator("span").evaluate_all(
            "all => all.map(e => getComputedStyle(e).color)"
        )
        assert len(set(colours)) == 1
        expect(page.get_by_role("dialog")).to_have_count(0)

        page.locator(".st-key-pick-0-0 button").click()
        expect(left.locator("[style*=background]")).to_have_count(len(prose.split()))
        assert left.inner_text().replace("\u2060", "") == prose
        expect(right.locator(".katex .mfrac")).to_have_count(1)
        assert not re.search(":color|background", right.inner_text())


@pytest.mark.parametrize(
    "path",
    ["", "quiz", "predictions", "gap", "blend", "confidence", "results", "date", "words", "room"],
)
def test_nothing_overflows_a_phone(page, url, path):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{url}/{path}")
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_visitors_text_stays_text(page, url):
    words = "Invented <img src=x> **b** $x^2$ :red[c] [d](e) &amp; \\( of the kind that we study."
    page.goto(f"{url}/date")
    settle(page)
    page.locator("textarea").fill(words)
    page.get_by_role("button", name="Date it").click()
    tinted = page.locator(".tinted:not(.legend)")
    expect(tinted).to_have_text(words)
    page.get_by_text("Encoder", exact=True).last.click()
    expect(page.get_by_text("They need not add up")).to_be_visible()
    assert tinted.locator("span[title]").all_text_contents() == words.split()
    assert tinted.locator("*").count() == len(words.split())


def test_an_upload_comes_back_dated(page, url, shipped):
    content = b"My papers\nID;Abstract\n007;=An invented robot\n008;\n009;An invented quill\n"
    page.goto(f"{url}/date?mode=A+file")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("No text in row 4")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 3 rows").click()
    dated = pd.read_csv(download.value.path(), dtype={"ID": str})
    assert dated["ID"].tolist() == ["007", "008", "009"]
    assert dated["Abstract"][0] == "'=An invented robot"
    expected = shipped.date(["An invented quill"])["blend"][0]
    assert dated["blend"][2] == pytest.approx(expected, abs=0.001)
