"""Reading a talk's file: its front matter, and its slides as Markdown tokens. It needs no run."""

import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from ...errors import WhichNewerError
from ...room.words import SLOT
from ...tables.content import encoding, reading
from .words import DEFAULTS

OURS = Path(__file__).with_name("talk.md")
FORMAT_VERSION = 1
PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_PICTURE = re.compile(r"!\[([^\]]*)\]\(((?:[^()\n]|\([^()\n]*\))+)\)")
_TEXTS, _TABLES = ("version", "title", "author", "language"), ("words", "labels")
_MOST_BYTES = 1_000_000


class Place(NamedTuple):
    path: Path
    line: int

    def below(self, text: str) -> "Place":
        """Where `text` ends, if it starts here."""
        return Place(self.path, self.line + text.count("\n"))

    def error(self, problem: str) -> WhichNewerError:
        return WhichNewerError(f"{self.path.name}, line {self.line}: {problem}")

    def unknown(self, what: str, name: str, valid: Iterable[str]) -> WhichNewerError:
        names = list(valid)
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, names, 1, 0.75))
        choice = f"Choose from: {', '.join(names)}." if names else "It takes none."
        return self.error(f"there is no {what} '{name}'.{hint} {choice}")


class Call(NamedTuple):
    """A placeholder or a claim as written: `name option=value`."""

    name: str
    options: dict[str, str]
    place: Place

    @classmethod
    def read(cls, text: str, place: Place) -> "Call":
        try:
            name, *rest = shlex.split(re.sub("[“”„]", '"', text)) or [""]
        except ValueError as error:
            raise place.error(f"a quotation mark in '{text.strip()}' is not closed.") from error
        if loose := [word for word in rest if "=" not in word]:
            raise place.error(f"write '{loose[0]}' as an option with a value, like rounds=3.")
        return cls(name, dict(word.split("=", 1) for word in rest), place)


@dataclass
class Draft:
    """A slide as written. It is shown if each of its `claims` is as wanted: true or false."""

    place: Place
    tokens: list[Token] = field(default_factory=list)
    notes: list[tuple[str, Place]] = field(default_factory=list)
    claims: list[tuple[Call, bool]] = field(default_factory=list)
    is_else: bool = False
    """Whether it only stands in for the slide before it."""

    def calls(self) -> Iterator[Call]:
        for token in self.tokens:
            yield from (c.meta["call"] for c in token.children or () if c.type == "placeholder")
        for note, place in self.notes:
            for found in PLACEHOLDER.finditer(note):
                yield Call.read(found[1], place.below(note[: found.start()]))


@dataclass(frozen=True)
class Script:
    path: Path
    drafts: list[Draft]
    title: str = ""
    author: str = ""
    language: str = "en"
    words: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    """Phrases of the charts and figures, and what to say instead."""


def read_script(path: Path) -> Script:
    if not path.is_file():
        raise WhichNewerError(
            f"There is no talk in {path}. `whichnewer export -o talk.md` writes one to edit."
        )
    if path.stat().st_size > _MOST_BYTES:
        raise WhichNewerError(f"{path.name} is over 1 MB. A talk is a Markdown file.")
    with reading(path):
        text = path.read_text(encoding(path))
    return parse(text, path)


def parse(text: str, path: Path) -> Script:
    body = text.lstrip()
    start = Place(path, 1).below(text[: len(text) - len(body)])
    settings, drafts = {}, [Draft(start)]
    for token in MARKDOWN.parse(body):
        place = Place(path, start.line + (token.map[0] if token.map else 0))
        if token.type == "front_matter":
            settings = _front_matter(token.content, Place(path, start.line + 1))
        elif token.type == "hr" and token.level == 0:
            drafts.append(Draft(place))
        else:
            if not drafts[-1].tokens:
                drafts[-1].place = place
            drafts[-1].tokens += _without_comments(token, place, drafts[-1])
    if not (drafts := [draft for draft in drafts if draft.tokens]):
        raise WhichNewerError(f"{path.name} has no slide. Start one with a line like: # Hello")
    return Script(path, drafts, **settings)


