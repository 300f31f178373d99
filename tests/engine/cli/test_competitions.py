"""From a competition's files to its submission, and never to a wrong one."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax

import engine
from engine import config
from engine.run.blend_file import read_blend

from ... import competitions
from ...competitions import OOF, SCORERS, TEST
from ...predictions import MODELS, out_of_fold

CASES = config.PROJECT / "tests" / "cases" / "predictions"
STORED = config.PROJECT / "tests" / "stored"
LIKE = ("--like", "sample_submission.csv")


@pytest.fixture
def steps(whichnewer, tmp_path):
    """The three commands. Each returns its exit value and all that it printed."""

    def run(*arguments):
        code, output = whichnewer(*arguments)
        return code, output.out + " ".join(output.err.split())

    class Steps:
        def case(self, name):
            shutil.copytree(CASES / name, tmp_path, dirs_exist_ok=True)

        def table(self, table, *flags):
            table.to_csv(tmp_path / "oof.csv", index=False)
            return self.load("oof.csv", *flags)

        def load(self, *arguments):
            return run("import", *arguments, "--target", "price", "--out", "run", "--force")

        def tune(self, *flags):
            return run("tune", "--run", "run", "-o", "blend.json", *flags)

        def blend(self, *arguments):
            (tmp_path / "out.csv").unlink(missing_ok=True)
            return run("blend", *arguments, "--blend", "blend.json", "-o", "out.csv")

        def new(self, table, *flags):
            table.to_csv(tmp_path / "test.csv", index=False)
            return self.blend("test.csv", *flags)

        run = property(lambda _: engine.load_run(tmp_path / "run"))
        saved = property(lambda _: json.loads((tmp_path / "blend.json").read_bytes()))
        out = property(lambda _: pd.read_csv(tmp_path / "out.csv", index_col=0))

    return Steps()


def around_zero(rows):
    return out_of_fold(rows).drop(columns="id") - 50


def yes_or_no(rows=1000, seed=0):
    rng = np.random.default_rng(seed)
    logit = rng.normal(-1, 2, rows)
    guesses = {name: expit(logit + rng.normal(size=rows)) for name in MODELS}
    return pd.DataFrame(
        {"id": range(rows), "price": 1 * (rng.random(rows) < expit(logit)), **guesses}
    )


@pytest.mark.parametrize("metric", ["rmse", "rmsle", "auc", "logloss"])
def test_three_commands_come_within_half_a_per_cent_of_the_best(steps, tmp_path, metric):
    truth, guesses = competitions.write(tmp_path, metric)
    assert steps.load(*OOF)[0] == 0
    assert steps.run.daters == list(guesses.columns)
    assert steps.run.predictions["fold"].tolist() == pd.read_csv("train.csv")["fold"].tolist()
    _, said = steps.tune(*["--metric", metric] * (metric != "auc"))
    assert (steps.saved["metric"], "Over 5 folds" in said) == (metric, True)
    assert ("is real" in said) == (steps.saved["scores"]["gain"]["low"] > 0)
    assert steps.blend(*TEST, *LIKE)[0] == 0
    assert (steps.out.index.tolist(), list(steps.out.columns)) == (truth.index.tolist(), ["price"])
    score = SCORERS[metric](truth, steps.out["price"])
    assert score == pytest.approx(competitions.best_possible(metric, truth, guesses), rel=0.005)

    assert steps.blend(*OOF[1:])[0] == 0  # blend.json repeats the blend that was scored
    again = SCORERS[metric](pd.read_csv("train.csv")["price"], steps.out["blend"])
    assert steps.saved["scores"]["blend"]["tune"] == pytest.approx(again, rel=1e-9)


def test_the_walk_through_prints_what_the_docs_show(whichnewer, tmp_path):
    competitions.write(tmp_path, "rmsle")
    shown = (config.PROJECT / "docs" / "blend.md").read_text("utf-8").split("```")[1]
    commands = shown.replace("\\\n", "").split("$ whichnewer ")[1:]
    assert len(commands) == 3
    for command, _, output in (each.partition("\n") for each in commands):
        assert whichnewer(*command.split())[1].out.split() == output.split()


@pytest.mark.parametrize(
    ("seen", "unseen"),
    [("{}_oof", "sub_{}"), ("OOFPreds_{}", "TestPreds_{}"), ("oof_{}_cv0.123", "sub_{}_lb0.125")],
)
def test_files_are_known_by_the_names_that_people_give(steps, seen, unseen):
    table, new = out_of_fold(), out_of_fold(50, seed=1)
    steps.table(table), steps.tune("--metric", "rmse"), steps.new(new)
    expected = steps.out["blend"].tolist()
    table[["id", "price"]].to_csv("train.csv", index=False)
    for name in MODELS:
        table[["id", "price", name]].rename(columns={"price": "y"}).to_csv(
            f"{seen.format(name)}.csv", index=False
        )
        new[["id", name]].rename(columns={name: "y"}).to_csv(
            f"{unseen.format(name)}.csv", index=False
        )
    steps.load("train.csv", *(f"{seen.format(name)}.csv" for name in MODELS))
    steps.tune("--metric", "rmse")
    assert steps.blend(*(f"{unseen.format(name)}.csv" for name in MODELS))[0] == 0
    assert steps.out["blend"].tolist() == pytest.approx(expected)


def test_a_models_guesses_never_pass_for_the_truth(steps, tmp_path):
    competitions.write(tmp_path, "rmse", 300, 100)
    train = pd.read_csv("train.csv")
    train.rename(columns={"price": "SalePrice"}).to_csv("train.csv", index=False)
    assert "No column is named 'price'. The header has: Id, area, SalePrice" in steps.load(*OOF)[0]
    train.drop(columns="fold").to_csv("train.csv", index=False)
    train.assign(group=train["Id"] % 2).to_csv("train_folds.csv", index=False)
    _, said = steps.load(*OOF, "train_folds.csv")
    assert ("Passed over 'train.csv'" in said, "taken for a feature" in said) == (True, True)
    assert steps.run.predictions["fold"].tolist() == train["fold"].tolist()


def test_folders_serve_as_their_files_do(steps, tmp_path):
    (folder := tmp_path / "solution").mkdir()
    competitions.write(folder, "rmse", 300, 100)
    like = ("--like", "solution/sample_submission.csv")
    steps.load(*(f"solution/{name}" for name in OOF)), steps.tune("--metric", "rmse")
    steps.blend(*(f"solution/{name}" for name in TEST[::-1]), *like)
    expected = (tmp_path / "out.csv").read_bytes()
    assert steps.load("solution") == (0, steps.load("solution/train.csv", "solution")[1])
    steps.tune("--metric", "rmse"), steps.blend("solution", *like)
    assert (tmp_path / "out.csv").read_bytes() == expected

    for name in (*OOF[1:], *TEST):
        role, model = name.split(".")[0].split("_")
        (folder / model).mkdir(exist_ok=True)
        (folder / name).rename(folder / model / f"{role}.{name[-3:]}")
    steps.load("solution"), steps.tune("--metric", "rmse")
    assert steps.blend("solution", *like)[0] == 0
    assert (tmp_path / "out.csv").read_bytes() == expected


def test_every_bad_file_is_named_at_once_and_none_is_unpickled(steps, tmp_path):
    out_of_fold()[["id", "price"]].to_csv(tmp_path / "train.csv", index=False)
    np.save(tmp_path / "objects.npy", np.array([{}] * 400))
    np.save(tmp_path / "folds.npy", np.ones((400, 5)))
    np.save(tmp_path / "short.npy", np.arange(399))
    code, _ = steps.load("train.csv", "objects.npy", "folds.npy", "short.npy")
    for words in ("objects.npy is no whole array", "folds.npy has the shape (400, 5)"):
        assert words in code
    assert (
        "short.npy has 399 rows, and train.csv has 400" in steps.load("train.csv", "short.npy")[0]
    )


@pytest.mark.parametrize(
    ("case", "files", "models", "rows", "note"),
    [
        ("file-per-model", "oof_good.csv oof_weak.csv train.csv", "oof_good oof_weak", 40, ""),
        ("empty-column", "oof.csv", "ridge forest", 40, "'street' holds no guesses"),
        ("residual-and-id", "oof.csv", "good weak", 120, "'residual' is the residual of 'weak'"),
        ("residual-and-id", "oof.csv", "good weak", 120, "Took 'HouseId' for the ids"),
        ("uncovered-rows", "oof.csv", "good weak", 100, "20 rows that no model guessed"),
        ("zero-filled", "oof.csv", "good weak", 100, "20 rows where 'good' is 0"),
    ],
)
def test_an_ordinary_table(steps, case, files, models, rows, note):
    steps.case(case)
    assert note in steps.load(*files.split())[1]
    assert (steps.run.daters, len(steps.run.predictions)) == (models.split(), rows)
    found = engine.tune(steps.run, "rmse")
    assert found.scores["blend"]["tune"] <= found.scores["best_single"]["tune"]
    if case == "zero-filled":
        steps.load("oof_without_those_rows.csv")
        assert engine.tune(steps.run, "rmse") == found


def test_what_cannot_be_a_guess_is_left_out_and_named(steps):
    table, rng = out_of_fold(), np.random.default_rng(1)
    luck = rng.normal(size=400)
    luck -= np.polyval(np.polyfit(table["price"], luck, 1), table["price"])
    others = {
        "shuffled": (rng.permutation(table["ridge"]), "has nothing to do with the truth"),
        "lucky": (luck + 0.15 * (table["price"] - 50) / 10, "has nothing to do with the truth"),
        "miss": ((table["net"] - table["price"]).round(2), "is the residual of 'net'"),
        "size": ((table["net"] - table["price"]).abs(), "is the residual of 'net'"),
        "sale_year": ((1950 + table["net"]).round(), "holds dates"),
        "lot": (np.arange(400), "counts the rows"),
        "logged": (np.log1p(table["price"]), "is the truth itself"),
    }
    _, said = steps.table(table.assign(sold="2020-01-31", **{n: v[0] for n, v in others.items()}))
    assert steps.run.daters == MODELS
    for name, (_, why) in others.items():
        assert f"'{name}' {why}" in said
    assert "Not taken for a model: 'sold'" in said
    assert "another order" in steps.table(table.assign(price=rng.permutation(table["price"])))[0]


@pytest.mark.parametrize("make", [yes_or_no, lambda: out_of_fold(1000).set_index("id") - 45])
@pytest.mark.parametrize("rows", [slice(200), slice(None, None, 5)])
def test_zeros_are_no_guesses_only_where_nothing_else_explains_them(steps, make, rows):
    table = make()
    floor = table["net"].quantile(0.2) if table["net"].min() > 0 else 0
    steps.table(table.assign(net=table["net"].mask(table["net"] < floor, 0)))
    assert len(steps.run.predictions) == 1000
    table.iloc[rows, -1] = 0
    assert "200 rows where 'net' is 0" in steps.table(table)[1]


@pytest.mark.parametrize("names", [[0, 1, 2], ["cat", "dog", "eel"]])
def test_three_classes_are_refused(steps, tmp_path, names):
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=300)
    chances = [softmax(2 * np.eye(3)[truth] + rng.normal(size=(300, 3)), axis=1) for _ in range(4)]
    table = pd.DataFrame(np.hstack(chances)).add_prefix("p").assign(price=np.take(names, truth))
    assert "'price', has 3 classes. A multi-class task" in steps.table(table)[0]
    table[["price"]].to_csv(tmp_path / "train.csv", index=False)
    np.save(tmp_path / "oof_a.npy", chances[0])
    assert "has 3 classes" in steps.load("train.csv", "oof_a.npy")[0]


@pytest.mark.parametrize("answers", [[False, True], ["no", "Yes"], ["stayed", "left"], [1, 2]])
def test_a_yes_or_no_in_any_words(steps, answers):
    table = yes_or_no()
    steps.table(table.assign(price=np.take(answers, table["price"])))
    assert steps.run.predictions["target"].tolist() == table["price"].tolist()


def test_auc_takes_ranks_and_scores_as_they_come(steps):
    def as_they_come(table):
        return table.assign(ridge=table["ridge"].rank(), net=np.log(table["net"]))

    steps.table(yes_or_no()), steps.tune()
    assert steps.saved["mix"] == "mean"
    steps.tune("--ranks")
    weights, new = pd.Series(steps.saved["weights"]), yes_or_no(77, seed=1)
    steps.table(yes_or_no().assign(net=lambda t: t["net"].rank(pct=True))), steps.tune()
    assert (steps.saved["mix"], steps.saved["weights"]) == ("ranks", weights.to_dict())
    steps.table(as_they_come(yes_or_no())), steps.tune()
    assert (steps.saved["mix"], steps.saved["weights"]) == ("ranks", weights.to_dict())
    steps.new(as_they_come(new))
    expected = (new[MODELS].rank() - 0.5) / 77 @ weights
    assert steps.out["blend"].tolist() == pytest.approx(expected.tolist())
    assert "keeps only the order" in steps.tune("--ranks", "--metric", "logloss")[0]
    steps.tune("--metric", "logloss")
    assert steps.saved["weights"] == {"ridge": 0, "forest": 1, "net": 0}


def test_models_that_guessed_logarithms_give_a_submission_in_prices(steps):
    def houses(seed):
        logs = out_of_fold(seed=seed).set_index("id") / 10 + 7
        return logs.assign(price=np.expm1(logs["price"]), net=np.expm1(logs["net"])).reset_index()

    assert (
        "logarithms of the truth, and turned back: 'ridge', 'forest'" in steps.table(houses(0))[1]
    )
    steps.tune("--metric", "rmsle"), steps.new(new := houses(1))
    assert SCORERS["rmsle"](new["price"], steps.out["blend"]) < 0.33  # the best alone has 0.4
    expected = steps.out["blend"].tolist()
    assert "on the truth's scale already" in steps.new(new.assign(ridge=np.expm1(new["ridge"])))[1]
    assert steps.out["blend"].tolist() == pytest.approx(expected)


def test_a_blend_that_is_no_guess_of_the_truth_is_not_saved(steps, tmp_path):
    steps.table(out_of_fold().pipe(lambda t: t.assign(**{n: t[n] / 10 - 5 for n in MODELS})))
    assert "Import the models with --rescale" in steps.tune("--metric", "rmse")[0]
    assert not (tmp_path / "blend.json").exists()


def test_a_test_column_on_another_scale_stops_the_submission(steps, tmp_path):
    steps.case("test-scale")
    steps.load("oof.csv"), steps.tune("--metric", "rmse")
    code, _ = steps.blend("test.csv")
    tuned, new = (pd.read_csv(f"{name}.csv")["weak"] for name in ("oof", "test"))
    assert "'weak' of test.csv is on another scale" in code
    assert (f"to {tuned.max():.3g}" in code, f"to {new.max():,.0f}" in code) == (True, True)
    assert ("'good'" in code, (tmp_path / "out.csv").exists()) == (False, False)
    assert steps.blend("test.csv", "--force")[0] == 0


def test_new_guesses_must_be_like_the_tuned_ones_but_may_drift(steps):
    steps.table(out_of_fold()), steps.tune("--metric", "rmse")
    new = out_of_fold(300, seed=1)
    net = new["net"]
    for words, columns in {
        "another scale": [
            np.log(net),
            net * 2,
            net * 5,
            net * 1000,
            net / 1000,
            net / 10 - 5,
            net.rank(),
        ],
        "another order": [net[::-1].to_numpy()],
        "guessed nothing": [net.mask(new.index < 60, 0), net * 0],
    }.items():
        for column in columns:
            assert words in steps.new(new.assign(net=column))[0]
    for change in (np.log, np.exp, lambda t: t * 5, lambda t: t / 5):
        assert "another scale" in steps.new(change(new[MODELS]))[0]
    narrow = new[new["price"].between(55, 65)]
    for fair in (new[MODELS] * 1.3 + 10, new[MODELS] - 15, narrow, new[:1], new[:4], new[:25]):
        assert steps.new(fair)[0] == 0


@pytest.mark.parametrize(
    ("make", "change", "words"),
    [
        (yes_or_no, lambda net: net.rank(pct=True), "as if turned into ranks"),
        (yes_or_no, np.round, "is only 0 or 1"),
        (around_zero, lambda net: 5 * net, "as if multiplied by"),
        (around_zero, lambda net: net / 5, "as if multiplied by"),
        (around_zero, lambda net: -net, "upside down"),
    ],
)
def test_only_the_model_that_slipped_is_named(steps, make, change, words):
    steps.table(make(1000)), steps.tune("--metric", "rmse")
    code, _ = steps.new(make(500).assign(net=lambda table: change(table["net"])))
    assert (words in code, [name for name in MODELS if f"'{name}'" in code]) == (True, ["net"])


@pytest.mark.parametrize("metric", ["auc", "accuracy"])
def test_the_probability_of_a_no_is_stopped_even_if_every_model_has_it(steps, metric):
    steps.table(yes_or_no()), steps.tune("--metric", metric)
    new = yes_or_no(400, seed=1)[MODELS]
    assert "the probability of a no" in steps.new(1 - new)[0]
    for fair in (new, new**0.8, new**1.3, new[:25]):
        assert steps.new(fair)[0] == 0


def test_where_yes_and_no_are_equally_common_the_header_tells_them_apart(steps, tmp_path):
    table = yes_or_no(600)
    other_half = (1 - table).assign(id=table["id"] + len(table))
    steps.table(pd.concat([table, other_half])), steps.tune()
    yes = pd.concat([new := yes_or_no(200, seed=1)[MODELS], 1 - new], ignore_index=True)

    def blend(columns):
        for name in MODELS:
            pd.DataFrame(columns(yes[name])).to_csv(tmp_path / f"test_{name}.csv", index=False)
        return steps.blend(*(f"test_{name}.csv" for name in MODELS))[0]

    assert "the probability of a no" in blend(lambda p: {"prob_0": 1 - p})
    for columns in (lambda p: {"pred_0": p}, lambda p: {"p_yes": p, "p_no": 1 - p}):
        assert blend(columns) == 0
        assert pd.read_csv(tmp_path / "out.csv")["blend"].corr(yes.mean(axis=1)) > 0.9


def test_ids_stay_byte_for_byte_unless_a_spreadsheet_could_run_them(steps, tmp_path):
    steps.case("dash-ids")
    ids = [line.split(",")[0] for line in (tmp_path / "test.csv").read_text().splitlines()]
    (tmp_path / "sample.csv").write_text("id,p\n" + "".join(f"{i},0\n" for i in ids[:0:-1]))
    for flags, order in [
        ((), ids),
        (("--submission", "id,p"), ids),
        (("--like", "sample.csv"), [ids[0], *ids[:0:-1]]),
    ]:
        assert steps.blend("test.csv", *flags)[0] == 0
        assert [row.split(",")[0] for row in (tmp_path / "out.csv").read_text().split()] == order
    for formula in ("=1+1", "@SUM(A1)", "-2+cmd|' /C calc'!A0"):
        table = pd.DataFrame({"id": [formula], "good": 1, "weak": 2})
        assert "a spreadsheet would run the id" in steps.new(table, "--submission", "id,p")[0]


def test_a_sample_that_does_not_fit_stops_the_submission(steps, tmp_path):
    competitions.write(tmp_path, "rmse", 300, 100)
    steps.load(*OOF), steps.tune("--metric", "rmse")
    assert "No file or column is named 'oof_tree'" in steps.blend(*TEST[:2], *LIKE)[0]
    assert "lacks 100 of the 100 ids" in steps.blend(*TEST[:2], OOF[3], *LIKE)[0]
    sample = pd.read_csv("sample_submission.csv")
    sample.assign(other=0).to_csv("sample_submission.csv", index=False)
    assert "fills one column" in steps.blend(*TEST, *LIKE)[0]
    sample.iloc[:, :1].assign(rooms=range(100), age=range(100)).to_csv("test.csv", index=False)
    assert "seems to be no sample" in steps.blend(*TEST, "--like", "test.csv")[0]
    sample.assign(**{sample.columns[1]: False}).to_csv("sample_submission.csv", index=False)
    assert "has answers such as 'False'" in steps.blend(*TEST, *LIKE)[0]


def test_one_models_guesses_do_not_pass_for_two(steps):
    steps.table(out_of_fold()), steps.tune("--metric", "rmse")
    new, (one, other) = out_of_fold(300, seed=1), MODELS[-2:]
    assert f"the very guesses of the model '{one}'" in steps.new(new.assign(**{other: new[one]}))[0]


def test_tune_replaces_a_blend_but_no_table_of_that_name(steps, tmp_path):
    steps.table(out_of_fold())
    assert steps.tune("--metric", "mae")[0] == steps.tune("--metric", "rmse")[0] == 0
    (tmp_path / "blend.json").write_text('[{"id": 1}]')
    assert "`tune` did not write" in steps.tune("--metric", "rmse")[0]
    assert steps.saved == [{"id": 1}]


def test_an_entrant_is_a_file_and_a_bad_one_stops_no_other(whichnewer, tmp_path):
    base = engine.load_run(STORED / "run-3")
    rows, rng = base.predictions, np.random.default_rng(0)
    good = rows[["id"]].assign(predicted_year=rows["tfidf"] + 0.1)
    entries = {
        "alice": good.assign(confidence=rng.random(len(rows))),
        "bob": good.rename(columns={"predicted_year": "y_pred"}),
        "carol": good.assign(predicted_year=rng.permutation(rows["tfidf"])),
        "dan": good[3:],
        "eve": good.rename(columns={"id": "name"}),
    }
    for name, table in entries.items():
        (tmp_path / "entries" / name).mkdir(parents=True)
        table.to_csv(tmp_path / "entries" / name / "submission.csv", index=False)
    (tmp_path / "entries" / "fay.pdf").touch()
    codes = engine.challenge(base)[["id"]].assign(year=2000)
    pd.concat([codes, codes[:1]]).to_csv(tmp_path / "entries" / "gus.csv", index=False)
    code, output = whichnewer("import", "entries", "--run", base.folder, "--out", "class")
    assert (code, engine.load_run("class").imported) == (0, ["alice", "bob", "carol"])
    for words in (
        "'confidence'",
        "dan/submission.csv lacks 3",
        "eve/submission.csv has no column",
        "fay.pdf is no table",
        f"ids are repeated: '{codes['id'][0]}'",
    ):
        assert words in " ".join(output.err.split())


def test_a_blend_of_logarithms_is_no_plain_mean():
    assert read_blend(STORED / "blend-1.json").plain_weights()["net"] == 0.182
    with pytest.raises(engine.WhichNewerError, match="a blend of logs"):
        read_blend(STORED / "blend-2.json").plain_weights()
