import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from sklearn.base import clone

import engine
from engine import WhichNewerError
from engine.corpus.labelled import read_corpus
from engine.daters import REGISTRY, dater_class
from engine.daters.base import Job
from engine.daters.neural import finetuning, network
from engine.daters.neural.encoder import EncoderDater
from engine.daters.neural.tokens import SHAPE_STEP, tokenize
from engine.run import folders
from engine.training.fitting import fit_stage
from engine.training.recipes import Stage

from ... import invented


class Killed(BaseException):
    pass


def snapshot(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("name", ["tfidf", "encoder"])
def test_a_saved_dater_has_learnt_and_repeats_its_predictions(tiny_run, corpus, name):
    test = read_corpus(corpus).query("split == 'test'")
    loaded = engine.load_run(tiny_run.folder)
    assert (
        loaded.date(test["abstract"].tolist())[name].tolist()
        == loaded.held_out("test")[name].tolist()
    )
    assert engine.evaluate(loaded)["models"][name]["accuracy"]["value"] > 0.8


@pytest.mark.parametrize("name", ["tfidf", "encoder"])
def test_a_date_does_not_depend_on_other_texts(tiny_run, name):
    dater, texts = (
        tiny_run.dater(name),
        ["An abacus.", "A robot and a qubit in a garden. " * 90, "?"],
    )
    assert dater.predict(texts).tolist() == [dater.predict([text])[0] for text in texts]
    assert dater.predict([]).shape == (0,)


@pytest.mark.parametrize("name", REGISTRY)
def test_daters_are_scikit_learn_estimators(name):
    assert clone(dater_class(name)()).get_params() == dater_class(name)().get_params()


def test_sample_weights_count():
    texts, years = ["An invented quill."] * 20, [2000] * 10 + [2020] * 10
    dater = dater_class("tfidf")().fit(texts, years, [1] * 10 + [3] * 10)
    assert dater.predict(texts[:1]) == pytest.approx(2015, abs=0.01)


def test_a_run_holds_plain_data_and_its_settings(tiny_run, encoder_settings):
    assert {path.suffix for path in snapshot(tiny_run.folder)} == {
        ".npy",
        ".json",
        ".md",
        ".npz",
        ".onnx",
        ".parquet",
    }
    assert (
        tiny_run.manifest["daters"]["encoder"]["stages"][0]["settings"].items()
        >= encoder_settings.items()
    )
    assert tiny_run.manifest["corpus"]["papers"] == {
        "train": 240,
        "tune": 80,
        "test": 80,
        "extra": 0,
    }


def test_only_a_changed_dater_trains_again(tiny_run, corpus, encoder_settings, tmp_path):
    def trained(source, **tfidf):
        stages = set()
        settings = {"encoder": encoder_settings, "tfidf": tfidf}
        engine.train(
            source, tmp_path / source.stem, settings=settings, progress=lambda s, *_: stages.add(s)
        )
        return {stage for stage in stages if "training" in stage}

    assert trained(corpus) == set()
    assert trained(corpus, alpha=0.5) == {"tfidf: training"}

    papers = invented.papers()
    held_out = papers["split"] != "train"
    papers.loc[held_out, "date"] = papers.loc[held_out, "date"].to_numpy()[::-1]
    papers.to_csv(tmp_path / "relabelled.csv", index=False)
    assert trained(tmp_path / "relabelled.csv") == set()  # held-out labels reach no dater


def test_the_taught_recipe_keeps_two_layers_and_its_teacher(corpus, encoder_settings, tmp_path):
    invented.save_tiny_backbone(tmp_path / "deep", layers=3)
    settings = {"encoder": encoder_settings | {"backbone": str(tmp_path / "deep")}}
    run = engine.train(corpus, tmp_path / "run", recipe="taught", settings=settings)
    graph = (run.folder / "encoder" / "model.onnx").read_bytes()
    assert b"layer.1." in graph
    assert b"layer.2." not in graph
    (stage,) = run.manifest["daters"]["encoder"]["stages"]
    assert stage["teacher"] == {"dater": "tfidf", "share": 1.0, "hints": True}
    assert run.dater("encoder").layers == 2
    assert engine.evaluate(run)["models"]["encoder"]["accuracy"]["value"] > 0.8


def test_the_best_recipe_trains_its_encoder_in_one_stage_on_true_dates(
    tiny_run, corpus, encoder_settings, tmp_path
):
    extra = invented.papers(200, seed=1).assign(split="extra", id=lambda p: "x" + p["id"])
    extra.to_parquet(tmp_path / "more.parquet")
    shutil.copy(corpus, tmp_path)
    stages = set()
    run = engine.train(
        tmp_path,
        tmp_path / "run",
        recipe="best",
        settings={"encoder": encoder_settings},
        baselines=True,
        progress=lambda stage, *_: stages.add(stage),
    )
    assert {
        stage
        for stage in stages
        if "encoder" in stage and "guide" not in stage and stage.endswith("training")
    } == {"encoder: training", "taught_encoder: training", "recipe_encoder: training"}
    (stage,) = run.manifest["daters"]["encoder"]["stages"]
    assert stage["papers"] == 440
    assert "teacher" not in stage
    test, results = run.held_out("test"), engine.evaluate(run)
    published = tiny_run.held_out("test")[["tfidf", "encoder"]].mean(axis=1)
    assert test["fast_blend"].to_numpy() == pytest.approx(published)
    assert {path.name for path in run.folder.iterdir() if path.is_dir()} == {
        "lookalikes",
        "tfidf",
        "encoder",
        "curves",
        "opponents",
    }
    assert results["models"]["encoder"]["accuracy"]["value"] > 0.8
    assert results["baselines"]["dollars"]["accuracy"]["value"] == 0.5
    assert results["gap_rules"]["year_classes_gap"]["accuracy"]["value"] > 0.8
    assert {"frozen_ridge", "frozen_mlp", "year_classes"} <= results["baselines"].keys()


def test_a_later_stage_starts_from_the_earlier_ones_weights(tiny_run, corpus, encoder_settings):
    first = Stage("encoder", encoder_settings)
    still = Stage("encoder", encoder_settings | {"learning_rate": 1e-12, "epochs": 1}, after=first)
    papers = read_corpus(corpus)
    fitted = fit_stage("encoder", still, papers, lambda *_: None)
    predicted = fitted.predict(papers.query("split == 'test'"), "test")
    assert predicted == pytest.approx(tiny_run.held_out("test")["encoder"], abs=0.05)


def test_shapes_give_back_case_and_spacing(tiny_run):
    ids = tokenize(tiny_run.dater("encoder").tokenizer_, "robot Robot ROBOT-robot", True)[1:-1]
    assert [token // SHAPE_STEP for token in ids] == [0, 1, 2, 3, 3]
    assert len({ids[n] % SHAPE_STEP for n in (0, 1, 2, 4)}) == 1


def test_a_killed_fit_resumes_to_the_same_weights(corpus, encoder_settings, tmp_path, monkeypatch):
    monkeypatch.setattr(finetuning, "CHECKPOINT_SECONDS", 0)
    papers = read_corpus(corpus)[:96]
    data = papers["opening"].tolist(), papers["target"]
    dater = EncoderDater(**encoder_settings | {"epochs": 2, "dropout": True})

    def kill(done, total):
        if done == 7:
            raise Killed

    with pytest.raises(Killed):
        clone(dater).fit(*data, job=Job(tmp_path, kill))
    steps = []
    resumed = clone(dater).fit(*data, job=Job(tmp_path, lambda done, total: steps.append(done)))
    assert steps == [7, 8, 9, 10, 11, 12]
    assert resumed.predict(data[0]) == pytest.approx(dater.fit(*data).predict(data[0]), abs=1e-3)

    full, _ = network.from_backbone(dater.backbone, dater.max_tokens, 0)
    full.load_state_dict(torch.load(tmp_path / finetuning.CHECKPOINT)["network"])
    in_torch = [full.eval()(torch.tensor([tokens]))[0].item() for tokens in dater.tokenize(data[0])]
    assert np.abs(resumed.predict(data[0]) - in_torch).mean() < 0.1


@pytest.mark.parametrize(("cuda", "mps", "device"), [(1, 1, "cuda"), (0, 1, "mps"), (0, 0, "cpu")])
def test_the_best_device_is_chosen(monkeypatch, cuda, mps, device):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert finetuning.best_device() == device


@pytest.fixture
def existing(tiny_run, tmp_path):
    return Path(shutil.copytree(tiny_run.folder, tmp_path / "run"))


@pytest.mark.parametrize("step", ["write_text", "rename"])
def test_a_failed_write_leaves_the_old_run(existing, corpus, monkeypatch, step):
    before, real = snapshot(existing), getattr(Path, step)

    def fail(path, *args):
        if ".run.draft" in path.parts:
            raise OSError("No space left on device")
        return real(path, *args)

    monkeypatch.setattr(Path, step, fail)
    with pytest.raises(OSError, match="No space"):
        engine.train(corpus, existing, ["tfidf"])
    assert snapshot(existing) == before


def test_a_kill_in_the_middle_of_the_swap_is_undone(existing):
    before = snapshot(existing)
    existing.rename(existing.with_name(".run.previous"))
    assert engine.load_run(existing).daters == ["tfidf", "encoder", "lookalikes"]
    assert snapshot(existing) == before


def test_training_never_removes_a_users_files(existing, corpus, tmp_path):
    (existing / "notes.txt").write_text("mine")
    (existing / "curves").mkdir()
    assert engine.train(corpus, existing, ["tfidf"]).daters == ["tfidf"]
    assert (existing / "notes.txt").read_text() == "mine"
    assert (existing / "curves").exists()
    assert not (existing / "encoder").exists()
    assert not engine.load_run(existing).finds_similar
    with pytest.raises(WhichNewerError, match="something other than a run"):
        engine.train(corpus, tmp_path, ["tfidf"])


def test_newer_and_damaged_runs_are_named(existing):
    (existing / "encoder" / "model.onnx").write_bytes(b"cut")
    with pytest.raises(WhichNewerError, match="missing or damaged"):
        engine.load_run(existing).date(["An invented text."])
    (existing / folders.DECK).write_bytes(b"cut")
    with pytest.raises(WhichNewerError, match="is damaged"):
        engine.load_run(existing)
    (existing / folders.MANIFEST).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(WhichNewerError, match="format 99"):
        engine.load_run(existing)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tfidff": {"alpha": 1}}, "no dater 'tfidff'. Choose from: tfidf, encoder"),
        ({"tfidf": {"alfa": 1}}, "no setting 'alfa'. The settings of tfidf are: alpha, blocks"),
        ({"curves": {"alfa": 1}}, "no setting 'alfa'. The settings of curves are"),
    ],
)
def test_a_misspelt_setting_is_refused(corpus, tmp_path, settings, message):
    with pytest.raises(WhichNewerError, match=message):
        engine.train(corpus, tmp_path / "run", ["tfidf"], settings=settings)


def test_predictions_do_not_outlive_their_weights(corpus, home, monkeypatch):
    papers, count = read_corpus(corpus), dater_class("count")
    before = fit_stage("it", Stage("count"), papers, lambda *_: None).predict(papers, "all")
    monkeypatch.setattr(count, "layout", 2)
    monkeypatch.setattr(
        count, "_save_weights", lambda _, to: (to / "line.json").write_text("[0,7]")
    )
    after = fit_stage("it", Stage("count"), papers, lambda *_: None).predict(papers, "all")
    assert before.min() > 1990
    assert set(after) == {7}
