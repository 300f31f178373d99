"""A talk as one HTML document, which asks for nothing else."""

import hashlib
from base64 import b64encode
from html import escape
from pathlib import Path

from ...room.words import fill
from .. import modules
from .slide import Talk

_HERE = Path(__file__).parent / "web"
_NO_ICON = '<link rel="icon" href="data:,">'
_PARTS = "talk/parts.js"
_STYLES = ("slides.css", "votes.css", "controls.css")
_SCRIPTS = ("slides.js", "link.js", "votes.js", "controls.js", "start.js")


def document(
    talk: Talk, is_room: bool = False, is_for_print: bool = False, head: str = "", quiz: str = ""
) -> str:
    """The slides of the Room page, `is_room`, start wherever their room stands.

    On a site, `quiz` is the address that leads back.
    """
    desk = f"{modules.script('talk/desk.js')}\nstart();"
    data = {
        "key": talk.key,
        "isRoom": is_room,
        "words": talk.words,
        "leftOut": talk.remarks,
        "figureStyle": modules.style(_PARTS),
        "deskScript": desk,
        "pictures": talk.pictures,
        "rounds": [{"newer": q.newer, "model": q.model, "gap": q.gap} for q in talk.questions],
        "slides": [
            {k: v for k, v in vars(s).items() if k not in ("html", "line")} for s in talk.slides
        ],
    }
    in_script = modules.in_script(data)
    sections = "".join(
        f'<section data-part="{slide.part}"><span class="number">{n} / {len(talk.slides)}</span>'
        f"{slide.html}</section>"
        for n, slide in enumerate(talk.slides, 1)
    )
    style = _read(*_STYLES)
    script = (
        f"{modules.script(_PARTS)}\nconst parts = (await entryModule).default;\n{_read(*_SCRIPTS)}"
    )
    controls = fill(_read("controls.html"), **{k: escape(v) for k, v in talk.words.items()})
    if quiz:
        controls += f'<a id="quiz" href="{escape(quiz)}">{escape(talk.words["to_quiz"])}</a>'
    policy = "default-src 'none'; img-src 'self' data: blob:; style-src 'unsafe-inline'; "
    policy += f"base-uri 'none'; script-src blob: {_hash(script)} {_hash(desk)}"
    return (
        f'<!doctype html><html lang="{escape(talk.language)}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(talk.title)}</title>{head or _NO_ICON}<style>{style}</style>"
        f'<body><div id="wall"><main>{sections}</main></div>{controls}'
        f'<script id="talk" type="application/json">{in_script}</script>'
        f'<script type="module">{script}</script>'
    )


def _read(*names: str) -> str:
    return "\n".join((_HERE / name).read_text("utf-8") for name in names)


def _hash(script: str) -> str:
    """By which the policy lets this script run, and no other."""
    return f"'sha256-{b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
