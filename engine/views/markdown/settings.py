"""Read the front matter, and tell the settings of other slide programs from slides and notes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

import yaml

from ..slots import SLOT
from .script import Line, OnFault, Place, reporting
from .voice import FAMILIES, KEYS, RUN_SLOTS

FORMAT_VERSION = 1
_TEXTS, _TABLES = ("version", "title", "author", "language"), ("words", "labels")
_OF_MARP = """marp theme style headingDivider size math paginate header footer class color
    backgroundColor backgroundImage backgroundPosition backgroundRepeat backgroundSize transition
    description keywords url image""".split()
_OF_OTHERS = """layout layoutClass background clicks clicksStart disabled hide hideInToc level
    preload routeAlias src zoom dragPos info highlighter drawings mdc fonts colorSchema aspectRatio
    separator verticalSeparator revealOptions highlightTheme css date subtitle authors format
    output""".split()
_KNOWN = {*_TEXTS, *_TABLES, "lang", *_OF_MARP, *_OF_OTHERS}
_KEY = re.compile(r"([\w-]+) *:(?:\s|$)")
_ENDED_BY_DOTS = re.compile(r"--- *\n((?:(?!---).*\n)+?)\.\.\. *$", re.M)


def keys_of(lines: Sequence[str]) -> list[str]:
    """List the names that these lines set.

    There are none if anything but YAML stands among them.
    """
    outer = [line for line in lines if line.strip() and not line.startswith((" ", "\t", "#", "- "))]
    found = [_KEY.match(line) for line in outer]
    return [key[1] for key in found if key] if all(found) else []


def without_pandocs_ending(text: str) -> str:
    """End the front matter with dashes where it ends with three dots, as Pandoc allows."""
    found = _ENDED_BY_DOTS.match(text)
    if found and keys_of(found[1].split("\n")):
        return f"---\n{found[1]}---{text[found.end() :]}"
    return text


def take_title_block(lines: list[Line]) -> dict[str, Any]:
    """Take Pandoc's `% title`, `% author` and `% date` off the start of a file, as settings."""
    block = [line.text for line in takewhile(lambda line: line.text.startswith("%"), lines[:3])]
    del lines[: len(block)]
    return dict(zip(("title", "author"), (text[1:].strip() for text in block), strict=False))


def is_front_matter(lines: Sequence[str]) -> bool:
    """Tell whether the lines between a file's first two rules are settings, and no section."""
    uncommented = [line.removeprefix("# ") for line in lines]
    opens_with_a_key = bool(lines and _KEY.match(lines[0]))
    return opens_with_a_key or not _KNOWN.isdisjoint(keys_of(lines) or keys_of(uncommented))


def of_one_section(lines: Sequence[str]) -> list[str]:
    """List the settings' names, if these lines are Slidev's settings for the next slide."""
    keys = keys_of(lines) if lines and lines[0].strip() and lines[0][0] != "-" else []
    are_many = len(keys) > 1 and all(key[0].islower() for key in keys)
    has_heading = any(line.startswith("#") for line in lines) and not all(map(str.strip, lines))
    return keys if (are_many or not _KNOWN.isdisjoint(keys)) and not has_heading else []


def in_comment(text: str) -> list[str]:
    """List the settings in a comment of Marp or reveal.js. A note has none."""
    if attribute := re.match(r"\s*(\.slide\b|\.element\b|fit(?=\s*$))", text):
        return [attribute[1]]
    keys = keys_of(text.strip().split("\n"))
    return keys if all(key.removeprefix("_") in _OF_MARP for key in keys) else []


def front_matter(
    lines: Sequence[Line], defaults: Mapping[str, str], unused: list[str], on_fault: OnFault
) -> dict[str, Any]:
    """Read the settings from YAML's nodes, which know their lines and leave `language: no` a word.

    `defaults` are the words that a file may replace. `unused` gains the settings that we lack.
    """

    def line_of(mark: Any) -> Place:
        return lines[min(mark.line if mark else 0, len(lines) - 1)].place

    def entries(node: yaml.Node) -> Iterator[tuple[str, yaml.Node, Place]]:
        if isinstance(node, yaml.MappingNode):
            yield from ((words(key), value, line_of(key.start_mark)) for key, value in node.value)
        elif node.value:
            raise line_of(node.start_mark).error("write lines like 'title: My title' here.")

    def words(node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise line_of(node.start_mark).error("put this text in quotation marks.")
        return node.value

    def person(node: yaml.Node) -> str:
        """Read an author, who in Quarto may be a name with an affiliation and more."""
        if not isinstance(node, yaml.MappingNode):
            return words(node)
        parts = {key: value for key, value, _ in entries(node)}
        names = [parts[key] for key in ("name", "literal", "given", "family") if key in parts]
        return " ".join(map(person, names)) if names else words(node)

    def take(key: str, node: yaml.Node, here: Place) -> None:
        key = "language" if key == "lang" else key
        if key == "author":
            people = node.value if isinstance(node, yaml.SequenceNode) else [node]
            settings[key] = ", ".join(map(person, people))
        elif key == "version":
            if words(node) != str(FORMAT_VERSION):
                raise here.error(
                    f"this is version {words(node)}, and this release reads {FORMAT_VERSION}. "
                    "Upgrade whichnewer."
                )
        elif key in _TEXTS:
            settings[key] = words(node)
        elif key == "words":
            settings[key] = {}
            for name, value, line in entries(node):
                with reporting(on_fault):
                    _check_word(name, words(value), line, defaults)
                    settings[key][name] = words(value)
        elif key == "labels":
            settings[key] = {name: Line(words(value), line) for name, value, line in entries(node)}
        elif key not in _KNOWN and get_close_matches(key.lower(), _TEXTS + _TABLES, 1, 0.8):
            raise here.unknown("setting", key, _TEXTS + _TABLES)
        else:
            unused.append(key)

    settings: dict[str, Any] = {}
    with reporting(on_fault):
        try:
            root = yaml.compose("\n".join(line.text for line in lines), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            raise line_of(getattr(error, "problem_mark", None)).error(
                "the front matter is not YAML. Indent with spaces, and put a text that holds "
                "a colon or starts with a brace in quotation marks."
            ) from error
        for entry in entries(root) if root else ():
            with reporting(on_fault):
                take(*entry)
    return settings


def _check_word(name: str, text: str, place: Place, defaults: Mapping[str, str]) -> None:
    if name.startswith(FAMILIES):
        return
    known = {**defaults, **KEYS}
    if name not in known:
        raise place.unknown("word", name, known)
    is_a_figures = "." in name and name not in KEYS
    always = RUN_SLOTS if is_a_figures else ["comparative"]
    slots = dict.fromkeys([*SLOT.findall(known[name]), *always])
    for slot in SLOT.findall(text):
        if slot not in slots:
            raise place.unknown(f"slot in '{name}' called", slot, slots)
