"""Our own talk on runs of every kind: it claims only what their intervals support."""

import re
from html import unescape
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import engine
from engine.evaluation.scores import Scorer
from engine.views.markdown import FIGURES, Findings, parse
from engine.views.talk.dialect import OURS, TALK, read_talk
from engine.views.talk.html_page import document
from engine.views.talk.placeholders import FIGURE_MAKERS
from engine.views.talk.slides import build

from .. import invented
from ..conftest import train_quickly

CLAIMS = (
    "The model orders",
    "A mix beats",
    "σ =",
    "tells which pairs",
    "When it is",
    "noise matters",
)
CLAIMS += ("Frozen embeddings lose", "err differently</h1>", "does worse", "A weak partner")


def ours(run):
    talk = build(read_talk(OURS), Findings(run))
    html = "\n".join(slide.html + slide.notes for slide in talk.slides)
    lessons = [int(number) for number in re.findall(r"<h6>Lesson (\d+)", html)]
    assert lessons == list(range(1, len(lessons) + 1))
    assert not re.search(r"∞|n/a|\b(nan|inf)\b|100(\.0)?% of", unescape(html))
    for figure in (figure for slide in talk.slides for figure in slide.figures):
        assert not re.search(r"[{}∞]|\bnan\b", figure.words["alt"])
        assert not re.search(r"\b(nan|inf)\b", repr(figure.drawing))
    return talk, html


def drawings(talk):
    return [figure.drawing for slide in talk.slides for figure in slide.figures]


def test_nothing_is_claimed_of_noise(shuffled_run):
    _, html = ours(shuffled_run)
    assert [claim for claim in CLAIMS if claim in html] == []
    assert "do not show that the model beats a coin" in html


def test_40_texts_bear_out_no_more_than_their_intervals_do(smallest_run):
    _, html = ours(smallest_run)
    test = Scorer(smallest_run.held_out("test"), smallest_run.scale.min_gap)
    sigma, supported = test.score(test.rows["blend"].to_numpy()).sigma, []
    if test.beats_a_coin(test.rows["blend"]):
        supported = ["The model orders", "noise matters"]
        if sigma.high < 2 * sigma.value:
            supported.insert(1, "σ =")
    assert [claim for claim in CLAIMS if claim in html] == supported
    assert "little can be known" in html


def test_every_claim_is_made_of_the_papers_and_each_dater_has_a_picture(shipped):
    talk, html = ours(shipped)
    assert [claim for claim in CLAIMS if claim not in html] == []
    assert "so few groups" not in html
    pictures = [slide for slide in talk.slides if "<h6>How it works" in slide.html]
    assert [len(slide.figures) for slide in pictures] == [1] * len(shipped.daters)
    assert not any(name in slide.html for slide in pictures for name in ("{{", "None"))


def test_the_slider_opens_on_a_mix_above_both_of_its_ends(shipped):
    talk, _ = ours(shipped)
    (slider,) = (each for each in drawings(talk) if each.kind == "slider")
    heights = slider.accuracies
    assert heights[slider.start] == max(heights) > max(heights[0], heights[-1]) + 0.002
    tune, mix = shipped.held_out("tune"), Findings(shipped).mix
    pairs = Scorer(tune, shipped.scale.min_gap).pairs
    assert [heights[0], heights[-1]] == [pairs.accuracy(tune[n]) for n in (mix.first, mix.second)]


def test_our_talk_is_a_small_file_without_plotly(shipped):
    page = document(ours(shipped)[0])
    assert len(page.encode()) < 700_000
    assert "plotly" not in page.lower()


def test_the_slider_stays_within_a_presenters_own_blend(shipped):
    for members in combinations(shipped.daters, 2):
        mix = Findings(shipped.with_blend(dict(zip(members, (61, 39), strict=True)))).mix
        assert (mix.first, mix.second) == members


@pytest.mark.parametrize("name", ["speeches", "rating_run"])
def test_the_ranges_of_the_limits_slide_are_those_of_the_labels(request, name):
    found = Findings(run := request.getfixturevalue(name))
    low, high = map(run.scale.roughly, run.held_out("test")["target"].agg(["min", "max"]))
    assert FIGURES["test_range"](found) == f"{low} to {high}"
    if name == "speeches":
        years = re.findall(r"\d{4}", " ".join(found.within_eras))
        assert [years[0], years[-1]] == [low, high]


def test_a_peak_within_the_noise_is_no_win():
    """Daters that differ only by a jitter: the best mix on tune lies inside, by luck."""
    run, rng, lucky = engine.load_run("arxiv"), np.random.default_rng(0), 0
    guesses = run.predictions[run.daters[0]]
    for _ in range(4):
        for name in run.daters:
            run.predictions[name] = guesses + rng.normal(0, 0.02, len(guesses))
        found = Findings(run)
        lucky += found.mix.gain > 0
        assert not found.mix_wins
    assert lucky


def test_the_slider_mixes_the_blends_own_members_and_wins(shipped):
    found = Findings(shipped)
    assert (found.mix.first, found.mix.second) == ("curves", "lookalikes")
    assert found.mix_wins


def test_a_rating_is_spoken_of_in_its_own_words(rating_run):
    talk, html = ours(rating_run)
    assert "The model orders" in html
    assert not re.search(r"\b(years?|papers?|newer|dates?)\b", html + str(talk.words), re.I)
    assert talk.title == talk.plan(rating_run).words["title"] == rating_run.scale.question


def test_with_few_groups_it_says_how_little_can_be_known(tmp_path):
    table = invented.papers(300).drop(columns="split").sort_values("date")
    table["author"] = np.arange(len(table)) // 10
    _, html = ours(run := train_quickly(tmp_path, table, group="author"))
    assert f"there are only {run.held_out('test')['group'].nunique()}." in html


def test_a_table_of_guesses_gives_a_talk_without_texts_or_weights(whichnewer):
    rng = np.random.default_rng(0)
    truth = rng.normal(size=900)
    guesses = {name: truth + rng.normal(size=900) for name in ("tfidf", "other")}
    pd.DataFrame({"y": truth} | guesses).to_csv("oof.csv", index=False)
    assert whichnewer("import", "oof.csv", "--target", "y", "--out", "run")[0] == 0
    talk, html = ours(engine.load_run("run"))
    assert {slide.part for slide in talk.slides} == {""}
    assert "How it works" not in html
    assert "A mix beats both of its ends" in html
    assert_every_placeholder_is_filled_or_gives_way(engine.load_run("run"))


def assert_every_placeholder_is_filled_or_gives_way(run):
    names = [*FIGURES, *FIGURE_MAKERS, "slider", "vote", "score", "hall"]
    text = "\n---\n".join(f"# x\n{{{{ {name} }}}}" for name in names)
    script = parse(text, Path("all.md"), TALK)
    talk = build(script, Findings(run))
    assert len(talk.slides) - 2 * len(talk.questions) + len(talk.left_out) == len(names)
    assert not re.search(r"∞|n/a|\bnan\b", "".join(slide.html for slide in talk.slides))


@pytest.mark.parametrize("name", ["shuffled_run", "smallest_run", "speeches"])
def test_a_presenters_own_placeholders_never_break(request, name):
    assert_every_placeholder_is_filled_or_gives_way(request.getfixturevalue(name))


@pytest.mark.parametrize("name", ["run-1", "run-3", "run-4-imported"])
def test_stored_runs_give_a_talk(name):
    run = engine.load_run(Path(__file__).parents[1] / "stored" / name)
    assert "<h6>Results" in ours(run)[1]
    assert_every_placeholder_is_filled_or_gives_way(run)
