"""The Blend page where only a browser can tell: live figures, touch, and files."""

import json
import re
import sys
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

import engine
from benchmarks.driving import serve, settle
from engine.blending.tuning import fitted_rows
from engine.evaluation.blending import blend
from engine.evaluation.pairs import Pairs
from engine.run.blend_file import parse_blend
from engine.views.modules import document
from engine.views.workbench.export import site_page

from .. import competitions
from ..competitions import OOF, TEST
from ..engine.cli.test_competitions import yes_or_no
from ..predictions import MODELS, out_of_fold


@pytest.fixture(autouse=True)
def patient(browser, monkeypatch):
    """These pages draw WebGL, which without a graphics card can hold up a busy machine."""
    new_context = browser.new_context

    def waiting_longer(**options):
        context = new_context(**options)
        context.set_default_timeout(90_000)
        return context

    monkeypatch.setattr(browser, "new_context", waiting_longer)


def shares(page, side=0):
    panel = page.locator(".panel[data-shares]").nth(side)
    return [float(share) for share in panel.get_attribute("data-shares").split(",")]


def assert_is_the_engines(page, run, side=0):
    """The score that a panel shows is the pair accuracy of its shares on all fitted rows."""
    rows = fitted_rows(run)
    guesses = blend(rows, dict(zip(run.daters, shares(page, side), strict=True)))
    accuracy = Pairs.of(rows, run.scale.min_gap).accuracy(guesses)
    expect(page.locator(".panel header strong").nth(side)).to_have_text(f"{accuracy:.2%}")


def press(page, words, side=0):
    page.locator(".panel").nth(side).get_by_role("button", name=words).click()


def choose(page, metric):
    page.get_by_role("group", name="Metric").get_by_role("button", name=metric, exact=True).click()
    expect(page.locator(".panel header").first).to_contain_text(metric)


def slider(page, name, side="A"):
    return page.get_by_role("slider", name=f"{name}, share of blend {side}")


def go_to(page, title):
    page.get_by_text("Tune", exact=True).click()
    page.get_by_test_id("stTopNavDropdownLink").filter(has_text=title).click()


def judged(page):
    expect(page.locator(".workbench:not(.moving, .waiting) .verdict strong")).to_be_visible()
    settle(page)


def test_the_sliders_do_not_jump_when_a_part_of_streamlit_loads_late(page, url):
    held = []
    page.route("**/static/js/Html.*", lambda route: held.append(route))
    page.goto(f"{url}/blend", wait_until="domcontentloaded")
    judged(page)
    before = slider(page, "TF-IDF").bounding_box()
    for route in held:
        route.continue_()
    page.wait_for_load_state("networkidle")
    assert slider(page, "TF-IDF").bounding_box() == before


def downloaded(page, key):
    with page.expect_download() as download:
        page.locator(f".st-key-{key} button").click()
    return download.value.path().read_bytes()


