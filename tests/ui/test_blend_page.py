import json
import shutil

import numpy as np
import pandas as pd

import engine

from .conftest import accuracy, figures, metrics, text


def mixed(papers, tfidf):
    return tfidf * papers["tfidf"] + (1 - tfidf) * papers["encoder"]


def test_weights_from_the_url_give_tune_and_test_figures(visit, shipped):
    app = visit("blend", a_tfidf="60", a_encoder="20", b_tfidf="0", b_encoder="7")
    for split in ("tune", "test"):
        papers = shipped.papers(split)
        expected = [accuracy(papers, mixed(papers, share)) for share in (0.75, 0)]
        assert metrics(app, f"Accuracy, {split}") == expected
    assert [trace.x[0] for trace in figures(app)[0].data[2:]] == [0.75, 0]


def test_a_link_names_every_weight(visit, shipped):
    app = visit("blend", a_tfidf="x", b_encoder="500")
    assert app.slider(key="a_tfidf").value == round(100 * shipped.weights["tfidf"])
    app.slider(key="b_encoder").set_value(40).run().slider(key="b_encoder").set_value(41).run()
    friend = visit("blend", **app.query_params)
    assert [friend.slider(key=f"b_{name}").value for name in shipped.daters] == [100, 41, 0]
    assert {f"b_{name}" for name in shipped.daters} <= app.query_params.keys()


def test_the_verdict(visit, shipped):
    app = visit("blend")
    assert "real: A is better" in app.success[0].value
    for name in shipped.daters:
        app.slider(key=f"b_{name}").set_value(app.slider(key=f"a_{name}").value)
    assert "within noise" in app.run().info[0].value


def test_the_best_weights_are_best_on_tune(visit, shipped):
    app, tune = visit("blend").button(key="best-B").click().run(), shipped.papers("tune")
    found = {name: app.slider(key=f"b_{name}").value / 100 for name in shipped.daters}
    assert found == shipped.weights
    best = metrics(app, "Accuracy, tune")[1]
    assert best == accuracy(tune, tune["blend"])
    assert all(accuracy(tune, mixed(tune, share)) <= best for share in np.linspace(0, 1, 5))
    assert "Best on tune" in text(app)


def test_all_zero_weights_get_a_message(visit):
    app = visit("blend", b_tfidf="0")
    assert "All weights are zero" in app.warning[0].value
    assert len(metrics(app, "Accuracy, tune")) == 1
    assert app.button(key="play-B").disabled


def test_the_quiz_is_played_against_the_tuned_blend(visit):
    app = visit("blend", a_tfidf="30", a_encoder="90")
    app.button(key="play-A").click().run()
    assert "Against your blend: TF-IDF 25%, Encoder 75%" in text(app)


def test_a_baseline_can_be_blended_but_not_played(visit, shipped):
    app, tune = visit("blend"), shipped.papers("tune")
    assert "Text length" not in app.multiselect[0].options
    app.multiselect[0].select("words").run().slider(key="b_words").set_value(100).run()
    assert metrics(app, "Accuracy, tune")[1] == accuracy(tune, tune["tfidf"] + tune["words"])
    assert app.button(key="play-B").disabled
    assert not app.button(key="play-A").disabled


def test_the_errors_correlation(visit, shipped):
    errors = shipped.papers("tune").pipe(lambda t: t[shipped.daters].sub(t["target"], axis=0))
    truth = shipped.papers("tune")["target"]
    own = errors.apply(lambda each: each - np.polyval(np.polyfit(truth, each, 1), truth))
    raw, given_year = (f"{table.corr().iloc[0, 1]:.2f}" for table in (errors, own))
    assert f"correlate at {raw}, and at {given_year} without" in text(visit("blend"))


def test_a_third_dater_needs_no_change(visit, tiny_run, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny_run.folder, tmp_path / "run")
    for name in ("predictions.parquet", "deck.parquet"):
        table = pd.read_parquet(folder / name)
        table.assign(curves=table["target"] + np.sin(table.index)).to_parquet(folder / name)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["daters"]["curves"] = manifest["daters"]["tfidf"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.setenv("WHICHNEWER_RUN", str(folder))
    app = visit("blend").button(key="best-A").click().run()
    assert len(app.slider) == 6
    tune = engine.load_run(folder).papers("tune")
    weights = {name: app.slider(key=f"a_{name}").value for name in ("tfidf", "encoder", "curves")}
    assert sum(weights.values()) == 100
    assert accuracy(tune, tune[list(weights)] @ pd.Series(weights)) == "100.0%"
    assert weights["curves"] >= 70
    assert metrics(app, "Accuracy, tune")[0] == "100.0%"


def test_a_quick_move_outranks_the_older_link_that_comes_with_it(visit):
    app = visit("blend").slider(key="a_tfidf").set_value(100).run()
    older = dict(app.query_params)
    app.slider(key="a_encoder").set_value(0).run()
    app.query_params.update(older)
    app.slider(key="a_curves").set_value(0).run()
    assert [app.slider(key=f"a_{d}").value for d in ("tfidf", "encoder", "curves")] == [100, 0, 0]
