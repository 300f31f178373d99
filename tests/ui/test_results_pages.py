import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

import engine
from engine import config
from engine.evaluation.scores import Scorer

from ..released.test_stored_runs import STORED
from .conftest import accuracy, figures, metrics, text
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
    app, test = visit("predictions", field=field), shipped.papers("test")
    test = test if field == "All fields" else test[test["categories"].str.startswith("q-bio")]
    guesses, truth = [test[name] for name in shipped.models], test["target"]
    assert metrics(app, "Slope") == [f"{np.polyfit(truth, g, 1)[0]:.2f}" for g in guesses]
    assert metrics(app, "MAE (years)") == [f"{(g - truth).abs().mean():.2f}" for g in guesses]
    assert metrics(app, "Pairs right") == [accuracy(test, g) for g in guesses]
    assert [figure.data[0].type for figure in figures(app)] == ["scattergl"] * len(guesses)


def test_a_paper_without_text_shows_keywords_and_a_link(visit):
    page = text(visit("predictions").button[0].click().run())
    assert '<ul class="keywords"><li>' in page
    assert "https://arxiv.org/abs/" in page


def test_results_has_every_approach_and_the_curve(visit, shipped):
    app, test = visit("results"), shipped.papers("test")
    ladder = figures(app)[0].layout.yaxis.ticktext
    assert (ladder[0], ladder[-1]) == ("Guessing", "<b>Blend</b>")
    assert {"Recipe's TF-IDF", "Frozen MiniLM, MLP", "Year classes, exact gap"} <= set(ladder)
    lead = Scorer(test, 2).difference(test["blend"].to_numpy(), test["curves"].to_numpy())
    assert f"is {100 * lead.value:.2f} points ahead of Word curves" in text(app)
    assert f"Blend leads with {accuracy(test, test['blend'])}" in text(app)
    assert f"from {accuracy(test, test['tfidf_3000'])} on 3,000 texts" in text(app)
    eras = [
        test[test["target"].between(a, b, "left")]
        for a, b in [(0, 2009), (2009, 2018), (2018, 3000)]
    ]
    assert f"to {max(accuracy(era, era['blend']) for era in eras)} (20" in text(app)


def test_how_sure(visit, shipped):
    app, test = visit("confidence"), shipped.papers("test")
    low, high = shipped.spread.interval(test["blend"].to_numpy())
    assert f"hold {test['target'].between(low, high).mean():.1%} of the true dates" in text(app)
    (low,), (high,) = shipped.spread.interval([2008])
    assert f"from {low:.1f} to {high:.1f}" in text(app.slider[0].set_value(2008.0).run())


def test_gap_sliders(visit, shipped):
    app = visit("gap")
    sigma = engine.evaluate(shipped)["models"]["blend"]["sigma"]["value"]
    assert f"Blend, σ = {sigma:.1f}" in [trace.name for trace in figures(app)[0].data]

    def miss():
        return float(text(app).split("misses the points by ")[1].split()[0])

    assert miss() > 5
    app.slider[0].set_value(round(sigma, 1))
    app.slider[1].set_value(10.0).run()
    least = float(text(app).split(", misses by ")[1].split()[0].rstrip("."))
    assert miss() == pytest.approx(least, abs=0.15)
    bands = pd.DataFrame(engine.evaluate(shipped)["models"]["blend"]["by_gap"])
    off = (norm.cdf(bands["gap"] / 2**0.5 / sigma) - bands["accuracy"]).abs()
    assert least == pytest.approx(100 * (off @ bands["pairs"]) / bands["pairs"].sum(), abs=0.051)
    assert f"later guess {norm.cdf(10 / 2**0.5 / round(sigma, 1)):.1%} of the time" in text(app)


@pytest.mark.parametrize("page", [path.stem for path in (config.PROJECT / "pages").glob("*.py")])
@pytest.mark.parametrize("daters", [["tfidf"], ["tfidf", "encoder"], None])
def test_pages_show_a_users_own_run(
    visit, corpus, encoder_settings, tmp_path, monkeypatch, page, daters
):
    if daters:
        engine.train(corpus, tmp_path / "run", daters, settings={"encoder": encoder_settings})
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path / "run" if daters else STORED / "run-1"))
    app = visit(page)
    assert not app.error
    games = {"home": "Tap the newer", "quiz": "Tap the newer", "guess": "Slide", "record": "0 won"}
    if page in games:
        assert games[page] in Player(app).words
    else:
        assert len(seen(app, page).split()) > 30