def upload(page, table, path):
    table.to_csv(path, index=False)
    page.get_by_role("button", name="Your own predictions").click()
    page.locator(".st-key-predictions input").set_input_files(path)
    page.get_by_role("button", name="Open it").click()
    expect(page.get_by_role("dialog")).to_contain_text("z-scores would be: 'knn'")
    page.get_by_role("button", name="Rescale and open").click()
    expect(page.get_by_text("to you alone")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(slider(page, "ridge")).to_be_visible()
    judged(page)


def test_figures_follow_a_drag_and_the_verdict_its_release(visitor, url, shipped):
    page, labels = visitor(1280, 720), [shipped.label(name) for name in shipped.daters]
    page.goto(f"{url}/blend")
    judged(page)
    verdict, start = page.locator(".verdict"), shares(page)
    for part in (verdict, *page.get_by_role("slider").all()):
        expect(part).to_be_in_viewport(ratio=1)
    assert_is_the_engines(page, shipped)

    said, box = verdict.inner_text(), slider(page, "TF-IDF").bounding_box()
    cloud = page.locator(".panel .dots").first
    picture = cloud.get_attribute("d")
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    expect(slider(page, "TF-IDF")).to_have_attribute("aria-valuetext", "50%")
    assert (shares(page)[0], sum(shares(page))) == (50, 100)
    assert_is_the_engines(page, shipped)
    assert cloud.get_attribute("d") != picture
    assert (verdict.inner_text(), "a_tfidf" in page.url) == (said, False)
    page.mouse.up()
    expect(page).to_have_url(re.compile("a_tfidf=50"))
    expect(verdict).not_to_have_text(said)
    judged(page)

    page.go_back()
    expect(slider(page, "TF-IDF")).to_have_value(str(round(start[0])))
    slider(page, "TF-IDF", "B").press("End")
    expect(page).to_have_url(re.compile("b_tfidf=100&b_encoder=0&b_curves=0"))
    cell = page.locator(".triangle .cell").nth(100)
    picked = [float(share) for share in cell.get_attribute("data-shares").split(",")]
    cell.click()
    expect(page).to_have_url(re.compile(f"a_encoder={picked[1]:g}&"))
    page.reload()
    judged(page)
    assert [shares(page), shares(page, 1)[0]] == [picked, 100]

    page.locator(".st-key-switch").get_by_text("Speeches").click()
    expect(slider(page, "Encoder")).to_have_count(0)
    judged(page)
    assert (shares(page, 1), "b_tfidf" in page.url) == ([0, 100], False)
    page.go_back()  # which brings back that run with its own weights
    expect(slider(page, labels[1])).to_have_value(f"{picked[1]:g}")
    judged(page)
    go_to(page, "Results")
    expect(page.locator(".panel")).to_have_count(0)
    go_to(page, "Mix the models")
    expect(slider(page, labels[1])).to_have_value(f"{picked[1]:g}")

    judged(page)
    press(page, "Use this blend", 1)
    expect(page).to_have_url(re.compile("use=tfidf"))
    expect(page.locator(".st-key-visitors")).to_contain_text("your blend: 100% TF-IDF")
    page.get_by_role("button", name="Undo").click()
    expect(page).not_to_have_url(re.compile("use="))
    judged(page)
    press(page, "Play against it", 1)
    expect(page.get_by_text("100% TF-IDF").first).to_be_visible()
    expect(page).to_have_url(re.compile("quiz"))


def test_from_upload_to_submission_as_in_three_commands(page, visitor, url, whichnewer, tmp_path):
    table = out_of_fold().rename(columns={"price": "target"}).round(0)  # with many ties
    table = table.assign(knn=(table["net"] + table["forest"]) // 20, group=np.arange(400) // 8)
    out_of_fold(20, seed=1).eval("knn = (net + forest) // 20").to_csv(
        tmp_path / "new.csv", index=False
    )
    page.goto(f"{url}/blend")
    settle(page)
    upload(page, table, tmp_path / "oof.csv")
    whichnewer("import", "oof.csv", "--target", "target", "--out", "run", "--rescale")
    whichnewer("tune", "--run", "run", "--metric", "rmse", "-o", "blend.json")
    whichnewer("blend", "new.csv", "--blend", "blend.json", "-o", "out.csv")
    whichnewer("blend", "new.csv", "--blend", "blend.json", "-o", "s.csv", "--submission", "Id,Y")
    run, saved = engine.load_run(tmp_path / "run"), (tmp_path / "blend.json").read_bytes()
    for side in (0, 1):
        assert_is_the_engines(page, run, side)

    choose(page, "RMSE")
    judged(page)
    assert parse_blend(downloaded(page, "save-blend"), "A") == parse_blend(saved, "saved")
    page.locator(".st-key-to-blend input").set_input_files(tmp_path / "new.csv")
    assert downloaded(page, "save-blended") == (tmp_path / "out.csv").read_bytes()
    page.get_by_placeholder("Id,SalePrice").fill("Id")
    page.keyboard.press("Enter")
    expect(page.get_by_text("each once")).to_be_visible()
    page.get_by_placeholder("Id,SalePrice").fill("Id,Y")  # and no Enter
    assert downloaded(page, "save-blended") == (tmp_path / "s.csv").read_bytes()

    before = shares(page)
    page.get_by_role("button", name="Lock forest in blend A").click()
    slider(page, "ridge").press("End")
    expect(slider(page, "net")).to_have_attribute("aria-valuetext", "0%")
    assert shares(page) == pytest.approx([100 - before[1], before[1], 0, 0])
    slider(page, "ridge").press("Home")
    expect(page).to_have_url(re.compile("a_ridge=0&"))
    page.get_by_role("button", name="Lock net in blend A").click()
    held = shares(page)
    press(page, "Best on all rows")
    expect(slider(page, "ridge")).not_to_have_attribute("aria-valuetext", "0%")
    assert (shares(page)[1:3], sum(shares(page))) == (held[1:3], pytest.approx(100))
    judged(page)
    page.locator(".st-key-to-load input").set_input_files(tmp_path / "blend.json")
    expect(slider(page, "net")).to_be_enabled()
    assert shares(page) == before

    slider(page, "net", "B").press("End")
    expect(page).to_have_url(re.compile("b_net=100"))
    expect(page.locator(".verdict")).to_contain_text("The mix beats net alone")
    judged(page)
    page.wait_for_timeout(300)  # for the move to reach Python
    settle(page)
    (tmp_path / "report.html").write_bytes(downloaded(page, "save-report"))
    colleague = visitor(1280, 720)
    colleague.goto((tmp_path / "report.html").as_uri())
    expect(colleague.locator(".verdict")).to_have_text(page.locator(".verdict").inner_text())
    choose(colleague, "MAE")

    colleague.goto(page.url)  # and so is in the place of the sender after a reload
    expect(colleague.get_by_text("These predictions are not here")).to_be_visible()
    expect(colleague.locator(".verdict")).to_have_count(0)
    upload(colleague, table, tmp_path / "oof.csv")
    expect(colleague.locator(".verdict")).to_have_text(page.locator(".verdict").inner_text())

    upload(
        colleague,
        table.assign(net=table["net"][::-1].to_numpy() / 4 + table["net"] * 0.75),
        tmp_path / "oof.csv",
    )
    expect(colleague).not_to_have_url(re.compile("b_net|metric"))
    judged(colleague)
    assert shares(colleague, 1) == [100, 0, 0, 0]


@pytest.mark.parametrize(("metric", "title"), [("rmsle", "RMSLE"), ("auc", "AUC")])
def test_a_competitions_files_give_the_bytes_of_three_commands(
    page, url, whichnewer, tmp_path, metric, title
):
    competitions.write(tmp_path, metric, 600, 200)
    whichnewer("import", *OOF, "--target", "price", "--out", "run")
    whichnewer("tune", "--run", "run", "--metric", metric, "-o", "blend.json")
    whichnewer(
        "blend", *TEST, "--blend", "blend.json", "-o", "s.csv", "--like", "sample_submission.csv"
    )
    page.goto(f"{url}/blend")
    settle(page)
    page.get_by_role("button", name="Your own predictions").click()
    page.locator(".st-key-predictions input").set_input_files([tmp_path / n for n in OOF[::-1]])
    expect(page.get_by_role("dialog")).to_contain_text("price: 3 files of guesses")
    page.get_by_role("button", name="Open it").click()
    expect(slider(page, "oof_knn")).to_be_visible()
    settle(page)
    choose(page, title)
    judged(page)
    score = json.loads((tmp_path / "blend.json").read_bytes())["scores"]["blend"]["tune"]
    expect(page.locator(".panel header strong").first).to_have_text(f"{score:.4f}")
    files = [tmp_path / name for name in (*TEST, "sample_submission.csv")]
    page.locator(".st-key-to-blend input").set_input_files(files)
    expect(page.locator(".st-key-save-blended button")).to_have_text(re.compile("of 4 files"))
    assert downloaded(page, "save-blended") == (tmp_path / "s.csv").read_bytes()


def test_on_a_phone_the_verdict_is_in_view_and_every_axis_has_two_ticks(visitor, url):
    page = visitor(390, 800, has_touch=True, is_mobile=True)
    page.goto(f"{url}/blend?run=speeches")
    judged(page)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(slider(page, "TF-IDF")).to_be_in_viewport(ratio=1)
    labels = page.get_by_role("img", name="Pairs right by gap").first.locator("text")
    assert sum(text.isdigit() for text in labels.all_text_contents()) >= 2


def test_a_finger_moves_a_slider_and_opens_the_dot_that_it_taps(browser, url, shipped):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(f"{url}/predictions?field=Statistics")
        settle(page)
        papers = shipped.held_out("test").query("field == 'Statistics'")
        limits = shipped.extent(["target"]), shipped.extent(["target", *shipped.daters])
        area = page.locator(".st-key-cloud-0 .nsewdrag")
        for place in (papers["tfidf"].argmax(), papers["tfidf"].argmin()):
            paper = papers.iloc[place]
            area.scroll_into_view_if_needed()
            box = area.bounding_box()
            x = np.interp(paper["target"], limits[0], (0, box["width"]))
            y = np.interp(paper["tfidf"], limits[1], (box["height"], 0))
            page.touchscreen.tap(box["x"] + x, box["y"] + y)
            expect(page.get_by_role("dialog")).to_contain_text(paper["id"])
            page.get_by_role("button", name="Close").tap()
            expect(page.get_by_role("dialog")).to_have_count(0)

        page.goto(f"{url}/blend?a_tfidf=0&a_encoder=100")
        judged(page)
        finger = context.new_cdp_session(page)

        def touch(*path):
            """Each point is a part of the slider's width, and pixels above its middle."""
            slider(page, "TF-IDF").scroll_into_view_if_needed()
            box = slider(page, "TF-IDF").bounding_box()
            for step, (part, up) in enumerate(path):
                points = [{"x": box["x"] + part * box["width"], "y": box["y"] + 20 - up}]
                kind = "touchMove" if step else "touchStart"
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            held = shares(page)[:2]
            finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            return held

        main = page.get_by_test_id("stMain")
        for drift in (0, 0.03):
            assert touch(*((0.8 + drift * n, 20 * n) for n in range(6))) == [0, 100]
            page.wait_for_function("main => main.scrollTop > 0", arg=main.element_handle())
            judged(page)
            assert shares(page)[:2] == [0, 100]
            expect(slider(page, "TF-IDF")).to_have_value("0")
        page.reload()  # which ends the scroll's momentum
        judged(page)
        slider(page, "Encoder", "B").tap()
        expect(page).to_have_url(re.compile("a_tfidf=0&a_encoder=100.*b_encoder=50"))
        judged(page)
        touch((0.03, 0), (0.3, 0), (0.5, 0))
        expect(page).to_have_url(re.compile("a_tfidf=50&a_encoder=50"))


def test_a_legend_stays_off_the_data_when_the_window_widens(visitor, url):
    page = visitor(390, 800)
    page.goto(f"{url}/results")
    settle(page)
    chart = page.locator(".js-plotly-plot:visible", has=page.locator(".legend")).first
    chart.wait_for()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.wait_for_function(
        """(chart) => {
          const [legend, data] = [".legend", ".nsewdrag"].map(
            (part) => chart.querySelector(part).getBoundingClientRect());
          return data.width > 600 && legend.bottom <= data.top + 1;
        }""",
        arg=chart.element_handle(),
    )


def test_the_sites_page_gives_the_apps_figures_and_a_link_to_them(visitor, url, speeches, tmp_path):
    part = site_page(speeches)
    (tmp_path / "index.html").write_text(document(part.entry, part.view, part.title), "utf-8")
    for name, content in part.files.items():
        (tmp_path / name).write_bytes(content)
    with serve(
        [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(tmp_path)], {}
    ) as site:
        page = visitor(360, 700, has_touch=True, is_mobile=True)
        page.goto(site.url)
        slider(page, "TF-IDF", "B").tap()
        expect(page).to_have_url(re.compile("b_tfidf=50&b_curves=50"))
        choose(page, "MAE")
        press(page, "Best on tune")
        page.get_by_role("button", name="Copy link").tap()
        page.reload()
        expect(slider(page, "TF-IDF", "B")).to_have_value("50")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    scores = engine.tune(speeches, "mae").scores["blend"]
    expect(page.locator(".panel").first).to_contain_text(f"On test: {scores['test']:.2f}")
    in_app = visitor(1280, 720)
    in_app.goto(f"{url}/blend?run=speeches&{urlsplit(page.url).query}")
    for figure in (".verdict", ".panel header", ".judged"):
        expect(in_app.locator(figure)).to_have_text(page.locator(figure).all_text_contents())


def test_the_dialog_takes_files_that_all_hold_the_truth_and_lets_go_of_a_group(page, url, tmp_path):
    table = out_of_fold().assign(group=np.arange(400) // 8)
    for name in MODELS:
        table[["id", "price", name]].to_csv(tmp_path / f"{name}.csv", index=False)
    table[["id", "price", "group", "forest"]].to_csv(tmp_path / "forest.csv", index=False)
    page.goto(f"{url}/blend?run=speeches")
    settle(page)
    page.get_by_role("button", name="Your own predictions").click()
    page.locator(".st-key-predictions input").set_input_files(sorted(tmp_path.glob("*.csv")))
    groups = page.get_by_role("combobox", name="Groups that stay together")
    expect(page.get_by_role("combobox", name="The truth", exact=True)).to_have_value("price")
    expect(groups).to_have_value("group")
    groups.click()
    page.get_by_role("option", name="None").click()
    settle(page)
    page.get_by_role("button", name="Open it").click()
    expect(page.get_by_role("slider", name="share of blend A")).to_have_count(3)
    expect(page.locator(".panel").first.locator(".name")).to_have_text(sorted(MODELS))


def test_the_triangle_explains_a_higher_accuracy_and_a_missing_pin(page, tmp_path):
    table = yes_or_no(300).assign(dull=lambda rows: rows["net"].round(1) / 2)
    run = engine.import_predictions(table, tmp_path / "run", "price")
    engine.export_workbench(run, tmp_path / "report.html", "accuracy")
    alike = "&".join(f"a_{name}=1" for name in run.daters)
    page.goto(f"{(tmp_path / 'report.html').as_uri()}?{alike}&metric=accuracy")
    caption = page.locator(".triangle figcaption")
    expect(caption).to_contain_text(
        re.compile(r"the tuned blend.*\d+ score above it.*A has no pin")
    )
    expect(page.get_by_role("button", name="Best")).to_have_count(0)
    page.locator(".triangle .cell").nth(100).click(force=True)
    expect(caption).not_to_contain_text("A has no pin")
