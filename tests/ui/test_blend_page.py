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
from .live import mounted, names_by_gap, slide_words
from .playing import Player

STORED = config.PROJECT / "tests" / "stored"
CLAIMS = (
    "is real|is better|survives|beyond noise|does worse|still rank|the easier the pair|is right"
)


def sent(app, name):
    """What the page sends to its components of that name."""
    found = [each.proto for each in app.get("bidi_component")]
    return [json.loads(each.json) for each in found if each.component_name == f"workbench_{name}"]


def shares(app):
    return [panel["own"]["shares"] for panel in sent(app, "panel")]


def on_test(app):
    return re.findall(r"(?:On test|Cross-validated|On all rows): \*\*(.*?)\*\*", text(app))


def accuracy(papers, predicted):
    truth, predicted = papers["target"].to_numpy(), predicted.to_numpy()
    return (predicted[:, None] > predicted)[truth[:, None] - truth > 2 - 1e-7].mean()


def show_table(table, folder, monkeypatch, **options):
    table.to_csv(folder / "oof.csv", index=False)
    monkeypatch.setenv("WHICHNEWER_RUN", str(folder / "run"))
    return engine.import_predictions(folder / "oof.csv", folder / "run", "price", **options)


@pytest.fixture
def houses(tmp_path, monkeypatch):
    table = with_texts(out_of_fold()).assign(split=["tune", "test"] * 200)
    return show_table(table, tmp_path, monkeypatch)


def test_it_opens_on_the_runs_blend_against_its_best_member(visit, shipped):
    app, tune, test = visit("blend"), shipped.held_out("tune"), shipped.held_out("test")
    single = max(shipped.daters, key=lambda name: accuracy(tune, tune[name]))
    assert shares(app) == [
        pytest.approx([100 * shipped.weights[name] for name in shipped.daters], abs=0.01),
        [100 * (name == single) for name in shipped.daters],
    ]
    gains = [accuracy(t, t["blend"]) - accuracy(t, t[single]) for t in (tune, test)]
    verdict = app.success[0].value
    assert "real: A is better" in verdict
    assert (
        "by {:.2f} points on tune, and by {:.2f} on test".format(*100 * np.array(gains)) in verdict
    )
    kept = "all" if gains[1] > 0.995 * gains[0] else f"{gains[1] / gains[0]:.0%}"
    assert f"{kept} of the gain survives" in verdict
    assert not [name for name in app.query_params if name.startswith(("a_", "b_"))]

    errors = tune[["encoder", "curves"]].sub(tune["target"], axis=0)  # the blend's two members
    truth = tune["target"]
    own = errors.apply(lambda each: each - np.polyval(np.polyfit(truth, each, 1), truth))
    raw, given_year = (f"{table.corr().iloc[0, 1]:.2f}" for table in (errors, own))
    assert f"correlate at {raw}, and at {given_year} without" in text(app)


def test_a_links_weights_are_in_any_proportion_and_0_if_left_out(visit, shipped):
    app, test = (
        visit("blend", a_tfidf="600", a_encoder="2e2", b_encoder=".5"),
        shipped.held_out("test"),
    )
    assert shares(app) == [[75, 25, 0], [0, 100, 0]]
    mixes = [share * test["tfidf"] + (1 - share) * test["encoder"] for share in (0.75, 0)]
    assert on_test(app) == [f"{accuracy(test, each):.2%}" for each in mixes]
    app.button(key="play-A").click().run()
    assert "Against your blend: 75% TF-IDF + 25% Encoder" in Player(app).words


def test_a_baseline_can_be_blended_but_not_played(visit, shipped):
    app = visit("blend", b_words="100", b_tfidf="100", **{"with": shipped.label("words")})
    test = shipped.held_out("test")
    assert "Text length" not in app.multiselect[0].options
    assert on_test(app)[1] == f"{accuracy(test, test['tfidf'] + test['words']):.2%}"
    assert [app.button(key=f"{verb}-B").disabled for verb in ("play", "use")] == [True, True]
    assert not app.button(key="play-A").disabled


def test_a_faulty_link_starts_afresh(visit, houses):
    start = shares(visit("blend"))
    app = visit("blend", a_ridge="x", b_net="500", b_forest="-1")
    assert shares(app) == [start[0], [0, 0, 100]]
    assert "a_ridge=x is no weight of 0 or more, so blend A starts afresh" in text(app)
    assert "b_forest=-1 is no weight of 0 or more, so it counts as 0" in text(app)
    app = visit("blend", b_ridge="0")
    assert "All weights are zero" in app.warning[0].value
    assert shares(app) == start


@pytest.mark.parametrize("metric", ["pairs", "rmse", "mae"])
def test_the_best_weights_are_those_of_tune_and_a_link_holds_them(visit, houses, metric):
    app = visit("blend").segmented_control(key="metric").set_value(metric).run()
    app.button(key="best-B").click().run()
    found = engine.tune(houses, metric)
    assert shares(app)[1] == pytest.approx([100 * found.weights[name] for name in MODELS])
    score = found.scores["blend"]["test"]
    assert on_test(app)[1] == (f"{score:.2%}" if metric == "pairs" else f"{score:.3f}")
    assert shares(visit("blend", **app.query_params)) == shares(app)
    assert sent(app, "triangle")[0]["best"] == shares(app)[1]


