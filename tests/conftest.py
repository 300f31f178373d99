import sys

import pandas as pd
import pytest

import engine
from engine.cli import main
from engine.sources.arxiv import client as arxiv

from . import invented
from .fake_arxiv import FakeArxiv


@pytest.fixture(scope="session", autouse=True)
def sealed_off(tmp_path_factory):
    """No test sees the developer's cache or corpus, or reaches a network."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("RUN", "CORPUS", "ARXIV_URL", "BLEND", "TALK", "STORY"):
            patch.delenv(f"WHICHNEWER_{name}", raising=False)
        patch.setenv("WHICHNEWER_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("WHICHNEWER_OFFLINE", "1")
        patch.setenv("WHICHNEWER_ROOM_HOST", "127.0.0.1")
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def api(home, monkeypatch):
    server = FakeArxiv()
    monkeypatch.setenv("WHICHNEWER_ARXIV_URL", server.url)
    monkeypatch.delenv("WHICHNEWER_OFFLINE")
    monkeypatch.setattr(arxiv, "SECONDS_BETWEEN_REQUESTS", 0.01)
    monkeypatch.setattr(arxiv, "SECONDS_AFTER_FAILURE", 0.01)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def shipped():
    return engine.load_run("arxiv")


@pytest.fixture(scope="session")
def deck_corpus(shipped, tmp_path_factory):
    """A corpus with an invented text for every paper of the shipped deck."""
    path = tmp_path_factory.mktemp("deck") / "corpus.parquet"
    ids = shipped.deck["id"]
    pd.DataFrame({"id": ids, "abstract": ids.map(invented.abstract_for)}).to_parquet(path)
    return path


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "invented.csv"
    invented.papers().to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def encoder_settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backbone")
    invented.save_tiny_backbone(folder)
    return {"backbone": str(folder), "epochs": 8, "batch_size": 16, "learning_rate": 5e-3}


@pytest.fixture(scope="session")
def tiny_run(sealed_off, corpus, encoder_settings, tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "tiny"
    return engine.train(corpus, out, settings={"encoder": encoder_settings})


@pytest.fixture
def whichnewer(monkeypatch, capsys, tmp_path):
    """Runs the command in a scratch folder. Returns its exit value and its output."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["whichnewer", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def number_run(sealed_off, tmp_path_factory):
    """A user's run on a number, with a bank, folds and a stack."""
    folder = tmp_path_factory.mktemp("ease")
    invented.scored().to_csv(folder / "ease.csv", index=False)
    invented.scored(300, seed=5)[["Excerpt"]].to_csv(folder / "bank.csv", index=False)
    invented.save_tiny_backbone(folder / "backbone")
    return engine.train(
        folder / "ease.csv",
        folder / "run",
        ["tfidf", "curves"],
        target=engine.Target("ease", error="se", comparative="easier", min_gap=0.5),
        method=engine.Method(
            folder / "bank.csv", embedder=str(folder / "backbone"), ensemble="folds", members=3
        ),
    )


def train_quickly(folder, table, **target):
    table.to_csv(folder / "table.csv", index=False)
    return engine.train(
        folder / "table.csv", folder / "run", recipe="quick", target=engine.Target(**target)
    )


@pytest.fixture(scope="session")
def shuffled_run(sealed_off, tmp_path_factory):
    """100 texts that say nothing of their dates, so that nothing may be claimed."""
    table = invented.papers(100).drop(columns="split")
    table["date"] = table["date"].sample(frac=1, random_state=0).to_numpy()
    return train_quickly(tmp_path_factory.mktemp("shuffled"), table)


@pytest.fixture(scope="session")
def smallest_run(sealed_off, tmp_path_factory):
    """The 40 texts that a run needs at least."""
    table = invented.papers(40).drop(columns="split")
    return train_quickly(tmp_path_factory.mktemp("smallest"), table)


@pytest.fixture(scope="session")
def rating_run(sealed_off, tmp_path_factory):
    return train_quickly(tmp_path_factory.mktemp("rating"), invented.rated(), column="stars")


@pytest.fixture(scope="session")
def speeches():
    return engine.load_run("speeches")
