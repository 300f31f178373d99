"""The pictures of a file. They come from its own folder, and each is stored once."""

import hashlib
import os
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from .script import Place
from .syntax import SPACER

_KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
_KINDS[".svg"] = "svg+xml"  # as a picture, it can neither run nor fetch anything
_MOST_MEGABYTES = 10


def as_html(token: Token, stored: dict[str, str]) -> str:
    path = find(token)
    content = path.read_bytes()
    if (key := hashlib.sha256(content).hexdigest()[:16]) not in stored:
        stored[key] = (
            f"data:image/{_KINDS[path.suffix.lower()]};base64,{b64encode(content).decode()}"
        )
    return f'<img data-picture="{key}" alt="{escape(token.content)}">'


def find(token: Token) -> Path:
    place: Place = token.meta["place"]
    name, folder = unquote(str(token.attrs["src"])).replace(SPACER, ""), place.path.resolve().parent
    is_address = re.match(r"\w+:|[/\\]{2}", name) or "\0" in name
    # Unlike Path.resolve, realpath bears a link that leads to itself.
    if is_address or not (path := Path(os.path.realpath(folder / name))).is_relative_to(folder):
        raise place.error(
            f"the picture '{name:.80}' is outside the folder of {place.path.name}. Copy it there."
        )
    if path.suffix.lower() not in _KINDS:
        raise place.error(f"'{name:.80}' is no picture. Use one of: {', '.join(_KINDS)}.")
    if not (os.access(path, os.R_OK) and path.is_file()):
        raise place.error(f"there is no picture '{name:.80}' in {folder} that can be read.")
    if path.stat().st_size > _MOST_MEGABYTES * 10**6:
        raise place.error(f"the picture '{name}' is over {_MOST_MEGABYTES} MB. Make it smaller.")
    return path
