import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest

import engine
from engine import config

from ..predictions import MODELS, out_of_fold, with_texts
from .conftest import figures, text
from .date_box import box_of
from .live import live_figures, mounted, names_by_gap, slide_words
from .playing import Player

STORED = config.PROJECT / "tests" / "stored"
LOST = "These predictions are not here"
CLAIMS = (
    "is real|is better|survives|beyond noise|does worse|still rank|the easier the pair|is right"
)


def sent(app, name):
    """What the page sends to its components of that name."""
    found = [each.proto for each in app.get("bidi_component")]
    return [json.loads(each.json) for each in found if each.component_name == f"workbench_{name}"]


def view(app):
    (found,) = sent(app, "app")
    return found


def starts(app):
    return view(app)["bench"]["trials"][0]["starts"]


def show_table(table, folder, monkeypatch, **options):
    table.to_csv(folder / "oof.csv", index=False)
    monkeypatch.setenv("WHICHNEWER_RUN", str(folder / "run"))
    return engine.import_predictions(folder / "oof.csv", folder / "run", "price", **options)


@pytest.fixture
def houses(tmp_path, monkeypatch):
    table = with_texts(out_of_fold()).assign(split=["tune", "test"] * 200)
    return show_table(table, tmp_path, monkeypatch)


def test_it_starts_on_the_runs_blend_and_says_how_alike_the_errors_are(visit, shipped):
    app, tune = visit("blend"), shipped.held_out("tune")
    assert starts(app)[0] == pytest.approx([100 * w for w in shipped.weights.values()], abs=0.01)
    members = sorted(shipped.daters, key=shipped.weights.get)[-2:]
    errors = tune[members].sub(tune["target"], axis=0)
    truth = tune["target"]
    own = errors.apply(lambda each: each - np.polyval(np.polyfit(truth, each, 1), truth))
    raw, given_year = (f"{table.corr().iloc[0, 1]:.2f}" for table in (errors, own))
    assert f"correlate at {raw}, and at {given_year} without" in text(app)


def test_a_baseline_can_join_the_models(visit, shipped):
    app = visit("blend", **{"with": shipped.label("words")})
    assert "Text length" not in app.multiselect[0].options
    assert [model["name"] for model in view(app)["bench"]["models"]] == [*shipped.daters, "words"]
    assert view(app)["own_models"] == len(shipped.daters)


@pytest.mark.parametrize("metric", ["pairs", "rmse", "mae"])
def test_the_best_weights_are_those_of_tune(visit, houses, metric):
    (trial,) = view(visit("blend", metric=metric.upper()))["bench"]["trials"]
    weights = engine.tune(houses, metric).weights
    assert trial["best"] == pytest.approx([100 * weights[name] for name in MODELS])


def test_without_a_split_a_starts_on_the_best_weights_for_all_rows(visit, tmp_path, monkeypatch):
    table = out_of_fold().assign(price=lambda t: t["price"] > 50)
    run = show_table(table, tmp_path, monkeypatch)
    app, found = visit("blend"), engine.tune(run)
    choices = [(each["title"], each["ranks"]) for each in view(app)["bench"]["choices"]]
    assert choices == [("AUC", True), ("Accuracy", True), ("RMSE", False)]
    assert starts(app)[0] == pytest.approx([100 * found.weights[name] for name in MODELS])


def test_a_copy_adds_nothing_to_the_rest(visit, tmp_path, monkeypatch):
    show_table(out_of_fold(1500).assign(net=lambda t: t["ridge"] + 0.01), tmp_path, monkeypatch)
    app = visit("blend")
    assert "In cross-validation, forest adds to the rest" in text(app)
    heatmap = next(chart for chart in figures(app) if chart.data[0].type == "heatmap")
    assert heatmap.data[0].z[1] == pytest.approx([1, 0], abs=0.1)