def _without_comments(token: Token, place: Place, draft: Draft) -> list[Token]:
    """The draft gets the comments. What is left of a block of HTML becomes a paragraph."""
    if token.type == "html_block":
        for found in COMMENT.finditer(token.content):
            _comment(found[1], place.below(token.content[: found.start()]), draft)
        rest = COMMENT.sub(lambda found: "\n" * found[0].count("\n"), token.content)
        if "<!--" in rest:
            raise place.error("this note has no end. Close it with -->")
        if not rest.strip():
            return []
        (inline,) = MARKDOWN.parseInline(rest)
        _without_comments(inline, place, draft)
        return [Token("paragraph_open", "p", 1), inline, Token("paragraph_close", "p", -1)]
    token.meta["place"] = here = place
    for child in token.children or ():
        child.meta["place"] = here
        if child.type == "placeholder":
            child.meta["call"] = Call.read(child.content, here)
        elif child.type == "text" and re.search(r"\{\{ *\w", child.content):
            raise here.error("a placeholder is not closed. End it with }}")
        elif child.type == "html_inline" and (note := COMMENT.fullmatch(child.content)):
            _comment(note[1], here, draft)
            child.hidden = True
        here = here.below("\n" if child.type.endswith("break") else child.content)
    return [token]


def _comment(text: str, place: Place, draft: Draft) -> None:
    if text.strip() == "else":
        draft.is_else = True
    elif condition := re.fullmatch(r"\s*if:\s*(not\s)?(.*)", text, re.DOTALL):
        draft.claims.append((Call.read(condition[2], place), not condition[1]))
    else:
        draft.notes.append((text, place))


def _front_matter(text: str, place: Place) -> dict[str, Any]:
    """From YAML's nodes, which know their lines, and leave `language: no` a word."""

    def line_of(mark: Any) -> Place:
        return Place(place.path, place.line + (mark.line if mark else 0))

    def entries(node: yaml.Node) -> Iterator[tuple[str, yaml.Node, Place]]:
        if isinstance(node, yaml.MappingNode):
            yield from ((words(key), value, line_of(key.start_mark)) for key, value in node.value)
        elif node.value:
            raise line_of(node.start_mark).error("write lines like 'title: My talk' here.")

    def words(node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise line_of(node.start_mark).error("put this text in quotation marks.")
        return node.value

    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise line_of(getattr(error, "problem_mark", None)).error(
            "the front matter is not YAML. Indent with spaces, and put a text that holds "
            "a colon or starts with a brace in quotation marks."
        ) from error
    settings: dict[str, Any] = {}
    for key, node, here in entries(root) if root else ():
        if key in _TEXTS:
            settings[key] = words(node)
        elif key in _TABLES:
            settings[key] = {name: words(value) for name, value, _ in entries(node)}
        else:
            raise here.unknown("setting", key, _TEXTS + _TABLES)
        for name, value, line in entries(node) if key == "words" else ():
            _check_word(name, words(value), line)
    if (version := settings.pop("version", "1")) != str(FORMAT_VERSION):
        raise WhichNewerError(
            f"{place.path.name} has version {version}, and this release reads {FORMAT_VERSION}. "
            "Upgrade whichnewer."
        )
    return settings


def _check_word(name: str, text: str, place: Place) -> None:
    if name not in DEFAULTS:
        raise place.unknown("word", name, DEFAULTS)
    slots = dict.fromkeys([*SLOT.findall(DEFAULTS[name]), "comparative"])
    for slot in SLOT.findall(text):
        if slot not in slots:
            raise place.unknown(f"slot in '{name}' called", slot, slots)


def _placeholder(state: StateInline, silent: bool) -> bool:
    if not (found := PLACEHOLDER.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("placeholder", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _picture(state: StateInline, silent: bool) -> bool:
    """One that CommonMark leaves as text, as it does when the name has a space."""
    if not (found := _PICTURE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.content = found[1]
        token.attrs["src"] = re.sub(r'\s"[^"]*"$', "", found[2].strip()).strip(" \"'")
    state.pos = found.end()
    return True


# Without "lheading", a line of dashes ends a slide even right under its text.
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("lheading")
MARKDOWN.use(front_matter_plugin)
MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False)
MARKDOWN.inline.ruler.before("emphasis", "placeholder", _placeholder)
MARKDOWN.inline.ruler.after("image", "loose_image", _picture)
