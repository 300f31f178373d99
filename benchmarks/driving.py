"""Start the app and drive it in Chromium. The browser tests use this module too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

WHICHNEWER_APP = [
    str(Path(sys.executable).with_name("whichnewer")),
    "app",
    "--no-browser",
    "--port",
]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card
]


class Server(NamedTuple):
    url: str
    pid: int


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def chromium(path: str | None = None) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path or find_chromium(), args=_FLAGS)


def unused_port() -> int:
    """Let the system choose a port, so that servers which run side by side do not compete."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    command: Sequence[str], environment: Mapping[str, str], port: int = 0
) -> Iterator[Server]:
    """Run a command that ends in a port option, and yield once it answers."""
    port = port or unused_port()
    process = subprocess.Popen(
        [*command, str(port)], env={**os.environ, **environment}, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 60
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield Server(f"http://localhost:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


def settle(page: Page) -> None:
    """Wait until the page's script has run to its end: every page has a footer, if an empty one."""
    page.wait_for_selector(".st-key-footer", state="attached")
    page.wait_for_selector("[data-test-script-state=notRunning]")


def print_budgets(rows: Sequence[tuple[str, float, float]]) -> bool:
    """Print rows of a name, a value and its budget, and tell whether any budget is missed."""
    for name, value, budget in rows:
        print(
            f"{name:<56}{value:>8.2f}  budget {budget:<5g}{'ok' if value <= budget else 'MISSED'}"
        )
    return any(value > budget for _, value, budget in rows)


def _answers(port: int) -> bool:
    """Tell whether a server answers a request.

    A connection alone is no proof: `whichnewer app` opens the port for a moment to see if it can.
    """
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=30) as client:
            client.sendall(b"GET /_stcore/health HTTP/1.0\r\nHost: localhost\r\n\r\n")
            return bool(client.recv(1))
    except OSError:
        return False
