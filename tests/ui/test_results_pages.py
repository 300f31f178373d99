import re

import numpy as np
import pytest

import engine
from engine import config
from engine.evaluation.scores import Scorer

from ..released.test_stored_runs import STORED
from .conftest import accuracy, figures, metrics, text
from .live import live_figures
from .playing import Player
from .test_own_runs import seen


def test_the_entry_script_lists_every_page():
    entry = (config.PROJECT / "streamlit_app.py").read_text()
    pages = {path.name for path in (config.PROJECT / "pages").glob("*.py")}
    assert "results.py" in pages
    assert set(re.findall(r'"pages/(\w+\.py)"', entry)) == pages


def test_a_missing_run_is_a_message(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path))
    assert "There is no run" in visit("home").error[0].value


@pytest.mark.parametrize("field", ["All fields", "Biology"])
def test_predictions_shows_each_models_slope_and_error(visit, shipped, field):
    app, test = visit("predictions", field=field), shipped.held_out("test")
    test = test if field == "All fields" else test[test["categories"].str.startswith("q-bio")]
    guesses, truth = [test[name] for name in shipped.models], test["target"]
    assert metrics(app, "Slope") == [f"{np.polyfit(truth, g, 1)[0]:.2f}" for g in guesses]
    assert metrics(app, "MAE (years)") == [f"{(g - truth).abs().mean():.2f}" for g in guesses]
    assert metrics(app, "Pairs right") == [accuracy(test, g) for g in guesses]
    assert len(figures(app)) == len(guesses)
    # WebGL contexts are few, and a page that runs out of them blanks its older charts.
    assert {trace.type for figure in figures(app) for trace in figure.data} == {"scatter"}


def test_a_paper_without_text_shows_keywords_and_a_link(visit):
    page = text(visit("predictions").button[0].click().run())
    assert '<ul class="keywords"><li>' in page
    assert "https://arxiv.org/abs/" in page


def test_results_opens_with_the_shipped_models_and_the_recipe(visit, shipped):
    (first,), test = live_figures(visit("results")), shipped.held_out("test")
    bars = first["drawing"]["bars"]
    recipe = ["recipe_blend", "recipe_encoder", "recipe_tfidf"]
    shown = [accuracy(test, test[name]) for name in (*shipped.models, *recipe)]
    assert sorted(bar["shown"] for bar in bars) == sorted(shown)
    assert [bar["name"].startswith("Recipe") for bar in bars] == [False] * 5 + [True] * 3
    assert "TF-IDF: one weight for each word" in [bar["name"] for bar in bars]


def test_results_has_every_approach_and_the_curve(visit, shipped):
    app, test = visit("results"), shipped.held_out("test")
    ladder = figures(app)[0].layout.yaxis.ticktext
    assert (ladder[0], ladder[-1]) == ("Guessing", "<b>Blend</b>")
    names = {name.replace("<br>", " ") for name in ladder}
    assert {"Recipe: TF-IDF", "Encoder, not fine-tuned", "TF-IDF on words only"} <= names
    assert len(app.expander[0].get("plotly_chart")) == 1
    lead = Scorer(test, 2).difference(test["blend"].to_numpy(), test["curves"].to_numpy())
    assert f"is {100 * lead.value:.2f} points ahead of Word curves" in text(app)
    assert f"Blend leads with {accuracy(test, test['blend'])}" in text(app)
    assert f"from {accuracy(test, test['tfidf_3000'])} on 3,000 texts" in text(app)
    eras = [
        test[test["target"].between(a, b, "left")]
        for a, b in [(0, 2009), (2009, 2018), (2018, 3000)]
    ]
    assert f"to {max(accuracy(era, era['blend']) for era in eras)} (20" in text(app)


@pytest.fixture(scope="module", params=[["tfidf"], ["tfidf", "encoder"], None])
def users_run(request, corpus, encoder_settings, tmp_path_factory):
    """The folder of a run with these daters, or of the oldest stored run."""
    if request.param is None:
        return STORED / "run-1"
    out = tmp_path_factory.mktemp("users") / "run"
    return engine.train(corpus, out, request.param, settings={"encoder": encoder_settings}).folder


@pytest.mark.parametrize("page", [path.stem for path in (config.PROJECT / "pages").glob("*.py")])
def test_pages_show_a_users_own_run(visit, users_run, monkeypatch, page):
    monkeypatch.setenv("WHICHNEWER_RUN", str(users_run))
    app = visit(page)
    assert not app.error
    games = {"home": "Tap the newer", "quiz": "Tap the newer", "guess": "Slide"}
    games |= dict.fromkeys(("lives", "record", "classroom"), "Which is newer?")
    if page in games:
        assert games[page] in Player(app).words
    else:
        assert len(seen(app, page).split()) > 30
