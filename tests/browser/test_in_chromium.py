import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.driving import WHICHNEWER_APP, serve, settle

from ..dealt import rounds_of


def test_a_click_on_a_point_shows_that_paper(page, url, shipped):
    page.goto(f"{url}/predictions?field=Statistics")
    settle(page)
    papers = shipped.held_out("test").query("field == 'Statistics'")
    paper = papers.loc[papers["tfidf"].idxmax()]
    expect(page.locator(".js-plotly-plot .legend")).to_have_count(len(shipped.models))
    area = page.locator(".st-key-tfidf-Statistics .nsewdrag")
    (x0, x1), (y0, y1) = shipped.extent(["target"]), shipped.extent(["target", *shipped.daters])
    box = area.bounding_box()
    x = box["x"] + box["width"] * (paper["target"] - x0) / (x1 - x0)
    y = box["y"] + box["height"] * (y1 - paper["tfidf"]) / (y1 - y0)
    for attempt in range(50):  # Plotly takes a moment to draw
        page.mouse.move(x + attempt % 2, y)
        page.wait_for_timeout(200)
        if page.locator(".hovertext").count():
            break
    page.mouse.click(x, y)
    expect(page.get_by_role("dialog")).to_contain_text(paper["id"])


def test_a_cold_deep_link_shows_text_as_text(page, shipped, tmp_path):
    prose = "Invented: <img src=x *b* _c_ [d](e) :red[f] :smile: a -> b www.example.org x@y.org `z`"
    texts = [
        prose,
        r"Invented TeX, good $\frac{α}{2}$, own $\pie^2$, $(0,1]$, $[0,1)$, $a[b]$, "
        r"bad $a^b^c$ and $\frac{a$ too",
    ]
    ids = [card.id for card in rounds_of(shipped, "3")[0].cards]
    pd.DataFrame({"id": ids, "abstract": texts}).to_csv(tmp_path / "corpus.csv", index=False)
    with serve(WHICHNEWER_APP, {"WHICHNEWER_CORPUS": str(tmp_path / "corpus.csv")}) as server:
        page.goto(f"{server.url}/quiz?seed=3")
        expect(page.get_by_text("How it works")).to_be_visible()
        left, right = page.locator("span.words").first, page.locator("span.words").last
        expect(right.locator("mfrac").first).to_have_text("α2")
        assert left.inner_text() == prose
        assert left.locator("*").count() == len(prose.split())
        assert not re.search(r"[\\$]", right.inner_text().partition("bad")[0])
        assert right.inner_text().endswith("too")
        expect(page.get_by_role("dialog")).to_have_count(0)

        page.locator("button.card").first.click()
        expect(left.locator("[style*=background]")).to_have_count(len(prose.split()))
        assert left.inner_text() == prose
        expect(right.locator("mfrac").first).to_have_text("α2")


@pytest.mark.parametrize(
    "path",
    ["", "record", "predictions", "gap", "blend", "confidence", "results", "date", "words", "room"],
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
    expect(page.locator(".field .copy")).to_have_text(words)
    tinted, words = page.locator(".tinted:not(.legend)"), words.replace("&amp;", "&")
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
    dated = pd.read_csv(download.value.path(), sep=";", decimal=",", dtype={"ID": str})
    assert dated["ID"].tolist() == ["007", "008", "009"]
    assert dated["Abstract"][0] == "'=An invented robot"
    expected = shipped.date(["An invented quill"])["blend"][0]
    assert dated["blend"][2] == pytest.approx(expected, abs=0.001)