def test_the_verdict(visit, houses):
    assert "same blend" in visit("blend", a_ridge="100", a_forest="0", a_net="0").info[0].value
    alike = {"a_ridge": "57", "b_ridge": "58", "a_net": "15", "b_net": "14"}
    app = visit("blend", a_forest="28", b_forest="28", **alike)
    assert "within noise" in app.info[0].value
    assert "B is better" in visit("blend", a_net="1").success[0].value


def test_a_lead_that_turns_on_test_is_told_without_a_minus(visit, tmp_path, monkeypatch):
    table = out_of_fold().assign(split=["tune", "test"] * 200)
    table["forest"] = table["ridge"] + (table["price"] - table["ridge"]) * ([-0.01, 0.01] * 200)
    show_table(table, tmp_path, monkeypatch)
    said = text(visit("blend", a_ridge="1", b_forest="1", metric="rmse"))
    assert re.search(r"A is ahead by 0\.\d+ in RMSE on tune, but behind by 0\.\d+ on test", said)
    assert "points" not in said + text(visit("blend"))


def test_without_a_split_a_starts_on_the_best_weights_for_all_rows(visit, tmp_path, monkeypatch):
    table = out_of_fold().assign(price=lambda t: t["price"] > 50)
    run = show_table(table, tmp_path, monkeypatch)
    app, found = visit("blend"), engine.tune(run)
    assert (app.segmented_control(key="metric").options, found.mix) == (["AUC", "RMSE"], "ranks")
    assert shares(app)[0] == pytest.approx([100 * found.weights[name] for name in MODELS])
    assert f"Cross-validated: **{found.scores['blend']['test']:.4f}**" in text(app)
    assert f"by {found.scores['gain']['test']:.4f} in cross-validation" in text(app)
    assert (app.toggle[0].value, app.button(key="use-A").disabled) == (True, True)


def test_the_triangle_marks_the_mixes_as_good_as_the_best(visit, houses):
    app = visit("blend").segmented_control(key="metric").set_value("rmse").run()
    cells = {tuple(cell["shares"]): cell for cell in sent(app, "triangle")[0]["cells"]}
    tune = houses.held_out("tune")
    rmse = np.sqrt(((tune[MODELS] @ [0.55, 0.3, 0.15] - tune["target"]) ** 2).mean())
    assert cells[55, 30, 15]["words"] == f"55% ridge + 30% forest + 15% net: {rmse:.3f}"
    mixes = [(55, 30, 15), (100, 0, 0), (0, 100, 0), (0, 0, 100)]
    assert [cells[mix]["as_good"] for mix in mixes] == [True, False, False, False]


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
    assert shares(visit("blend").button(key="stacked-A").click().run())[0] == [10, 30, 60]


def test_a_quick_move_outranks_the_older_link_that_comes_with_it(visit, houses):
    app = visit("blend").button(key="stacked-B").click().run()
    older = dict(app.query_params)
    best = shares(app.button(key="best-B").click().run())[1]
    app.query_params.update(older)
    assert shares(app.button(key="stacked-A").click().run())[1] == best


def test_use_this_blend_reaches_other_pages_of_this_visitor_alone(visit, houses):
    app = visit("blend", b_ridge="0", b_net="100")
    before = shares(app)
    assert shares(app.button(key="use-B").click().run()) == before
    app.switch_page("pages/predictions.py").run()
    assert "your blend**: 100% net" in text(app)

    def slopes(app):
        return [metric.value for metric in app.metric if metric.label.startswith("MAE")]

    assert slopes(app)[2] == slopes(app)[3]
    assert len(set(slopes(visit("predictions")))) == 4
    assert len(set(slopes(app.button(key="drop-blend").click().run()))) == 4


def test_use_this_blend_reaches_the_quiz_a_new_text_and_the_talk(visit, speeches):
    app = visit("blend", run="speeches", b_tfidf="100", b_curves="0")
    app.button(key="use-B").click().run()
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
    for page in ("results", "blend"):
        assert "not your upload" in visit(page, upload="1").warning[0].value
    app = visit("blend", a_oof_lgbm="71", a_net="29", b_oof_lgbm="100", upload="1")
    assert (len(app.warning), "this run lacks:** oof_lgbm. " in text(app)) == (1, True)


def test_the_apps_blend_file_is_where_a_starts(visit, houses, tmp_path, monkeypatch):
    engine.Blend({"forest": 1, "net": 3}).save(tmp_path / "blend.json")
    monkeypatch.setenv("WHICHNEWER_BLEND", str(tmp_path / "blend.json"))
    assert shares(visit("blend"))[0] == [0, 25, 75]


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


def test_many_rows_and_models_are_sampled_and_it_says_so(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.views.workbench.bench.LIVE_ROWS", 100)
    table = out_of_fold()
    more = {f"m{n}": out_of_fold(seed=n).eval("net - price") + table["price"] for n in range(1, 7)}
    run = show_table(table.assign(**more), tmp_path, monkeypatch)
    app = visit("blend").segmented_control(key="metric").set_value("mae").run()
    assert "a sample of 100" in text(app)
    assert sent(app, "panel")[0]["exact"] == pytest.approx(
        engine.tune(run, "mae").scores["blend"]["tune"]
    )
    assert len(figures(visit("predictions"))) == 6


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
    assert "too few groups for an interval" in visit("blend").info[0].value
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
