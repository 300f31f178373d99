"""A talk as one HTML document, with Plotly inside it. It asks for nothing else."""

import gzip
import hashlib
import json
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path

from plotly.offline import get_plotlyjs

from .slide import Talk

_HERE = Path(__file__).parent / "web"
_STYLES = ("slides.css", "votes.css", "controls.css")
_SCRIPTS = ("slides.js", "link.js", "votes.js", "controls.js", "presenter.js", "start.js")


def document(talk: Talk, is_room: bool = False, is_for_print: bool = False) -> str:
    """The slides of the Room page, `is_room`, start wherever their room stands.

    A browser that prints does not wait for Plotly to be unpacked, so it gets it as it is.
    """
    data = {
        "key": talk.key,
        "isRoom": is_room,
        "words": talk.words,
        "leftOut": talk.remarks,
        "pictures": talk.pictures,
        "rounds": [{"newer": q.newer, "model": q.model, "gap": q.gap} for q in talk.questions],
        "slides": [{k: v for k, v in vars(s).items() if k != "html"} for s in talk.slides],
    }
    in_script = json.dumps(data).replace("<", "\\u003c")
    sections = "".join(
        f'<section data-part="{slide.part}"><span class="number">{n} / {len(talk.slides)}</span>'
        f"{slide.html}</section>"
        for n, slide in enumerate(talk.slides, 1)
    )
    style, script, controls = _read(*_STYLES), _read(*_SCRIPTS), _read("controls.html")
    plotly, plotly_hash = _packed_plotly()
    library = f'<script id="plotly" type="application/gzip">{plotly}</script>'
    if is_for_print:
        library = f"<script>{get_plotlyjs()}</script>"
    policy = "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
    policy += f"base-uri 'none'; script-src {_hash(script)} {plotly_hash}"
    return (
        f'<!doctype html><html lang="{escape(talk.language)}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(talk.title)}</title><link rel="icon" href="data:,"><style>{style}</style>'
        f'<body><div id="wall"><main>{sections}</main></div>{controls}'
        f"<!-- plotly.js, by Plotly, Inc., under the MIT licence -->{library}"
        f'<script id="talk" type="application/json">{in_script}</script><script>{script}</script>'
    )


def _read(*names: str) -> str:
    return "\n".join((_HERE / name).read_text("utf-8") for name in names)


def _hash(script: str) -> str:
    """By which the policy lets this script run, and no other."""
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def _packed_plotly() -> tuple[str, str]:
    """A third of the size. Streamlit copies the document several times for each visitor."""
    source = get_plotlyjs()
    return b64encode(gzip.compress(source.encode(), 4, mtime=0)).decode(), _hash(source)
