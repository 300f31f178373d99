"""The story's page, and the four pages that look closer."""

import json
import re

import pytest

import engine

from .conftest import figures, text
from .live import live_figures, names_by_gap
from .test_own_runs import seen, values

CHAPTERS = {"predictions": "order", "gap": "order", "confidence": "limits", "teaching": "teacher"}


@pytest.mark.parametrize(("name", "chapter"), CHAPTERS.items())
def test_a_page_links_to_its_chapter_and_to_the_next_page(visit, name, chapter):
    link, onward = (each.proto for each in visit(name).get("page_link"))
    assert (link.page, link.query_string) == ("story", f"chapter={chapter}")
    assert onward.page == [*CHAPTERS, "results"][[*CHAPTERS].index(name) + 1]


@pytest.mark.parametrize("run", ["arxiv", "speeches"])
@pytest.mark.parametrize("name", [*CHAPTERS, "story", "results"])
def test_no_year_has_an_empty_decimal(visit, name, run):
    assert re.findall(r"\b(?:1[789]|20)\d\d\.0+\b", seen(visit(name, run=run))) == []


def test_the_app_shows_a_teachers_story(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("WHICHNEWER_STORY", str(file := tmp_path / "mine.md"))
    file.write_text("# Ours\n\nOn {{ items }}.\n\n{{ figure.cancel }}\n")
    app = visit("story")
    assert [figure["drawing"]["kind"] for figure in live_figures(app)] == ["cancel"]
    assert "On papers." in seen(app)
    file.write_text("# Ours\n\n{{ acuracy }}\n")
    assert "line 3" in visit("story").error[0].value


def test_how_sure(visit, shipped):
    app, test = visit("confidence"), shipped.held_out("test")
    low, high = shipped.spread.interval(test["blend"].to_numpy())
    assert f"hold {test['target'].between(low, high).mean():.1%} of the true dates" in text(app)
    (low,), (high,) = shipped.spread.interval([2008])
    page = text(app.select_slider[0].set_value(2008.0).run())
    assert f"guesses 2008, its 80% interval is from {int(low)} to {int(high)}," in page


def test_the_bells_start_at_the_chosen_models_sigma(visit, shipped):
    app, models = visit("gap"), engine.evaluate(shipped)["models"]
    sigma = models["blend"]["sigma"]["value"]
    assert f"Blend, σ = {sigma:.1f}" in names_by_gap(app)
    assert live_figures(app)[1]["drawing"]["sigma"] == pytest.approx(sigma)
    (chooser,) = (each for each in app.button_group if each.label == "Model")
    _, bells = live_figures(chooser.set_value("tfidf").run())
    assert bells["drawing"]["sigma"] == pytest.approx(models["tfidf"]["sigma"]["value"])


@pytest.mark.parametrize("name", ["dating", "readability"])
def test_the_shipped_studies_are_drawn(visit, shipped, name):
    study = json.loads((shipped.folder / "studies" / f"{name}.json").read_bytes())
    app, counts = visit("teaching", study=study["title"]), study["funnels"]["tfidf"]
    funnel = figures(app)[0]
    assert values(funnel.data[0].x) == [counts[key] for key in ("bank", "retrieved", "kept")]
    example, *gains = (figure["drawing"] for figure in live_figures(app))
    assert example["kind"] == "teacher"
    factor = 100 if name == "dating" else 1
    assert [bar["value"] for drawing in gains for bar in drawing["bars"]] == pytest.approx(
        [factor * step["gain"][0] for step in study["steps"] if step["gain"]]
    )


def test_teacher_and_student_follows_real_texts(visit, api):
    example = live_figures(visit("teaching"))[0]["drawing"]
    texts = [example["query"], *(each["text"] for each in example["found"])]
    assert [each["words"][0] for each in texts] == ["Invented"] * 6
    assert len(api.requests) == 1


def test_a_step_is_also_judged_against_what_it_builds_on(visit, shipped):
    steps = json.loads((shipped.folder / "studies" / "dating.json").read_bytes())["steps"]
    figure = {(step["model"], step["step"]): step["figure"][0] for step in steps}
    built = [step for step in steps if "before" in step]
    assert [step["before"] for step in built] == ["All pseudo-labels", "Filtered pseudo-labels"] * 2
    for step in built:
        gain = step["figure"][0] - figure[step["model"], step["before"]]
        assert step["own_gain"][0] == pytest.approx(gain, abs=1e-5)
    words = text(visit("teaching"))
    assert "Against keeping every pseudo-label, the filter loses 0.8 points" in words
    assert "Against the round before, round 2 shows no clear gain" in words
