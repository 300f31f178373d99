"""`import`, `challenge`, `tune` and `blend`, and their counterparts in Python."""

import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest

import engine
from engine import config

from ...dealt import rounds_of, who_is_right
from ...predictions import MODELS, out_of_fold, with_texts

STORED = config.PROJECT / "tests" / "stored"


@pytest.fixture
def imported(whichnewer, tmp_path):
    def call(table, *flags):
        table.to_csv(tmp_path / "oof.csv", index=False)
        code, output = whichnewer("import", "oof.csv", "--target", "price", "--out", "run", *flags)
        return (engine.load_run(tmp_path / "run") if code == 0 else code), output.err

    return call


def test_three_commands_make_a_submission(imported, whichnewer, tmp_path):
    table, new = out_of_fold(2000), out_of_fold(30, seed=1).drop(columns="price")
    run, _ = imported(table)
    assert (run.daters, run.has_texts, run.has_weights) == (MODELS, False, False)
    assert run.predictions["split"].value_counts().tolist() == [1000, 1000]
    _, output = whichnewer("tune", "--run", "run", "--metric", "rmse", "-o", "blend.json")
    saved = json.loads((tmp_path / "blend.json").read_bytes())
    weights = pd.Series(saved["weights"])
    assert weights.tolist() == pytest.approx([4 / 7, 2 / 7, 1 / 7], abs=0.04)
    errors = table[MODELS] @ weights - table["price"]
    assert saved["scores"]["blend"]["tune"] == pytest.approx(np.sqrt((errors**2).mean()))
    assert re.search(r"the gain over ridge \(95% .*\) is real", output.out)
    assert f"it is {saved['scores']['gain']['survives']:.0%} of the gain on all rows" in output.out
    assert engine.tune(run, "rmse").weights == saved["weights"]

    new.assign(id=[f"{n:03}" for n in range(30)]).to_csv(tmp_path / "new.csv", index=False)
    assert whichnewer("blend", "new.csv", "--blend", "blend.json", "-o", "out.csv")[0] == 0
    out = pd.read_csv(tmp_path / "out.csv", dtype={"id": str})
    assert (list(out.columns), out["id"][7]) == (["id", *MODELS, "blend"], "007")
    assert out["blend"].tolist() == pytest.approx((new[MODELS] @ weights).tolist(), rel=1e-14)


def test_a_gain_that_grows_on_test_is_told_as_it_is(imported, whichnewer):
    table = out_of_fold(2000).assign(split=["tune", "test"] * 1000)
    on_test = table["split"] == "test"
    table.loc[on_test, MODELS] += table[MODELS].sub(table["price"], axis=0)[on_test]
    gain = engine.tune(imported(table)[0], "rmse").scores["gain"]
    _, output = whichnewer("tune", "--run", "run", "--metric", "rmse", "-o", "blend.json")
    assert gain["test"] > 1.5 * gain["tune"]
    assert f"it is {gain['test'] / gain['tune']:.0%} of the gain on tune" in output.out


@pytest.mark.parametrize(("kind", "flag"), [("number", " --metric rmse"), ("date", "")])
def test_import_suggests_the_metric_that_suits_the_target(whichnewer, tmp_path, kind, flag):
    (out_of_fold()[["price", *MODELS]] + 1900).round().astype(int).to_csv(tmp_path / "oof.csv")
    _, output = whichnewer("import", "oof.csv", "--target", "price", "-o", "run", "--kind", kind)
    assert f"tune --run run{flag} -o blend.json" in output.out


