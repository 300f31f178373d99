"""The shipped run, and the wheel that carries it."""

import shutil
import subprocess
import sys
import zipfile

import engine
from engine import config


def test_accuracy(shipped):
    models = engine.evaluate(shipped)["models"]
    accuracy = {name: model["accuracy"]["value"] for name, model in models.items()}
    assert abs(accuracy["tfidf"] - 0.717) <= 0.005
    assert accuracy["encoder"] >= 0.715
    assert accuracy["blend"] >= 0.728


def test_size(shipped):
    assert sum(path.stat().st_size for path in shipped.folder.rglob("*")) <= 45e6


def test_the_deck_is_test_papers_with_keywords_and_no_text(shipped):
    deck = shipped.deck
    assert len(deck) == deck["id"].nunique() == 2000
    assert set(deck["id"]) <= set(shipped.papers("test")["id"])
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
    old, new = shipped.date(invented).to_numpy()
    assert (old < 2012).all()
    assert (new > 2020).all()


def test_the_wheel_holds_everything_and_dates_without_torch(tmp_path):
    ignored = shutil.ignore_patterns(".venv", ".git", "[._]*cache*", "runs", "build", "*.egg-info")
    source = shutil.copytree(config.PROJECT, tmp_path / "source", ignore=ignored)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {
            name.removeprefix("whichnewer/") for name in wheel.namelist() if "-info/" not in name
        }
    folders = ("engine", "ui", "pages", "artifacts", ".streamlit")
    files = (path for folder in folders for path in (source / folder).rglob("*") if path.is_file())
    assert packed == {"streamlit_app.py"} | {path.relative_to(source).as_posix() for path in files}

    program = (
        "import sys; from whichnewer import engine; run = engine.load_run();"
        "print(run.folder, run.date(['An invented text.']).shape[0],"
        "{'torch', 'streamlit'} & set(sys.modules))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path / "site", text=True
    )
    assert printed.strip() == f"{tmp_path / 'site' / 'whichnewer' / 'artifacts'} 1 set()"
