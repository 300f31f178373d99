"""Find the text of a web page that no reader sees, by the page's own styles.

Each element gets its properties as in a browser: from its attributes, from the page's style sheets,
and from its `style`. A sheet in another file is not loaded. Text that such a sheet could make
visible counts as visible.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError
from tinycss2.color4 import Color, parse_color

from .legibility import BLACK, SMALLEST_TYPE, WHITE, Colour, is_too_faint

Properties = dict[str, str]

_ALWAYS_HIDDEN = "[hidden]:not([hidden=until-found]), [popover], dialog:not([open]), del, s, strike"
_NAMED_AS_HIDDEN = (  # by a sheet elsewhere
    ":is(.hidden, .is-hidden, .invisible):not([class*=':']), [class=d-none], .redacted"
)
_OF_ANOTHER_SHEET = "link[rel~=stylesheet i], meta[name=color-scheme]"
_OF_OTHER_COLOURS = re.compile(r"@import|(?<!-)color-scheme")
"""With a colour scheme, the browser's own sheet may make the page dark."""
_OF_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color"}
_GROUPS_OF_RULES = ("media", "layer", "supports")
_NOT_ON_A_DESKTOP = re.compile(r"print|speech|handheld|max-|prefers-|not ", re.IGNORECASE)
_MATTERS = re.compile(
    r"display|visibility|mso-hide|text-decoration(?:-line)?|opacity|color|font(?:-size)?"
    r"|background(?:-color|-image)?|left|top|margin-left|text-indent|overflow|(?:max-)?height|width"
    r"|(?:transition|animation)(?:-\w+)?"
)
_SHORTHANDS = {"background": ["background-color", "background-image"], "font": ["font-size"]}
_LENGTH = re.compile(r"(?<!\S)(-?\d*\.?\d+(?=[a-z%])|0(?:\.0+)?)([a-z%]*)(?![\d.])")
_POINTS_IN = {"": 1, "pt": 1, "px": 0.75, "mm": 2.8, "cm": 28, "in": 72}
_USUAL_TYPE = 12.0  # points
_OFF_THE_SCREEN = -700  # points


class _Looks(NamedTuple):
    """Text inherits these looks. A colour is None if it cannot be known."""

    ink: Colour | None = None
    ground: Colour | None = None
    size: float = _USUAL_TYPE
    is_transparent: bool = False

    @property
    def is_legible(self) -> bool:
        if self.is_transparent or self.size < SMALLEST_TYPE:
            return False
        return not (self.ink and self.ground and is_too_faint(self.ink, self.ground))


def unseen(page: LexborHTMLParser) -> set[int]:
    """Give the `mem_id`s of the elements and the pieces of text that are hidden or struck out."""
    found = {node.mem_id for node in page.css(_ALWAYS_HIDDEN)}
    properties = _properties(page)
    if not properties or page.root is None:
        return found
    sheet = "".join(style.text() for style in page.css("style"))
    has_other_sheet = bool(page.css_first(_OF_ANOTHER_SHEET) or _OF_OTHER_COLOURS.search(sheet))
    to_visit = [(page.root, _Looks() if has_other_sheet else _Looks(BLACK, WHITE))]
    while to_visit:
        node, looks = to_visit.pop()
        own = properties.get(node.mem_id, {})
        if node.is_text_node:
            if not looks.is_legible and (node.text_content or "").strip():
                found.add(node.mem_id)
        elif own and node.tag not in ("html", "body") and _is_not_drawn(own):
            found.add(node.mem_id)
        elif node.is_element_node:
            if has_other_sheet and ("class" in node.attrs or "id" in node.attrs):
                looks = _Looks()
            inside = _changed(looks, own) if own else looks
            to_visit += [(child, inside) for child in node.iter(include_text=True)]
    return found


def _properties(page: LexborHTMLParser) -> dict[int, Properties]:
    """Gather each element's properties under its `mem_id`. A later source beats an earlier one."""
    found = defaultdict[int, Properties](dict)
    for node in page.css(_NAMED_AS_HIDDEN):
        found[node.mem_id]["display"] = "none"
    for node in page.css("font[color], body[text], [bgcolor], [background]"):
        found[node.mem_id] |= _from_attributes(node)
    styles = page.css("style:not([media=print])")
    for selector, own in _rules("\n".join(style.text() for style in styles)):
        with suppress(SelectolaxError):  # a browser also skips a rule that it does not understand
            for node in page.css(selector):
                found[node.mem_id] |= own
    for node in page.css("[style]"):
        found[node.mem_id] |= _declared(node.attrs.get("style") or "")
    for own in found.values():
        own |= {name[1:]: value for name, value in own.items() if name.startswith("!")}
    return found