def test_a_submission_has_its_own_header_and_finds_its_models(whichnewer, tmp_path):
    def blend(table, header="Id,SalePrice", weights=None):
        engine.Blend(weights or {"oof_lgbm": 3, "oof_xgb": 1}).save(tmp_path / "blend.json")
        (tmp_path / "new.csv").write_text(table)
        flags = ("--blend", "blend.json", "-o", "out.csv", "--submission", header)
        return whichnewer("blend", "new.csv", *flags)

    table = "xgb_test,id,pred_lgbm,SalePrice\n8,007,4,0\n"
    assert "Took the column 'pred_lgbm' for the model 'oof_lgbm'" in blend(table)[1].err
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split() == ["Id,SalePrice", "007,5.0"]
    assert blend("id,oof_lgbm,pred_lgbm,oof_xgb\n1,4,0,8\n")[1].err == ""
    assert "named 'oof_lgbm'" in blend("id,test_lgbm,pred_lgbm,oof_xgb\n1,4,0,8\n")[0]
    assert "named 'oof_lgbm'" in blend(table, weights={"oof_lgbm": 1, "cv_lgbm": 0})[0]
    assert "named 'Key'" in blend(table, "Key,SalePrice")[0]
    for header in ("Id", "Id,", "Id,id", ""):
        assert "like Id,SalePrice" in blend(table, header)[0]


