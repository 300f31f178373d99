"""The story in a browser: its figures under a finger and a keyboard, alone, and in the app."""

import re
from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.stats import norm

import engine
from benchmarks.driving import settle
from engine.evaluation import phi
from engine.views import modules
from engine.views.figures import gap
from engine.views.markdown import Findings, parse
from engine.views.story.building import build
from engine.views.story.dialect import STORY
from engine.views.story.export import document

from ..dealt import rounds_of
from ..views.story_reading import plates, story_of
from .games import play_to_the_end

STICKING_OUT = """() => [...document.querySelectorAll("svg text, .text, .live")]
  .filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1;
  })
  .map((each) => each.textContent)"""
FITS_AND_IS_LEGIBLE = """() => document.documentElement.scrollHeight <= innerHeight + 1
  && parseFloat(getComputedStyle(document.querySelector("figure")).fontSize) >= 13"""


@pytest.fixture
def read(visitor, tmp_path):
    """Opens a run's story as a file. No script may fail in it."""
    errors = []

    def open_story(run, width=1280, ending="", **device):
        (file := tmp_path / "story.html").write_text(document(story_of(run)), "utf-8")
        page = visitor(width, 850, **device)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(file.as_uri() + ending)
        page.wait_for_selector(".story")
        return page

    yield open_story
    assert errors == []


def figure(page, name):
    return page.locator(f"[data-name={name}] figure")


def numbers(locator):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", locator.inner_text().replace("−", "-"))]


@pytest.mark.parametrize("name", ["shipped", "speeches", "rating_run", "shuffled_run"])
def test_on_a_phone_every_control_works_to_its_ends_and_nothing_sticks_out(read, request, name):
    run = request.getfixturevalue(name)
    page = read(run, 390, has_touch=True, reduced_motion="reduce")
    assert page.locator("figure").count() == len(plates(story_of(run)))
    for pill in page.locator("button.pill").all():
        pill.tap()
    for keys in (["Home"], ["End"], ["End", "Home"], ["Home", "End"]):
        for slider, key in zip(page.get_by_role("slider").all(), cycle(keys)):
            slider.press(key)
        assert page.evaluate(STICKING_OUT) == []
        assert re.findall(r"NaN|undefined|Infinity|\{\w+\}", page.inner_html(".story")) == []
    for each in page.locator("figure, [role=img], input").all():
        assert len(each.get_attribute("aria-label")) > 2
    assert page.get_by_role("link", name="A pseudo-label").count() == (name != "shuffled_run")


def test_a_pair_is_answered_by_keyboard(read, speeches):
    page = read(speeches)
    first, second = plates(story_of(speeches))["pair"].drawing.rounds[0]
    cards = figure(page, "pair").locator(".card")
    assert first.text.when not in figure(page, "pair").locator(".head").first.inner_text()
    cards.first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    verdict = "You are right: B" if second.text.truth > first.text.truth else "Not this time: A"
    expect(figure(page, "pair").get_by_role("status")).to_contain_text(verdict)
    expect(cards.first).to_contain_text(first.text.when)


def test_the_steps_add_up_as_shown_and_a_struck_word_moves_the_guess(read, speeches):
    page = read(speeches, reduced_motion="reduce")
    waterfall, shown = figure(page, "waterfall"), plates(story_of(speeches))["waterfall"].drawing
    words, marks = np.array(shown.sums[0].text.words), np.array(shown.sums[0].marks)
    for kept in (marks >= -1, marks != 0):
        rows = waterfall.get_by_role("img").get_attribute("aria-label").split("; ")
        *parts, guess = (int(row.split()[-1].replace("−", "-")) for row in rows)
        assert sum(parts) == guess == int(*speeches.dater("tfidf").predict([" ".join(words[kept])]))
        at_once = waterfall.locator(".word").first.evaluate(
            "word => (word.click(), word.closest('figure').querySelector('svg').innerHTML)"
        )
        page.wait_for_timeout(100)
        assert waterfall.locator("svg").inner_html() == at_once  # as less motion was asked for


def test_the_sliders_compute_what_the_engine_does(read, speeches):
    page, drawn = read(speeches), plates(story_of(speeches))
    bells, bands = figure(page, "bells"), drawn["bells"].drawing.bands
    bells.get_by_role("slider", name="Δ").fill("25")
    bells.get_by_role("slider", name="σ").fill("40")
    gaps, right, pairs = np.array([(b.gap, b.accuracy, b.pairs) for b in bands]).T
    expected = [40, 25, round(100 * phi.curve(25, 40)), 100 * phi.misfit(gaps, right, pairs, 40)]
    assert numbers(bells.get_by_role("status")) == pytest.approx(expected, abs=0.051)

    cancel = figure(page, "cancel")
    cancel.get_by_role("slider").first.fill("0.5")
    cancel.get_by_role("slider").last.fill("1.2")
    a, other = np.array(drawn["cancel"].drawing.errors).T
    b, shares = 1.2 * (0.5 * a + 0.75**0.5 * other), np.linspace(0, 1, 101)
    errors = np.sqrt(((a + shares[:, None] * (b - a)) ** 2).mean(1))
    best = [100 - errors.argmin(), errors.argmin(), round(100 - 100 * errors.min())]
    assert numbers(cancel.get_by_role("status")) == best

    teacher = figure(page, "teacher")
    for key, kept in (("Home", 0), ("End", 5)):
        teacher.get_by_role("slider").press(key)
        assert numbers(teacher.get_by_role("status")) == [kept, 5]
    teacher.get_by_role("button").click()
    off = np.mean([abs(each.guess - each.text.truth) for each in drawn["teacher"].drawing.found])
    assert numbers(teacher.get_by_role("status")) == [5, 5, round(off)]


