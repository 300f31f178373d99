"""The app as a user gets it: in a new environment, away from the checkout, and with no pins."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks import driving
from engine import config

from ..browser.games import play_round

pytestmark = pytest.mark.timeout(600)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def wheel(folder):
    """Of what is committed, like the other source."""
    run("git", "clone", config.PROJECT, folder / "source", check=True)
    run(sys.executable, "-m", "build", "-w", "-n", "-o", folder, folder / "source", check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if run("git", "-C", config.PROJECT, "rev-parse", "--is-shallow-repository").stdout != "false\n":
        pytest.skip("From a shallow clone, pip starts git processes without end")
    return f"git+file://localhost{config.PROJECT.as_uri().removeprefix('file://')}"


def install(folder, *requirements):
    """Returns the command."""
    run(sys.executable, "-m", "venv", folder / "env", check=True)
    scripts = folder / "env" / Path(sys.executable).parent.name
    installed = run(scripts / "python", "-m", "pip", "install", "--no-compile", *requirements)
    assert installed.returncode == 0, installed.stderr
    return scripts / "whichnewer"


def test_the_train_extra_trains(corpus, encoder_settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = install(tmp_path, f"whichnewer[train] @ {git_url(tmp_path)}")
    trained = run(command, "train", corpus, "-o", "run", "--encoder", encoder_settings["backbone"])
    assert trained.returncode == 0, trained.stderr
    run(command, "date", corpus, "-o", "dated.csv", "--run", "run", check=True)
    assert pd.read_csv("dated.csv")["encoder"].between(1990, 2035).all()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_serves_the_app_and_dates(source, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = install(tmp_path, source(tmp_path))
    run(command, "date", corpus, "-o", "dated.csv", check=True)
    assert pd.read_csv("dated.csv")["blend"].between(1990, 2035).tolist() == [True] * 400
    assert "torch is not installed" in run(command, "train", corpus).stderr

    app = [command, *driving.WHICHNEWER_APP[1:]]
    with driving.serve(app, {}) as server, driving.chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/quiz")
        play_round(page, 0)
        expect(page.locator(".round[data-round='1']")).to_be_visible(timeout=30_000)
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(251, 250, 246)")