def test_stacked_is_the_runs_stack(visit, tmp_path, monkeypatch):
    folder = shutil.copytree(STORED / "run-3", tmp_path / "run")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    weights = dict(zip(manifest["daters"], (0.2, 0.6, 1.2), strict=True))
    manifest["stack"] = {"weights": weights, "intercept": 0, "fitted_on": "folds"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.setenv("WHICHNEWER_RUN", str(folder))
    assert view(visit("blend"))["bench"]["trials"][0]["stacked"] == [10, 30, 60]


def test_a_blend_in_use_reaches_other_pages_of_this_visitor_alone(visit, houses):
    app = visit("blend", use="net:100")
    assert starts(app)[0] == [0, 0, 100]
    app.switch_page("pages/predictions.py").run()
    assert "your blend**: 100% net" in text(app)

    def slopes(app):
        return [metric.value for metric in app.metric if metric.label.startswith("MAE")]

    assert slopes(app)[2] == slopes(app)[3]
    assert len(set(slopes(visit("predictions")))) == 4
    assert len(set(slopes(app.button(key="drop-blend").click().run()))) == 4


def test_a_blend_in_use_reaches_the_quiz_a_new_text_and_the_talk(visit, speeches):
    app = visit("blend", run="speeches", use="tfidf:100")
    scores = engine.evaluate(speeches)["models"]
    app.switch_page("pages/talk.py").run()
    assert f"{scores['tfidf']['accuracy']['value']:.1%}" in slide_words(app)
    app.switch_page("pages/date.py").run()
    assert box_of(app)["box"]["model"]["shares"] == {"tfidf": 1}
    app.switch_page("pages/quiz.py").run()
    assert "Against your blend: 100% TF-IDF" in Player(app).words


def test_an_address_brings_back_the_blend_in_use_or_says_what_is_lost(visit, houses):
    app = visit("predictions", use="net:75,forest:25")
    assert re.search(r"your blend\*\*: .*75% net", text(app))
    assert "your blend" not in text(app.button(key="drop-blend").click().run())
    assert {"use": None} in mounted(app)
    assert "does not fit this run" in visit("predictions", use="xgb:1").warning[0].value


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("results", {"upload": "1"}),
        ("blend", {"upload": "1", "a_net": "100"}),
        ("blend", {"a_net": "100", "of": "12345678"}),
        ("blend", {"a_oof_lgbm": "71", "b_oof_xgb": "100"}),
    ],
)
def test_a_link_for_other_predictions_shows_no_results(visit, houses, page, link):
    app = visit(page, **link)
    assert (app.title[0].value, sent(app, "app"), figures(app)) == (LOST, [], [])
    assert app.button(key="own-run").click().run().title[0].value != LOST


def test_the_apps_blend_file_is_where_a_starts(visit, houses, tmp_path, monkeypatch):
    engine.Blend({"forest": 1, "net": 3}).save(tmp_path / "blend.json")
    monkeypatch.setenv("WHICHNEWER_BLEND", str(tmp_path / "blend.json"))
    assert starts(visit("blend"))[0] == [0, 25, 75]


def test_every_page_shows_predictions_alone_or_says_what_it_needs(visit, tmp_path, monkeypatch):
    names = {"ridge": "<b>a</b> $x$ [y](z)", "forest": "tfidf", "net": "net: 1, 5%"}
    show_table(out_of_fold().rename(columns=names), tmp_path, monkeypatch)
    needs = {}
    for page in sorted(path.stem for path in (config.PROJECT / "pages").glob("*.py")):
        app = visit(page)
        assert not app.error
        assert not re.search(r"<b>a|\$x|\[y\]", text(app))
        needs[page] = "".join(re.findall("This page needs (texts|a model's weights)", text(app)))
    assert {needs[page] for page in ("date", "words", "teaching")} == {"a model's weights"}
    assert {needs[page] for page in ("quiz", "guess", "room")} == {"texts"}
    assert not any(needs[page] for page in ("blend", "results", "gap", "predictions", "talk"))