@pytest.mark.parametrize(("count", "size", "width"), [(4, 1, 80), (4, 1e6, 80), (7, 1e6, 40)])
def test_evaluate_cuts_no_figure(imported, whichnewer, monkeypatch, count, size, width):
    table = out_of_fold()[["price"]]
    more = {f"m{n}": out_of_fold(seed=n).eval("net - price") + table["price"] for n in range(count)}
    imported(table.assign(**more) * size)

    def figures(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        printed = whichnewer("evaluate", "--run", "run")[1].out
        assert "…" not in printed
        assert max(map(len, printed.splitlines())) <= columns
        return sorted(re.findall(r"\([\d.]+-[\d.]+\)", printed))

    assert len(figures(width)) >= 3 * (count + 1)
    assert figures(width) == figures(500)


def test_test_rows_have_no_say_in_the_weights(imported):
    table = out_of_fold().assign(split=["tune", "test"] * 200)
    first, _ = imported(table)
    before = first.weights, first.scale, engine.tune(first, "mae").weights
    table.loc[table["split"] == "test", "price"] = table["net"] * 3 + table.index
    second, _ = imported(table)
    assert (second.weights, second.scale, engine.tune(second, "mae").weights) == before


def test_the_split_keeps_groups_whole_whatever_the_rows_order(imported):
    table = out_of_fold().assign(street=np.arange(400) // 10)
    run, _ = imported(table, "--group", "street")
    assert run.daters == MODELS
    assert run.predictions.groupby("group")[["split", "fold"]].nunique().max().tolist() == [1, 1]
    assert run.predictions["fold"].value_counts().tolist() == [80] * 5
    splits = run.predictions.set_index("id")["split"].to_dict()
    again, _ = imported(table[::-1], "--group", "street")
    assert again.predictions.set_index("id")["split"].to_dict() == splits


def test_given_splits_stand_and_train_rows_are_left_out(imported):
    table = out_of_fold().assign(split=["Validation", "test", "train", "test"] * 100)
    table.loc[table["split"] == "train", "net"] = np.nan
    run, notes = imported(table)
    assert run.predictions["split"].value_counts().to_dict() == {"test": 200, "tune": 100}
    assert "Left out the 100 rows of 'train'" in notes


def test_years_stay_the_numbers_that_they_are(imported):
    table = out_of_fold().pipe(lambda t: t.assign(**{n: t[n] + 1900 for n in ["price", *MODELS]}))
    run, _ = imported(table.round({"price": 0}).astype({"price": int}), "--kind", "date")
    assert run.scale.is_date
    assert run.predictions["target"].tolist() == table["price"].round().tolist()


@pytest.mark.parametrize(
    ("column", "row", "cell", "message"),
    [
        ("id", 3, "", "the id is missing in row 5"),
        ("id", 3, "h0001", "ids are repeated: 'h0001', in row 5"),
        ("net", 3, "", "'net' is blank in row 5"),
        ("net", 3, "NaN", "'net' is blank in row 5"),
        ("net", 3, "-inf", "'net' is infinite in row 5"),
        ("net", 3, "1e999", "'net' is infinite in row 5"),
        ("net", 3, "oops", "'net' holds no number ('oops') in row 5"),
        ("price", 0, "", "'price' is blank in row 2"),
        ("net", slice(None), "7", "'net' is constant"),
        ("price", slice(None), "7", "'price', is constant"),
    ],
)
def test_a_fault_is_named(imported, tmp_path, column, row, cell, message):
    table = out_of_fold().astype(str)
    table.loc[row, column] = cell
    assert message in imported(table, "--models", "ridge,net")[0]
    assert not (tmp_path / "run").exists()


def test_a_row_of_totals_is_no_row(imported):
    table = out_of_fold().drop(columns="id")
    table.loc[400] = table.sum()
    assert "row 402 sums up the others" in imported(table)[0]


def test_what_is_no_model_is_left_out_by_name(imported):
    table = out_of_fold().assign(fold=np.arange(400) % 5, note="x", flat=1, copy=lambda t: t.price)
    run, notes = imported(table.assign(stack=table["net"]))
    assert run.daters == MODELS
    for words in ("'note'", "'flat' is constant", "'copy' is the truth itself", "'stack'"):
        assert words in notes
    assert "'copy' is the truth itself" in imported(table, "--models", "net,copy")[0]


def test_another_scale_is_noticed_and_rescaled_to_the_end(imported, whichnewer, tmp_path):
    table = out_of_fold().assign(ridge=lambda t: t["ridge"].rank())
    assert (
        "another scale than the truth, as ranks or z-scores would be: 'ridge'."
        in imported(table)[1]
    )
    run, _ = imported(table, "--rescale")
    tune = table[table["id"].isin(run.held_out("tune")["id"])]
    line = np.polyfit(tune["ridge"], tune["price"], 1)
    assert run.predictions["ridge"].tolist() == pytest.approx(np.polyval(line, table["ridge"]))
    found = engine.tune(run, "rmse", tmp_path / "blend.json")
    engine.blend_table(tmp_path / "oof.csv", tmp_path / "blend.json", tmp_path / "out.csv")
    expected = run.with_blend(found.weights).predictions["blend"]
    assert pd.read_csv(tmp_path / "out.csv")["blend"].tolist() == pytest.approx(expected.tolist())
    table[:50].assign(ridge=lambda t: t["ridge"].rank()).to_csv(tmp_path / "few.csv", index=False)
    whichnewer("blend", "few.csv", "--blend", "blend.json", "-o", "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["blend"].tolist() == pytest.approx(
        expected[:50].tolist(), abs=2.5
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is no blend"),
        ("[1]", "is no blend"),
        ('{"weights": {"net": "much"}}', "weights.net"),
        ('{"weights": {"net": NaN}}', "weights.net"),
        ('{"weights": {"net": -1, "ridge": 2}}', "none negative"),
        ('{"weights": {}}', "All weights are zero"),
        ('{"format_version": 4}', "Upgrade whichnewer"),
        ('{"weights": {"net": 1, "xgb": 1}}', "No column is named 'xgb'"),
    ],
)
def test_a_bad_blend_is_a_message(whichnewer, tmp_path, content, message):
    out_of_fold().to_csv(tmp_path / "new.csv", index=False)
    (tmp_path / "blend.json").write_text(content)
    assert message in whichnewer("blend", "new.csv", "--blend", "blend.json", "-o", "out.csv")[0]
    assert not (tmp_path / "out.csv").exists()


def test_a_class_joins_a_run_and_plays(whichnewer, tmp_path):
    base = engine.load_run(STORED / "run-3")
    assert whichnewer("challenge", "--run", base.folder, "-o", "texts.csv", "--no-blind")[0] == 0
    assert whichnewer("challenge", "--run", base.folder, "-o", "blind.csv")[0] == 0
    texts, blind = (pd.read_csv(tmp_path / f"{name}.csv", dtype=str) for name in ("texts", "blind"))
    assert list(texts.columns) == ["id", "text"]
    assert dict(texts.to_numpy()) == base.texts
    assert not set(blind["id"]) & set(texts["id"])
    truth = base.predictions.set_index("id")["target"][texts["id"]].to_numpy()
    noise = np.random.default_rng(0).normal(size=len(truth))
    texts.assign(guess=truth + 0.1 * noise).to_csv(tmp_path / "first.csv", index=False)
    blind.assign(guess=truth + 3 * noise)[::-1].to_csv(tmp_path / "second.csv", index=False)

    code, _ = whichnewer(
        "import", "first.csv", "second.csv", "--run", base.folder, "--out", "class"
    )
    assert code == 0
    run = engine.load_run(tmp_path / "class")
    assert run.daters == [*base.daters, "first", "second"]
    joined = run.predictions.set_index("id").loc[texts["id"]]
    assert joined["second"].tolist() == pytest.approx(truth + 3 * noise)
    pd.testing.assert_frame_equal(run.date(["An invented text."]), base.date(["An invented text."]))
    assert engine.evaluate(run)["models"]["first"]["accuracy"]["value"] == 1
    assert all(who_is_right(played, {"first": 1})["blend"] for played in rounds_of(run, "1"))
    with pytest.raises(engine.WhichNewerError, match="guesses of first, but not the weights"):
        run.with_blend({"first": 1}).date(["An invented text."])

    texts.assign(guess=truth + noise)[2:].to_csv(tmp_path / "short.csv", index=False)
    message, _ = whichnewer("import", "short.csv", "--run", base.folder, "--out", "class")
    assert f"lacks 2 of the {len(texts)} ids of the run" in message
    assert texts["id"][0] in message
    assert engine.load_run(tmp_path / "class").daters == run.daters


def test_a_run_can_be_joined_in_its_own_folder(tmp_path):
    folder = shutil.copytree(STORED / "run-1", tmp_path / "run")
    rows = engine.load_run(folder).predictions
    rows.assign(mine=rows["tfidf"] + 1)[["id", "mine"]].to_csv(tmp_path / "a.csv", index=False)
    run = engine.import_predictions(tmp_path / "a.csv", folder, run=folder)
    assert run.imported == ["mine"]
    out_of_fold().to_csv(tmp_path / "oof.csv", index=False)
    with pytest.raises(engine.WhichNewerError, match="holds trained models"):
        engine.import_predictions(tmp_path / "oof.csv", folder, "price")
    assert engine.load_run(folder).date(["An invented text."])["blend"].notna().all()


def test_a_challenge_needs_every_text(imported, whichnewer, shipped):
    imported(out_of_fold())
    assert "no texts" in whichnewer("challenge", "--run", "run", "-o", "texts.csv")[0]
    code, _ = whichnewer("challenge", "--run", "arxiv", "-o", "texts.csv")
    assert "offline" in code.lower()


def test_with_texts_the_quiz_works(imported):
    table = with_texts(out_of_fold())
    run, _ = imported(table)
    cards = [card for played in rounds_of(run, "1") for card in played.cards]
    rows = table.set_index("id")
    assert [card.opening for card in cards] == [rows["text"][card.id] for card in cards]
    assert [card.guesses["net"] for card in cards] == [rows["net"][card.id] for card in cards]


def test_another_blend_gets_its_own_intervals_and_odds(imported, whichnewer, tmp_path, monkeypatch):
    run, _ = imported(out_of_fold(3000))
    (tmp_path / "net.json").write_text('{"weights": {"net": 3}}', "utf-8-sig")
    _, output = whichnewer("evaluate", "--run", "run", "--blend", "net.json", "--json")
    results = json.loads(output.out)
    assert results["models"]["blend"] == results["models"]["net"]
    assert results["uncertainty"]["coverage"]["all"]["coverage"] == pytest.approx(0.8, abs=0.04)
    assert results["uncertainty"]["calibration_error"] < 0.025
    test = run.held_out("test")
    assert test["target"].between(*run.spread.interval(test["net"].to_numpy())).mean() < 0.6

    monkeypatch.setenv("WHICHNEWER_BLEND", str(tmp_path / "net.json"))
    other = engine.load_run(tmp_path / "run")
    assert other.weights == {"ridge": 0, "forest": 0, "net": 1}
    assert (other.identity != run.identity, other.stored.weights) == (True, run.weights)
    assert "gives weight to net, but this run's models are" in whichnewer("evaluate")[0]


def test_one_model_has_no_blend_to_show_but_keeps_its_keys(imported, whichnewer):
    run, _ = imported(out_of_fold(), "--models", "net")
    assert (run.models, run.label("blend")) == (["net"], "net")
    assert list(engine.evaluate(run)["models"]) == ["net", "blend"]
    assert "one model" in whichnewer("tune", "--run", "run", "-o", "blend.json")[0]