def test_each_figure_can_be_embedded_alone(read, speeches, tmp_path):
    page = read(speeches, ending="?figure=nothing")
    expect(page.locator(".story")).to_contain_text(", ".join(plates(story_of(speeches))))
    frames = []
    for name, shown in plates(story_of(speeches)).items():
        page.goto(f"{(tmp_path / 'story.html').as_uri()}?figure={name}")
        expect(page.locator("figure")).to_have_attribute("data-kind", shown.drawing.kind)
        page.get_by_text("Embed").click()
        frames.append(page.inner_text("code"))
    (tmp_path / "lesson.html").write_text("".join(frames), "utf-8")
    page.goto((tmp_path / "lesson.html").as_uri())
    assert len(page.frames) == 1 + len(frames)
    for width in (1280, 600, 340):  # the code was taken in a wide window
        page.set_viewport_size({"width": width, "height": 850})
        for frame in page.frames[1:]:
            frame.frame_element().scroll_into_view_if_needed()
            expect(frame.locator("figure")).to_have_count(1)
            frame.wait_for_function(FITS_AND_IS_LEGIBLE)


def test_a_chapter_may_have_any_letters_in_its_name(visitor, speeches, tmp_path):
    text = "[Go](#übung)\n\n" + "Filler.\n\n" * 60 + "---\n{{ chapter name=übung }}\n\n## Übung"
    story = build(parse(text, tmp_path / "s.md", STORY), Findings(speeches), {}).story
    (file := tmp_path / "story.html").write_text(document(story), "utf-8")
    page = visitor(800, 600)
    page.goto(file.as_uri())
    page.get_by_role("link", name="Go").click()
    expect(page.locator("h2")).to_be_in_viewport()
    page.goto(f"{file.as_uri()}?chapter=übung")
    expect(page.locator("h2")).to_be_in_viewport()


def test_an_anchor_leads_to_its_chapter(read, speeches):
    page = read(speeches, ending="#blend")
    expect(page.locator("#blend h2")).to_be_in_viewport()


def test_in_the_app_a_page_leads_to_its_chapter_and_back(page, url):
    page.goto(f"{url}/gap?run=speeches")
    settle(page)
    page.get_by_role("link", name="Read it step by step").click()
    expect(page.locator("#order h2")).to_be_in_viewport()
    expect(page.locator("#order")).to_contain_text("test passage")
    box = page.locator("[data-name=text-box]")
    box.get_by_role("textbox").fill("An invented tariff on railways and silver is before Congress.")
    expect(box.locator(".reasons")).to_contain_text("tariff −", timeout=30_000)
    page.locator("[data-name=workbench]").scroll_into_view_if_needed()
    expect(page.locator("[data-name=workbench] .verdict strong")).to_be_visible(timeout=30_000)
    page.get_by_role("link", name="accuracy by gap", exact=True).click()
    expect(page.get_by_role("heading", name="The wider the gap")).to_be_visible()
    expect(page).to_have_url(f"{url}/gap?run=speeches")


def test_a_game_leads_into_the_story_which_shows_the_players_sigma(page, url, speeches):
    rounds = rounds_of(speeches, "1")
    gaps = np.array(
        [abs(first.target - second.target) for first, second in (r.cards for r in rounds)]
    )
    is_right = gaps > gaps.min()
    page.goto(f"{url}/quiz?run=speeches&seed=1")
    play_to_the_end(
        page, ["AB"[int(r.newer == right)] for r, right in zip(rounds, is_right, strict=True)]
    )
    page.locator(".over a[href*=story]").click()
    own = figure(page, "bells").get_by_role("button", name="You: σ")
    sigmas = np.arange(5, 300, 0.05)[:, None]
    chances = norm.cdf(np.where(is_right, gaps, -gaps) / 2**0.5 / sigmas)
    assert numbers(own) == pytest.approx(sigmas[np.log(chances).sum(1).argmax()], abs=0.1)
    own.click()
    assert numbers(figure(page, "bells").get_by_role("status"))[0] == numbers(own)[0]


def test_accuracy_by_gap_keeps_every_dot_of_a_yes_or_no(visitor, tmp_path):
    """All pairs of such a truth have one gap, so the models' dots stand side by side."""
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, 400)
    guesses = {name: truth + rng.normal(0, 1, 400) for name in "abcde"}
    pd.DataFrame({"liked": truth} | guesses).to_csv(tmp_path / "oof.csv", index=False)
    run = engine.import_predictions(tmp_path / "oof.csv", tmp_path / "run", "liked")
    found = Findings(run)
    scores = {name: found.test.score(found.guesses(name)) for name in run.models}
    view = {"figure": gap.of_models(scores, found.voice), "deck": ""}
    (file := tmp_path / "gap.html").write_text(
        modules.document("figures/mounted.js", view, ""), "utf-8"
    )
    page = visitor(360, 600)
    page.goto(file.as_uri())
    expect(page.locator(".point")).to_have_count(len(run.models))
    # All are measured in one step, as the figure may draw itself anew between two.
    boxes = page.evaluate(
        "[...document.querySelectorAll('.point')].map((p) => p.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == len(run.models)
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 360 for box in boxes)
