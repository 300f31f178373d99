import os
import re
import shutil
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from benchmarks import driving

expect.set_options(timeout=30_000)

SEEDED_RANDOM = """{
    let state = %d;
    Math.random = () => (state = (state * 48271) %% 2147483647) / 2147483647;
}"""


@pytest.fixture(scope="package")
def browser():
    if not driving.find_chromium() and not os.environ.get("CI"):
        pytest.skip("No Chromium on PATH; install it, or name it in $CHROMIUM")
    # The full browser builds an unseen window for every visitor, which takes over a second.
    shell = shutil.which("chromium-headless-shell")
    with driving.chromium(os.environ.get("CHROMIUM") or shell) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def url(sealed_off, browser, deck_corpus):
    with driving.serve(driving.WHICHNEWER_APP, {"WHICHNEWER_CORPUS": str(deck_corpus)}) as server:
        yield server.url


@pytest.fixture
def visitor(browser):
    """Make fresh visitors, none of whose requests may leave this machine.

    Each has a seed of its own, so that a site deals it the same games in every run of a test.
    """
    requests, seeds = [], count(20_000, 12_345)

    def arrive(width, height, **device):
        context = contexts.enter_context(
            browser.new_context(viewport={"width": width, "height": height}, **device)
        )
        context.add_init_script(SEEDED_RANDOM % next(seeds))
        context.on("request", lambda request: requests.append(request.url))
        return context.new_page()

    with ExitStack() as contexts:
        yield arrive
    local = re.compile(r"http://(localhost|127\.0\.0\.1):|blob:|data:|file:")
    assert [url for url in requests if not local.match(url)] == []


@pytest.fixture
def page(visitor):
    return visitor(1280, 900)


@pytest.fixture
def phone(visitor):
    return visitor(390, 664, has_touch=True, is_mobile=True, reduced_motion="reduce")
