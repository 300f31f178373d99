import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import driving

expect.set_options(timeout=30_000)
APP = [str(Path(sys.executable).with_name("whichnewer")), "app", "--no-browser", "--port"]


@pytest.fixture(scope="package")
def browser():
    if not driving.find_chromium() and not os.environ.get("CI"):
        pytest.skip("No Chromium on PATH; install it, or name it in $CHROMIUM")
    with driving.chromium() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def url(sealed_off, browser, deck_corpus):
    with driving.serve(APP, {"WHICHNEWER_CORPUS": str(deck_corpus)}) as server:
        yield server.url


@pytest.fixture
def page(browser):
    """A fresh visitor, none of whose requests may leave localhost."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        yield context.new_page()
    assert [r for r in requests if not r.startswith(("http://localhost", "blob:", "data:"))] == []
