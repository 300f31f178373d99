"""Inputs on which a blend was once wrong without a word, and blending from a notebook."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import engine
from engine.blending.trials import CrossValidation
from engine.blending.weight_search import find_weights
from engine.evaluation.metrics import Judge, best_threshold
from engine.run.blend_file import read_blend

from ... import competitions
from ...predictions import MODELS, out_of_fold
from .test_competitions import CASES, STORED, yes_or_no


def test_no_model_is_dropped_if_every_file_has_the_truth(tmp_path):
    folder, notes = CASES / "truth-in-every-file" / "oof", []
    run = engine.import_predictions(folder, tmp_path / "run", "liked", warn=notes.append)
    assert (run.daters, notes) == (["boost", "forest", "linear"], [])
    assert engine.tune(run).scores["best_single"]["name"] == "boost"
    two = engine.Columns("liked", ["boost", "linear"])
    assert engine.import_predictions(folder, tmp_path / "run", two).daters == ["boost", "linear"]


@pytest.mark.parametrize(
    ("labels", "chances"), [("pred", "score"), ("pred", "proba"), ("class", "confidence")]
)
def test_probabilities_are_the_model_and_not_the_labels_beside_them(tmp_path, labels, chances):
    def files(table, kept):
        return {
            name: table[kept].assign(**{labels: 1 * (table[name] > 0.5), chances: table[name]})
            for name in MODELS
        }

    table, new = yes_or_no(), yes_or_no(400, seed=1)
    run = engine.import_predictions(files(table, ["id", "price"]), tmp_path / "run", "price")
    assert run.predictions[run.daters].to_numpy() == pytest.approx(table[MODELS].to_numpy())
    blend = engine.tune(run)
    expected = new[MODELS] @ list(blend.weights.values())
    assert engine.blend_table(files(new, ["id"]), blend)["blend"].tolist() == pytest.approx(
        expected
    )


def test_a_failed_check_is_never_silent(whichnewer, tmp_path):
    run = engine.import_predictions(out_of_fold(), tmp_path / "run", "price")
    blend, new = engine.tune(run.folder, "rmse", "blend.json"), out_of_fold(200, seed=1)
    new = new.assign(ridge=100 * new["ridge"])
    new.to_csv("test.csv", index=False)
    (tmp_path / "out.csv").write_text("made by hand")
    command = ("blend", "test.csv", "--blend", "blend.json", "-o", "out.csv")
    assert "another scale" in whichnewer(*command)[0]  # and not only "replace it with --force"
    status, said = whichnewer(*command, "--force")
    assert (status, len(pd.read_csv("out.csv"))) == (0, 200)
    assert "this submission looks wrong" in said.err
    with pytest.warns(UserWarning, match="looks wrong.*another scale"):
        engine.blend_table(new, blend, force=True)


def test_a_notebook_hears_of_a_model_that_is_left_out(tmp_path):
    table = out_of_fold()
    table["net"] = table["net"].to_numpy()[::-1]
    with pytest.warns(UserWarning, match="Left out: 'net'"):
        engine.import_predictions(table, tmp_path / "run", "price")


def test_a_shuffled_dataframe_without_ids_is_not_taken_by_position():
    new, blend = out_of_fold(50), engine.Blend(dict.fromkeys(MODELS, 1))
    sample, shuffled = new[["id"]].assign(price=0), new.sample(frac=1, random_state=0)
    with pytest.raises(engine.WhichNewerError, match="its index is in another order"):
        engine.blend_table(shuffled[MODELS], blend, like=sample)
    by_id = engine.blend_table(shuffled[["id", *MODELS]], blend, like=sample)
    assert by_id.equals(engine.blend_table(new[MODELS], blend, like=sample))


def test_labels_are_held_against_the_samples_spelling():
    new, weights = yes_or_no(50), dict.fromkeys(MODELS, 1)
    floats = engine.Blend(weights, threshold=0.5, labels=("0.0", "1.0"))
    written = engine.blend_table(new, floats, like=new[["id", "price"]].astype({"price": int}))
    assert set(written["price"].astype(str)) == {"0", "1"}
    words = engine.Blend(weights, threshold=0.5, labels=("False", "True"))
    with pytest.raises(engine.WhichNewerError, match="the truth spelt them 'False', 'True'"):
        engine.blend_table(new, words, like=new[["id", "price"]])


@pytest.mark.parametrize("header", ["score", "pred", "ridge"])
@pytest.mark.parametrize("others_have_truth", [True, False])
def test_the_file_with_the_truth_gives_a_model_or_a_note(tmp_path, header, others_have_truth):
    table, notes = out_of_fold(), []
    for name in MODELS:
        columns = ["id", "price", name] if others_have_truth or name == "ridge" else ["id", name]
        table[columns].rename(columns={name: header}).to_csv(tmp_path / f"{name}.csv", index=False)
    files = [tmp_path / f"{name}.csv" for name in MODELS]
    run = engine.import_predictions(files, tmp_path / "run", "price", warn=notes.append)
    if header == "score" and not others_have_truth:
        assert "features of ridge.csv, and not for models: 'score'" in notes[0]
    else:
        assert run.predictions[run.daters].to_numpy().tolist() == table[MODELS].to_numpy().tolist()


def overconfident_and_timid(rows, seed):
    rng = np.random.default_rng(seed)
    logit = rng.normal(0, 2, rows)
    return pd.DataFrame(
        {
            "target": 1.0 * (rng.random(rows) < expit(logit)),
            "sharp": expit(2 * (logit + rng.normal(0, 0.7, rows))),
            "timid": expit(logit + rng.normal(0, 2, rows)),
            "fold": np.arange(rows) % 5,
        }
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_search_for_auc_finds_a_small_share(seed):
    rows = overconfident_and_timid(5000, seed)
    judge, guesses = Judge(rows, 1, "auc"), rows[["sharp", "timid"]].to_numpy()
    on_a_grid = max(judge.score(guesses @ [1 - share, share]) for share in np.arange(101) / 100)
    found = guesses @ list(find_weights(judge, ["sharp", "timid"]).values())
    assert judge.score(found) == pytest.approx(on_a_grid, abs=3e-5)


@pytest.mark.parametrize("metric", ["pairs", "auc", "accuracy", "logloss", "mae"])
def test_each_fold_repeats_the_fit_that_is_kept(metric):
    rows, models = overconfident_and_timid(600, 0), ["sharp", "timid"]
    for part in CrossValidation(Judge(rows, 1, metric), models).parts:
        assert part.weights == find_weights(Judge(rows[~part.rows], 1, metric), models)


def test_no_threshold_gets_more_rows_right():
    rng = np.random.default_rng(0)
    for _ in range(100):
        guesses = rng.random(30).round(1)
        truth = 1.0 * (rng.random(30) < guesses * rng.uniform(0, 3))
        most = max(((guesses > each) == truth).sum() for each in [-1, *guesses])
        assert ((guesses > best_threshold(truth, guesses)) == truth).sum() == most


@pytest.mark.parametrize("labels", [[0, 1], ["False", "True"], ["stayed", "left"], [1, 2], [2, 4]])
def test_accuracy_answers_as_the_truth_spells_it(whichnewer, tmp_path, labels):
    def timid(table):
        return table.assign(price=np.take(labels, table["price"]), **table[MODELS] / 3)

    table, new = timid(yes_or_no()), timid(yes_or_no(400, seed=1))
    table.to_csv("oof.csv", index=False)
    new.drop(columns="price").to_csv("test.csv", index=False)
    new[["id"]].assign(price=labels * 200).to_csv("sample.csv", index=False)
    blend = ("blend", "test.csv", "--blend", "blend.json", "--like", "sample.csv", "-o", "out.csv")
    whichnewer("import", "oof.csv", "--target", "price", "--out", "run")
    whichnewer("tune", "--run", "run", "-o", "blend.json")
    assert "Are you scored on accuracy?" in whichnewer(*blend)[0]
    assert not (tmp_path / "out.csv").exists()

    said = whichnewer("tune", "--run", "run", "--metric", "accuracy", "-o", "blend.json")[1].out
    assert (f"answers {labels[1]} above 0.1" in said, whichnewer(*blend)[0]) == (True, 0)
    written = pd.read_csv("out.csv", dtype=str)["price"]
    assert set(written) == set(map(str, labels))
    assert (written == new["price"].astype(str)).mean() > 0.75
    scores, again = read_blend("blend.json").scores, engine.blend_table(table, "blend.json")
    assert (again["blend"] == table["price"]).mean() == scores["blend"]["tune"]
    assert scores["best_single"]["test"] < scores["best_single"]["tune"] <= scores["blend"]["tune"]

    new[["id"]].assign(price=0.5).to_csv("sample.csv", index=False)
    assert "Are you scored on probabilities?" in whichnewer(*blend)[0]


def test_an_array_has_the_order_of_the_sample_and_no_other_is_guessed(tmp_path):
    competitions.write(tmp_path, "rmse", 300, 100)
    oof, test = ([tmp_path / n for n in names] for names in (competitions.OOF, competitions.TEST))
    blend = engine.tune(engine.import_predictions(oof, tmp_path / "run", "price"), "rmse")
    sample = pd.read_csv(tmp_path / "sample_submission.csv")
    assert len(engine.blend_table(test, blend, like=sample)) == 100
    with pytest.raises(engine.WhichNewerError, match=r"test_knn\.npy has no ids.*save it with ids"):
        engine.blend_table(test, blend, like=sample[::-1])
    with pytest.raises(engine.WhichNewerError, match="the tables differ in their order"):
        engine.blend_table(test, engine.Blend(blend.weights), like=sample)
    tables, by_id = [test[0], test[2]], engine.Blend({"linear": 1, "tree": 1})
    forward, backward = (engine.blend_table(tables, by_id, like=s) for s in (sample, sample[::-1]))
    assert backward["price"].tolist() == forward["price"].tolist()[::-1]


def test_dataframes_and_arrays_serve_as_files_do(tmp_path):
    table, new = out_of_fold(), out_of_fold(50, seed=1).drop(columns="price")
    table.to_csv(tmp_path / "oof.csv", index=False)
    blend = engine.tune(
        engine.import_predictions(tmp_path / "oof.csv", tmp_path / "a", "price"), "rmse"
    )
    weights = list(blend.weights.values())
    expected = pytest.approx((new[MODELS] @ weights).tolist())

    def forms(rows, truth):
        """Yield the rows in each form, with the names that its models get."""
        arrays = {name: rows[name].to_numpy() for name in MODELS}
        yield rows, MODELS
        yield rows.set_index("id"), MODELS
        yield {name: rows[name].to_numpy() for name in [*truth, *MODELS]}, MODELS
        yield [rows[["id", *truth]], *(rows[["id", name]][::-1] for name in MODELS)], MODELS
        yield [*(rows[name] for name in [*truth, "ridge", "forest"]), rows["net"][::-1]], MODELS
        yield (
            [rows[["id", *truth]], np.column_stack([*arrays.values()])],
            ["model_1", "model_2", "model_3"],
        )

    for (seen, names), (unseen, _) in zip(forms(table, ["price"]), forms(new, []), strict=True):
        run = engine.import_predictions(seen, tmp_path / "b", "price", force=True)
        found = engine.tune(run, "rmse")
        assert found.weights == dict(zip(names, weights, strict=True))
        assert engine.blend_table(unseen, found)["blend"].tolist() == expected
    assert engine.blend_table(new[::-1], blend).index.equals(new.index[::-1])
    with pytest.raises(engine.WhichNewerError, match="Name the arrays in a dict"):
        engine.blend_table(new[MODELS].to_numpy(), blend)


def test_a_blend_prints_its_weights_and_its_verdict():
    assert repr(engine.Blend({"a": 3, "b": 1, "c": 0})).split() == ["75.00%", "a", "25.00%", "b"]
    assert "the gain over ridge (95% paired" in repr(read_blend(STORED / "blend-1.json"))
