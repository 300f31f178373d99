"""The shipped run, and the wheel that carries it."""

import shutil
import subprocess
import sys
import zipfile

import pytest

import engine
from engine import config
from engine.evaluation.pairs import Pairs


@pytest.fixture(scope="module")
def results(shipped):
    return engine.evaluate(shipped)


def accuracy(results, name):
    return (results["models"] | results["baselines"])[name]["accuracy"]["value"]


def test_the_recipe_is_reproduced(results):
    assert accuracy(results, "recipe_tfidf") == pytest.approx(0.717, abs=0.005)
    assert accuracy(results, "recipe_encoder") >= 0.72
    assert accuracy(results, "recipe_blend") >= 0.73
    assert accuracy(results, "fast_encoder") >= 0.715
    assert accuracy(results, "fast_blend") >= 0.728


def test_the_shipped_daters_beat_it(results):
    assert accuracy(results, "tfidf") >= 0.75
    assert accuracy(results, "curves") >= 0.77
    assert accuracy(results, "blend") >= 0.79
    assert results["lifts"]["curves"]["low"] > 0


def test_lookalikes_is_weak_alone_and_lifts_the_blend(results, shipped):
    tune = shipped.held_out("tune")
    on_tune = {name: Pairs.of(tune, 2).accuracy(tune[name]) for name in shipped.models}
    best_alone = max(on_tune[name] for name in shipped.daters)
    assert on_tune["blend"] >= max(0.791, best_alone + 0.012)
    assert on_tune["lookalikes"] < best_alone
    assert results["lifts"]["lookalikes"]["low"] > 0.01


def test_the_encoder_is_judged_by_what_it_adds(results, shipped):
    (stage,) = shipped.manifest["daters"]["encoder"]["stages"]
    assert "teacher" not in stage
    assert stage["seconds"] <= 150 * 60
    assert accuracy(results, "encoder") >= 0.735
    assert results["lifts"]["encoder"]["low"] > 0.001


def test_the_taught_encoder_reaches_the_recipes_accuracy(results):
    assert accuracy(results, "taught_encoder") >= accuracy(results, "recipe_encoder")


def test_the_gain_holds_within_a_category(results):
    ours, recipe = results["models"]["blend"], results["baselines"]["recipe_blend"]
    gain = ours["same_category_accuracy"]["value"] - recipe["same_category_accuracy"]["value"]
    assert gain >= 0.03


def test_the_published_approaches_come_out_near_their_figures(results, shipped):
    for name, entry in (shipped.baselines | shipped.gap_rules).items():
        if entry["published"]:
            found = (results["baselines"] | results["gap_rules"])[name]["accuracy"]["value"]
            assert found == pytest.approx(entry["published"] + 0.01, abs=0.01)


def test_the_uncertainty_is_honest(results):
    whole, *fifths = results["uncertainty"]["coverage"].values()
    assert 0.78 <= whole["coverage"] <= 0.82
    assert whole["width"] <= 16
    assert all(0.75 <= fifth["coverage"] <= 0.85 for fifth in fifths)
    assert results["uncertainty"]["calibration_error"] <= 0.02


def test_the_readability_stack_beats_its_members(shipped):
    (study,) = (study for study in shipped.studies if study["title"] == "Readability")
    errors = {s["step"]: s["figure"][0] for s in study["steps"] if s["model"] == "together"}
    assert errors["TF-IDF alone"] <= 0.72
    assert errors["Stack"] == min(errors.values()) <= 0.56


def test_size(shipped):
    for folder, most in {config.SHIPPED: 115e6, shipped.folder / "tfidf": 15e6}.items():
        assert sum(path.stat().st_size for path in folder.rglob("*")) <= most
    assert max(path.stat().st_size for path in config.SHIPPED.rglob("*")) <= 50e6


def test_the_deck_is_test_papers_with_keywords_and_no_text(shipped):
    deck = shipped.deck
    assert deck["id"].is_unique
    assert (~deck["reserve"]).sum() == 2000
    assert set(deck["id"]) <= set(shipped.held_out("test")["id"])
    for keywords in deck["keywords"]:
        assert 0 < len(keywords) <= 8
        assert list(keywords) == sorted(keywords, key=str.lower)
        assert not any(letter.isdigit() for letter in "".join(keywords))
    assert not {"abstract", "opening"} & {*deck, *shipped.predictions}


def test_the_weights_tell_an_old_topic_from_a_new_one(shipped):
    invented = [
        "We describe a CORBA architecture for mobile agents on the World Wide Web.",
        "Large language models (LLMs) have shown remarkable reasoning capabilities.",
    ]
    old, new = shipped.date(invented)[shipped.models].to_numpy()
    assert (old < 2012).all()
    assert (new > 2020).all()


def test_the_wheel_holds_everything_and_dates_without_torch(tmp_path):
    ignored = shutil.ignore_patterns(
        ".venv", ".git", "[._]*cache*", "runs", "build", "*.egg-info", "node_modules"
    )
    source = shutil.copytree(config.PROJECT, tmp_path / "source", ignore=ignored)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {
            name.removeprefix("whichnewer/") for name in wheel.namelist() if "-info/" not in name
        }
    folders = ("engine", "ui", "pages", "web", "artifacts", ".streamlit")
    files = (path for folder in folders for path in (source / folder).rglob("*") if path.is_file())
    assert packed == {"streamlit_app.py", "serving.py", "py.typed"} | {
        path.relative_to(source).as_posix()
        for path in files
        if not path.name.endswith((".test.js", ".fixture.js", ".d.ts"))
    }

    program = (
        "import sys; from whichnewer import engine; run = engine.load_run();"
        "print(run.folder, run.date(['An invented text.']).shape[0],"
        "{'torch', 'streamlit'} & set(sys.modules))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path / "site", text=True
    )
    assert printed.strip() == f"{tmp_path / 'site' / 'whichnewer' / 'artifacts' / 'arxiv'} 1 set()"
