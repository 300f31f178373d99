"""Playwright drives only its own builds of WebKit and Firefox, so these drive Debian's.

WebKit speaks WebDriver, and Firefox speaks WebDriver BiDi. Both take the same input actions.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import requests
from websockets.sync.client import connect

from benchmarks.driving import unused_port

FIREFOX = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
PATIENCE = 120
KEYS = {"Enter": "\ue007", "PageUp": "\ue00e", "PageDown": "\ue00f", "End": "\ue010"}
KEYS |= {"ArrowLeft": "\ue012", "ArrowRight": "\ue014"}
# In the app, each part of a page has a shadow root.
_SCRIPT = """(async () => {
  const under = (root) => [...root.querySelectorAll("*")].flatMap(
    (each) => (each.shadowRoot ? [each, ...under(each.shadowRoot)] : [each]));
  const all = (selector) => under(document).filter((each) => each.matches(selector));
  const one = (selector) => all(selector)[0];
  return JSON.stringify((await (%s)) ?? null);
})()"""
_WATCH = """(window.errors = [], addEventListener("error", (event) => errors.push(event.message)),
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))))"""
# With no DNS it reaches only an address such as 127.0.0.1. The rest saves it some processes.
_FIREFOX_SETTINGS = """user_pref("network.dns.disabled", true);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
"""


class Window:
    """A test uses a browser's window through this. A subclass speaks the protocol."""

    def goto(self, url):
        self._navigate(url)
        self.evaluate(_WATCH)

    def evaluate(self, expression):
        """Evaluate JavaScript, in which `one(selector)` and `all(selector)` find elements."""
        return json.loads(self._evaluate(_SCRIPT % expression))

    def wait_for(self, expression):
        """Wait until an expression is truthy, and return its value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert self.errors() == []
            assert time.monotonic() < deadline, f"Still false: {expression}"
            time.sleep(0.1)
        return value

    def errors(self):
        """List what the page's scripts have thrown since it was loaded."""
        thrown = self.evaluate("window.errors ?? []")
        return [error for error in thrown if not error.startswith("ResizeObserver loop")]

    def press(self, *keys):
        steps = [
            {"type": step, "value": KEYS.get(key, key)}
            for key in keys
            for step in ("keyDown", "keyUp")
        ]
        self._perform({"type": "key", "id": "keyboard", "actions": steps})

    def drag(self, element, start, end):
        """Press on an element at one share of its width, and let go at another."""
        self.wait_for(f"{element}?.getBoundingClientRect().width")
        self.evaluate(f"{element}.scrollIntoView({{ block: 'center', behavior: 'instant' }})")
        box = self._box_at_rest(element)

        def to(share):
            x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
            return {"type": "pointerMove", "x": round(x), "y": round(y)}

        down, up = ({"type": step, "button": 0} for step in ("pointerDown", "pointerUp"))
        moves = [] if start == end else [to((start + end) / 2), to(end)]
        self._perform({"type": "pointer", "id": "mouse", "actions": [to(start), down, *moves, up]})

    def click(self, element):
        self.drag(element, 0.5, 0.5)

    def _box_at_rest(self, element):
        """Wait until an element has stopped moving, as Playwright does before it presses one."""
        before = None
        while (box := self.evaluate(f"{element}.getBoundingClientRect()")) != before:
            before = box
            time.sleep(0.2)
        return box


class WebKit(Window):
    def __init__(self, http, address):
        self.http, self.address = http, address
        self.address += "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", width=1280, height=900)
        self.call("/timeouts", script=1000 * PATIENCE)

    def call(self, path, **body):
        reply = self.http.post(self.address + path, json=body, timeout=2 * PATIENCE)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def _navigate(self, url):
        self.call("/url", url=url)

    def _evaluate(self, script):
        return self.call("/execute/sync", script=f"return {script}", args=[])

    def _perform(self, source):
        self.call("/actions", actions=[source])


class Firefox(Window):
    def __init__(self, line):
        self.line, self.numbers = line, count()
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.line.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.line.recv(2 * PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def _navigate(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def _evaluate(self, script):
        target = {"context": self.context}
        done = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]["value"]

    def _perform(self, source):
        self.call("input.performActions", context=self.context, actions=[source])


@contextmanager
def webkit(home):
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with _running(screen, home, stdout=subprocess.PIPE, text=True) as xvfb:
        settings = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "NO_AT_BRIDGE": "1"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # it has no graphics card to use
        port = unused_port()
        with _running(["WebKitWebDriver", f"--port={port}"], home, settings) as driver:
            _wait_until_listening(driver, port)
            with requests.Session() as http:
                http.trust_env = False
                window = WebKit(http, f"http://127.0.0.1:{port}/session")
                yield window
                http.delete(window.address)


@contextmanager
def firefox(home):
    (home / "user.js").write_text(_FIREFOX_SETTINGS)
    port = unused_port()
    command = [FIREFOX, "--headless", "--no-remote", "--profile", home]
    command += ["--window-size=1280,900", f"--remote-debugging-port={port}", "about:blank"]
    with _running(command, home) as browser:
        _wait_until_listening(browser, port)
        address = f"ws://127.0.0.1:{port}/session"
        with connect(address, proxy=None, max_size=None, open_timeout=PATIENCE) as line:
            yield Firefox(line)


@contextmanager
def _running(command, home, settings=None, **options):
    """Run a program in a home folder of its own, with no proxy."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, env=environment | (settings or {}), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _wait_until_listening(process, port):
    while True:
        assert process.poll() is None, f"{process.args[0]} did not start"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
