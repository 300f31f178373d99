"""The app as a user gets it: in a new environment, away from the checkout, and without torch."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks import driving
from engine import config

pytestmark = pytest.mark.timeout(600)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def wheel(folder):
    """Of what is committed, like the other source."""
    run("git", "clone", config.PROJECT, folder / "source", check=True)
    run(sys.executable, "-m", "build", "-w", "-n", "-o", folder, folder / "source", check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{config.PROJECT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_serves_the_app_and_dates(source, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "venv", "env", check=True)
    scripts, pins = tmp_path / "env" / Path(sys.executable).parent.name, "requirements.txt"
    pip = [scripts / "python", "-m", "pip", "install", "--no-compile", "-c", config.PROJECT / pins]
    installed = run(*pip, source(tmp_path))
    assert installed.returncode == 0, installed.stderr

    command = scripts / "whichnewer"
    run(command, "date", corpus, "-o", "dated.csv", check=True)
    assert pd.read_csv("dated.csv")["blend"].between(1990, 2035).tolist() == [True] * 400
    assert "needs 'torch'" in run(command, "train", corpus).stderr

    app = [command, *driving.WHICHNEWER_APP[1:]]
    with driving.serve(app, {}) as server, driving.chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/quiz")
        driving.play_round(page, 0)
        expect(page.locator(".progress")).to_contain_text("Round 2 of 10", timeout=30_000)
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(251, 250, 246)")
