"""A Markdown file is read into a script, and a fault in it is named by its line."""

import inspect
import re
import shlex
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it.token import Token

from ...errors import WhichNewerError

PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
HAS_FAULT = "it has a fault"
_FEW, _MANY = 12, 80  # names that a message lists: beside a near one, and with none


class Fault(WhichNewerError):
    """Something in the file cannot be shown as it was meant."""


OnFault = Callable[[Fault], None] | None
"""A callback hears of each fault, so that the work goes on. With None, the first is raised."""


@contextmanager
def reporting(on_fault: OnFault) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        if on_fault is None:
            raise
        on_fault(fault)


class Place(NamedTuple):
    path: Path
    line: int

    def below(self, text: str) -> "Place":
        """Find where `text` ends, if it starts here."""
        return Place(self.path, self.line + text.count("\n"))

    def remark(self, words: str) -> str:
        return f"{self.path.name}, line {self.line}: {words}"

    def error(self, problem: str) -> Fault:
        return Fault(self.remark(problem))

    def unknown(self, what: str, name: str, valid: Iterable[str]) -> Fault:
        names = list(valid)
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, names, 1, 0.75))
        if len(names) <= (_FEW if hint else _MANY):
            hint += f" Choose from: {', '.join(names)}." if names else " It takes none."
        elif not hint:
            hint = f" The nearest are: {', '.join(get_close_matches(name, names, 5, 0))}."
        return self.error(f"there is no {what} '{name}'.{hint}")


class Line(NamedTuple):
    text: str
    place: Place
    is_code: bool = False


class Call(NamedTuple):
    """A call is a placeholder or a claim as written: `name option=value`."""

    name: str
    options: dict[str, str]
    place: Place

    @classmethod
    def read(cls, text: str, place: Place) -> "Call":
        if text.lstrip().startswith(("<", "%", "$")):
            raise place.error(
                f"{{{{{text:.40}}}}} is another program's code, and is not run here. Write out "
                "what it stands for, and put a note between <!-- and -->."
            )
        try:
            name, *rest = shlex.split(re.sub("[“”„]", '"', " ".join(text.split()))) or [""]
        except ValueError as error:
            raise place.error(f"a quotation mark in '{text.strip()}' is not closed.") from error
        if loose := [word for word in rest if "=" not in word]:
            raise place.error(f"write '{loose[0]}' as an option with a value, like rounds=3.")
        return cls(name, dict(word.split("=", 1) for word in rest), place)

    def check(self, what: str, table: Mapping[str, Callable[..., Any] | None]) -> None:
        """Check the name, and that the options are parameters of its function in `table`."""
        if self.name not in table:
            raise self.place.unknown(what, self.name, table)
        function = table[self.name]
        options = list(inspect.signature(function).parameters.values())[1:] if function else []
        for given in self.options:
            if given not in (names := [option.name for option in options]):
                raise self.place.unknown(f"option of {self.name} called", given, names)
        for option in options:
            if option.default is option.empty and option.name not in self.options:
                raise self.place.error(f"the {what} '{self.name}' needs {option.name}=NAME.")


@dataclass
class Section:
    """A section is a slide or a chapter as written.

    It shows if each of its `claims` is as wanted.
    """

    place: Place
    tokens: list[Token] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    claims: list[tuple[Call, bool]] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    """The calls are the placeholders of the text in their order, and then those of the notes."""
    heading: str = ""
    """The heading is the first of the section's largest ones, as written."""
    is_else: bool = False
    """An `else` section only stands in for the section before it."""
    withheld: str = ""
    """If no run shows the section, this says why."""


@dataclass(frozen=True)
class Dialect:
    """A dialect defines what one kind of file may say.

    The tables' functions take the findings first. Their other parameters are the options.
    """

    kind: str
    """The file is called by this word, such as "talk"."""
    part: str
    """A section is called by this word, such as "slide"."""
    command: str
    """This command writes such a file to edit."""
    figures: Mapping[str, Callable[..., str]]
    """These placeholders stand for words or a number."""
    blocks: Mapping[str, Callable[..., Any]]
    """These placeholders, such as charts, need a paragraph of their own."""
    claims: Mapping[str, Callable[..., bool]]
    own: Collection[str] = ()
    """These further placeholders for words take no options, and the builder fills them in."""
    words: Mapping[str, str] = field(default_factory=dict)
    """The front matter's `words` may replace these."""
    has_slides: bool = False
    """With slides, each section fills a screen, and a deck of Quarto's is cut at its headings."""
    review: Callable[[Section, Section | None], None] = lambda section, before: None
    """The review is a last check of a section, given the one before it. It may raise a fault."""

    @property
    def placeholders(self) -> dict[str, Callable[..., Any] | None]:
        return {**dict.fromkeys(self.own), **self.figures, **self.blocks}


@dataclass(frozen=True)
class Script:
    path: Path
    dialect: Dialect
    sections: list[Section]
    remarks: list[str]
    """The author should hear these remarks, though the file can be shown."""
    title: str = ""
    author: str = ""
    language: str = "en"
    words: dict[str, str] = field(default_factory=dict)
    labels: dict[str, Line] = field(default_factory=dict)
    """A file of release 0.1 translates phrases by labels. `migrations` makes words of them."""


def without_quotations(text: str) -> str:
    """Put a 0 for each piece of code and each placeholder, since their words are harmless."""
    return re.sub(r"(?<!`)(``?)(?!`).+?\1", "0", PLACEHOLDER.sub("0", text))