def _from_attributes(node: LexborNode) -> Properties:
    """Read the attributes with which older pages set their colours."""
    own = {"background-image": "url()"} if "background" in node.attrs else {}
    for attribute, name in _OF_ATTRIBUTES.items():
        if value := node.attrs.get(attribute):
            own[name] = re.sub(r"^(?=[0-9a-f]{6}$)", "#", value.strip().lower())
    return own


@lru_cache(maxsize=8)  # a site's pages share their sheet
def _rules(sheet: str) -> list[tuple[str, Properties]]:
    """List a sheet's selectors with their properties, the least specific first."""
    rules = [
        (selector.strip(), own)
        for rule in _on_a_desktop(tinycss2.parse_stylesheet(sheet))
        if (own := _declared(tinycss2.serialize(rule.content)))
        for selector in re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
        if selector.strip() and "::" not in selector
    ]
    return sorted(rules, key=lambda rule: (rule[0].count("#"), len(re.findall("[.[:]", rule[0]))))


def _on_a_desktop(rules: list[Any]) -> Iterator[Any]:
    """Give the rules that hold on a wide screen."""
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword in _GROUPS_OF_RULES:
            holds = not _NOT_ON_A_DESKTOP.search(tinycss2.serialize(rule.prelude))
            if holds and rule.content:
                yield from _on_a_desktop(tinycss2.parse_blocks_contents(rule.content))


@lru_cache(maxsize=1000)  # Word repeats a few styles on every paragraph
def _declared(style: str) -> Properties:
    """Read those of a style's properties that can hide text or show it.

    One that is `!important` has a ! before its name.
    """
    own = {}
    for each in tinycss2.parse_blocks_contents(style):
        if each.type == "declaration" and _MATTERS.fullmatch(name := each.lower_name):
            value = tinycss2.serialize(each.value).strip().lower()
            for part in _SHORTHANDS.get(name, [name]):
                own[f"!{part}" if each.important else part] = value
    return own


def _is_not_drawn(own: Properties) -> bool:
    """Tell whether an element is hidden, struck out, off the screen, or in a box of no size."""
    if own.get("display") == "none" or own.get("visibility") in ("hidden", "collapse"):
        return True
    lines = own.get("text-decoration", "") + own.get("text-decoration-line", "")
    if own.get("mso-hide") == "all" or "line-through" in lines:
        return True
    if any(name.startswith(("transition", "animation")) for name in own):
        return False  # it is about to fade in, or to unfold
    shifts = [_points(own.get(name)) for name in ("left", "top", "margin-left", "text-indent")]
    sides = [_points(own.get(name)) for name in ("height", "max-height", "width")]
    is_shut = own.get("overflow") == "hidden" and min(sides) < 1
    return is_shut or min(shifts) < _OFF_THE_SCREEN or _points(own.get("opacity")) == 0


def _changed(looks: _Looks, own: Properties) -> _Looks:
    """Apply an element's own properties to the looks that it inherits."""
    if own.get("color", "inherit") not in ("inherit", "currentcolor"):
        ink = parse_color(own["color"])
        looks = looks._replace(ink=_opaque(ink), is_transparent=getattr(ink, "alpha", 1) == 0)
    if "font-size" in own:
        looks = looks._replace(size=_points(own["font-size"], looks.size))
    if re.search(r"url\(|gradient\(|var\(", own.get("background-image", "")):
        return looks._replace(ground=None, is_transparent=False)  # the picture may fill the letters
    for part in tinycss2.parse_component_value_list(own.get("background-color", "")):
        ground = parse_color(part)
        if (part.type == "function" or ground) and getattr(ground, "alpha", 1) > 0:
            looks = looks._replace(ground=_opaque(ground))
    return looks


def _opaque(colour: Any) -> Colour | None:
    """Give the red, green and blue of a plain colour, and None for any other."""
    if not isinstance(colour, Color) or colour.alpha < 1 or colour.space not in ("srgb", "hsl"):
        return None
    shares = [share or 0 for share in colour.to("srgb").coordinates]  # CSS has "none" for 0
    red, green, blue = (round(255 * share) for share in shares)
    return red, green, blue


def _points(value: str | None, type_size: float = _USUAL_TYPE) -> float:
    """Read the first length in a value. Without one that is known, give the usual size of type."""
    if not (found := _LENGTH.search(value or "")):
        return _USUAL_TYPE
    units = _POINTS_IN | {"em": type_size, "%": type_size / 100}
    number = float(found[1])
    if found[2] in units:
        return number * units[found[2]]
    return _USUAL_TYPE if number else 0
