"""A file's pictures come from its own folder, and each is stored once."""

import hashlib
import io
import os
import re
from base64 import b64encode
from functools import lru_cache
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from .script import Place
from .syntax import SPACER

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_SVG = "{http://www.w3.org/2000/svg}"
_MOST_MEGABYTES = 10
_MOST_MEGAPIXELS = 80


class _Undrawable(Exception):
    """No browser would draw this picture. The message says why, and what to do."""


def as_html(token: Token, stored: dict[str, str]) -> str:
    """Write the picture's tag. `stored` gains its data: URL, under the key that the tag names."""
    content, media_type = read(token)
    key = hashlib.sha256(content).hexdigest()[:16]
    if key not in stored:
        stored[key] = f"data:{media_type};base64,{b64encode(content).decode()}"
    return f'<img data-picture="{key}" alt="{escape(token.content)}">'


def read(token: Token) -> tuple[bytes, str]:
    """Read the picture's bytes and media type. A picture that cannot be drawn is a fault."""
    place: Place = token.meta["place"]
    name = unquote(str(token.attrs["src"])).replace(SPACER, "")
    content = _find(name, place).read_bytes()
    try:
        return content, _media_type(content)
    except _Undrawable as problem:
        raise place.error(f"the picture '{name:.80}' cannot be drawn: {problem}") from problem


def _find(name: str, place: Place) -> Path:
    """Find a picture's file. It must lie in the folder of the Markdown file, or below it."""
    folder = place.path.resolve().parent
    is_address = re.match(r"\w+:|[/\\]{2}", name) or "\0" in name
    # Unlike Path.resolve, realpath bears a link that leads to itself.
    if is_address or not (path := Path(os.path.realpath(folder / name))).is_relative_to(folder):
        raise place.error(
            f"the picture '{name:.80}' is outside the folder of {place.path.name}. Copy it there."
        )
    if path.suffix.lower() not in _SUFFIXES:
        raise place.error(f"'{name:.80}' is no picture. Use one of: {', '.join(_SUFFIXES)}.")
    if not (os.access(path, os.R_OK) and path.is_file()):
        raise place.error(f"there is no picture '{name:.80}' in {folder} that can be read.")
    if path.stat().st_size > _MOST_MEGABYTES * 10**6:
        raise place.error(f"the picture '{name}' is over {_MOST_MEGABYTES} MB. Make it smaller.")
    return path


@lru_cache(8)
def _media_type(content: bytes) -> str:
    """Find what the content is, whatever the file is called.

    The whole picture has to be readable.
    """
    if not content:
        raise _Undrawable("the file is empty.")
    if content.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
        _check_svg(content)
        return "image/svg+xml"  # in an <img>, it can neither run nor fetch anything
    return _raster_type(content)


def _raster_type(content: bytes) -> str:
    """Decode the whole picture, and give its media type."""
    from PIL import Image, UnidentifiedImageError

    too_large = f"it has over {_MOST_MEGAPIXELS} million pixels. Make it smaller."
    try:
        with Image.open(io.BytesIO(content), formats=_RASTER_FORMATS) as picture:
            if picture.width * picture.height > _MOST_MEGAPIXELS * 10**6:
                raise _Undrawable(too_large)
            picture.load()
            kind = "JPEG" if picture.format == "MPO" else str(picture.format)  # a phone's JPEG
            return Image.MIME[kind]
    except Image.DecompressionBombError as error:
        raise _Undrawable(too_large) from error
    except UnidentifiedImageError as error:
        raise _Undrawable(
            "whatever its name says, it is no PNG, JPEG, GIF, WebP or SVG. Save it as one of them."
        ) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise _Undrawable("the file is damaged or cut short. Save it again.") from error


def _check_svg(content: bytes) -> None:
    """Refuse an SVG that a browser would not draw whole in an `<img>`."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise _Undrawable(f"it is no well-formed SVG (see its line {error.lineno}).") from error
    if root.tag == "svg":
        raise _Undrawable(f'its <svg> lacks xmlns="{_SVG.strip("{}")}". Add that.')
    if root.tag != f"{_SVG}svg":
        raise _Undrawable("it is a web page or other markup, and no SVG. Save the picture itself.")
    for image in root.iter(f"{_SVG}image"):
        address = image.get("href") or image.get("{http://www.w3.org/1999/xlink}href") or ""
        if address and not address.strip().startswith(("data:", "#")):
            raise _Undrawable(f"it needs the file '{address:.60}'. Embed that in the SVG.")
