"""Pack the browser's code in `web/` to travel inside one page."""

import hashlib
import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from html import escape

from pydantic_core import to_jsonable_python

from .. import config

WEB = config.PROJECT / "web"
_IMPORT = re.compile(r'^((?:import|export|\})[^"\n;]*?(?:from )?)"(\.\.?/[^"]+\.js)";$', re.M)
_COMMENT = re.compile(r"^ *(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.M | re.S)
# An import map would do this, but not every browser lets one be added to Streamlit's running page.
# It has no top-level await: Safari fails if such a module is imported twice at once, as it is by
# two panels on one page (WebKit bug 242740).
_LINKER = """const addresses = {};
for (const [name, source] of %s) {
  const linked = source.replace(/"web:([^"]+)"/g, (_, other) => `"${addresses[other]}"`);
  addresses[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
}
const entryModule = import(addresses[%s]);
const start = async (host) => (await entryModule).default(host);
export default start;"""
_START = """
const data = JSON.parse(document.getElementById("view").textContent);
start({ data, parentElement: document.body });"""
_FRAME = "site/frame.js"
_START_IN_A_FRAME = """
const { data, frame } = JSON.parse(document.getElementById("view").textContent);
import(addresses["site/frame.js"]).then((framed) => start({ data, ...framed.default(frame) }));"""
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; connect-src 'self'; \
img-src 'self' data:; style-src 'unsafe-inline'; base-uri 'none'; script-src blob: 'sha256-{hash}'">
<title>{title}</title>
{head}
<style>body {{ margin: 0; }}
{style}</style>
<body>
<noscript>This page is drawn by JavaScript, which is switched off.</noscript>
<script id="view" type="application/json">{view}</script>
<script type="module">{script}</script>
"""


def document(
    entry: str, view: object, title: str, head: str = "", language: str = "en", frame: object = None
) -> str:
    """Make a page that gives `view` to the entry, and loads nothing from another host.

    `head` is HTML. With a `frame`, the page has the site's bar and foot.
    """
    entries = (entry, _FRAME) if frame else (entry,)
    code = script(*entries) + (_START_IN_A_FRAME if frame else _START)
    return _PAGE.format(
        language=escape(language),
        title=escape(title),
        head=head or '<link rel="icon" href="data:,">',
        style=style(*entries),
        view=in_script({"data": view, "frame": frame} if frame else view),
        script=code,
        hash=b64encode(hashlib.sha256(code.encode()).digest()).decode(),
    )


@cache
def script(entry: str, *others: str) -> str:
    """Pack `entry`, such as "game/app.js", and all that it imports into one module.

    Its default export, `start`, calls the entry's and returns a promise of the result. A page's
    Content-Security-Policy must allow scripts from `blob:`.
    """
    return _LINKER % (in_script(list(_all_sources(entry, *others).items())), in_script(entry))


@cache
def style(*entries: str) -> str:
    """Join `theme.css` and the .css file beside each module that the entries need."""
    sheets = ((WEB / name).with_suffix(".css") for name in ("theme", *_all_sources(*entries)))
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())


def in_script(view: object) -> str:
    """Write a view as JSON that cannot end the <script> that it stands in."""
    plain = to_jsonable_python(view, inf_nan_mode="null")
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _all_sources(*entries: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in entries:
        _sources(entry, found)
    return found


def _sources(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add a module's source to `found`, after the sources of all that it imports."""

    def linked(statement: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        _sources(other, found)
        return f'{statement[1]}"web:{other}";'

    if name not in found:
        found[name] = _IMPORT.sub(linked, _COMMENT.sub("", (WEB / name).read_text("utf-8")))
    return found