def test_too_many_guesses_for_a_browser_still_have_sliders(visit, houses, monkeypatch):
    def score():
        return float(app.metric[0].value.replace(",", ""))

    monkeypatch.setattr("ui.blend.workbench.MOST_GUESSES", 1000)
    app, best = visit("blend", metric="mae"), engine.tune(houses, "mae").scores["blend"]["tune"]
    assert (sent(app, "app"), len(app.slider)) == ([], 6)
    assert "A is better.** On test" in app.info[0].value

    for slider, weight in zip(app.slider, [0.0, 10.0, 30.0], strict=False):
        slider.set_value(weight)
    app.run()
    rows = houses.held_out("tune")
    errors = rows[houses.daters] @ [0, 0.25, 0.75] - rows["target"]
    assert score() == pytest.approx(errors.abs().mean(), rel=1e-3)
    assert "B is better." in app.info[0].value
    app.button("tuned-A").click().run()
    assert score() == pytest.approx(best, rel=1e-3)


def test_a_classs_charts_show_its_winners(visit, tmp_path, monkeypatch):
    base = engine.load_run(STORED / "run-3")
    rows, noise = base.predictions, np.random.default_rng(0).normal(size=len(base.predictions))
    errors = {"ann": 30, "bob": 40, "cat": 50, "dan": 60, "yves": 0.2, "zoe": 0.1}
    entries = {
        name: rows[["id"]].assign(guess=rows["target"] + e * noise) for name, e in errors.items()
    }
    run = engine.import_predictions(entries, tmp_path / "class", run=base)
    monkeypatch.setenv("WHICHNEWER_RUN", str(run.folder))
    chart = json.dumps(live_figures(visit("results"))[0])
    assert [name for name in errors if f'"{name}' in chart] == ["yves", "zoe"]


def test_one_model_is_not_shown_twice(visit, tmp_path, monkeypatch):
    show_table(out_of_fold()[["price", "net"]], tmp_path, monkeypatch)
    assert "a blend needs two" in text(visit("blend"))
    assert len(figures(visit("predictions"))) == 1
    (name,) = names_by_gap(visit("gap"))
    assert name.startswith("net, σ")


@pytest.mark.parametrize("page", ["blend", "gap", "predictions"])
def test_no_claim_without_support(visit, shuffled_run, smallest_run, monkeypatch, page):
    for run in (smallest_run, shuffled_run):
        monkeypatch.setenv("WHICHNEWER_RUN", str(run.folder))
        app = visit(page)
        words = text(app) + "".join(table.value.to_string() for table in app.table)
        words += " ".join(trace.name or "" for chart in figures(app) for trace in chart.data)
        words += " ".join(names_by_gap(app))
        assert re.findall("∞|n/a|100% of", words) == []
    assert re.findall(CLAIMS, words) == []


def test_four_groups_give_no_interval_and_no_claim(visit, tmp_path, monkeypatch):
    show_table(
        out_of_fold().assign(group=np.arange(400) % 4, split=["tune", "test"] * 200),
        tmp_path,
        monkeypatch,
    )
    board = visit("results").table[0].value.to_string()
    assert "forest" in board
    assert not re.search("∞|behind", board)


def test_a_footer_without_words_still_marks_the_end_of_a_page(visit, tmp_path, monkeypatch):
    def footer(app):
        (block,) = [each for each in app.main if each.type == "flex_container" and is_footer(each)]
        return [child.type for child in block.children.values()]

    def is_footer(block):
        return block.proto.id.endswith("-footer")

    folder = show_table(out_of_fold(), tmp_path, monkeypatch).folder
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["corpus"]["about"], manifest["notes"] = "", []
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert footer(visit("date")) == ["empty"]
    monkeypatch.setenv("WHICHNEWER_BLEND", str(tmp_path / "absent.json"))
    app = visit("date")
    assert (len(app.error), footer(app)) == (1, ["empty"])


def test_the_leaderboard_ranks_on_test(visit, houses):
    app = visit("results").segmented_control(key="metric").set_value("mae").run()
    board, test = app.table[0].value, houses.held_out("test")
    errors = pd.Series({name: (test[name] - test["target"]).abs().mean() for name in houses.models})
    assert board["Model"].tolist() == ["Blend", *MODELS]
    assert [cell.split()[0] for cell in board["MAE"]] == [f"{e:.3f}" for e in errors.sort_values()]
    assert board.iloc[3, 3].endswith("behind")
    assert "models, imported ones included, are in bold" in text(app)
