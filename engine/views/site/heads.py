"""Write what a page says of itself: its icon and, for link previews, its words and picture."""

from html import escape
from io import BytesIO
from urllib.parse import quote, urlsplit

from ...errors import WhichNewerError
from ...scale import Scale
from .. import modules, theme

PICTURE = "preview.png"
_SIZE, _SHARPER = (1200, 630), 2
_PAPER, _INK, _ACCENT, _LINE = "#fbfaf6", "#1e1d24", "#7459e8", "#d8d7d4"


def checked_address(url: str) -> str:
    """Check the site's address, and give it with a slash at its end."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise WhichNewerError(
            f"'{url}' is not the address of a site. Give --url as in https://example.org/quiz/."
        )
    return url.removesuffix("index.html").rstrip("/") + "/"


def head(title: str, description: str, picture: str | None) -> str:
    """Write the HTML of a page's head. It names no address, so a preview keeps a link's game."""
    icon = quote((modules.WEB / "icon.svg").read_text("utf-8"))
    tags = [("name", "description", description)]
    if picture:
        shown = {"title": title, "description": description, "image": picture, "type": "website"}
        tags += [("property", f"og:{name}", content) for name, content in shown.items()]
        tags += [("name", "twitter:card", "summary_large_image")]
    lines = [f'<meta {kind}="{name}" content="{escape(content)}">' for kind, name, content in tags]
    return "\n".join([*lines, f'<link rel="icon" href="data:image/svg+xml,{icon}">'])


def picture(scale: Scale) -> bytes:
    """Draw the preview's picture: the question above two cards, whose words are only bars."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_SIZE[0] * _SHARPER, _SIZE[1] * _SHARPER), _PAPER)
    pen = ImageDraw.Draw(image)

    def box(left: int, top: int, width: int, height: int, fill: str, edge: str = "") -> None:
        corners = [_SHARPER * n for n in (left, top, left + width, top + height)]
        pen.rounded_rectangle(corners, _SHARPER * min(28, height // 2), fill, edge or None, 8)

    def words(middle: int, level: int, text: str, size: float, fill: str) -> None:
        font = ImageFont.load_default(_SHARPER * size)
        pen.text((_SHARPER * middle, _SHARPER * level), text, fill, font, "mm", stroke_width=1)

    words(600, 115, scale.question, min(104, 1900 / len(scale.question)), _INK)
    cards = ((80, _LINE, theme.OLDER), (620, _ACCENT, theme.NEWER))
    for side, (left, edge, tint) in enumerate(cards):
        box(left, 225, 500, 330, "white", edge)
        box(left + 32, 253, 64, 64, _ACCENT)
        words(left + 64, 286, theme.SIDES[side], 40, "white")
        for line, widths in enumerate(((120, 70, 200), (180, 140, 70), (80, 190, 110), (150, 90))):
            start = left + 34
            for place, width in enumerate(widths[:: 1 - 2 * side]):
                box(start, 350 + 46 * line, width, 22, _LINE if (line + place) % 3 != 1 else tint)
                start += width + 18
    image.reduce(_SHARPER).save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()
