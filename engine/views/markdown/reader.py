"""Reading a file into a script. All that can be found without a run is found here."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...errors import WhichNewerError
from ...tables.content import read_text
from . import markup, settings
from .script import (
    HAS_FAULT,
    PLACEHOLDER,
    Call,
    Dialect,
    Fault,
    Line,
    OnFault,
    Place,
    Script,
    Section,
    reporting,
)
from .sifting import Piece, sift
from .syntax import DEEPEST, MARKDOWN, SPACER, spaced

_MOST_BYTES = 1_000_000
_LAYOUT = re.compile(
    r"\s*(?:(?:</?(?:div|center|section|template|v-[\w-]+)\b[^<>]*>\s*)+|::\w+::\s*)"
)
_TEX = re.compile(r"(?<![\w:\\])\\[a-zA-Z]{2,}|\$\$(?![\w$ ])|[_^]\{")
_MISTYPED_NOTE = re.compile(r"(?:<--|!--) .*\w.*-->$")
_UNBREAKABLE_AFTER_MARK = re.compile(r"(?m)^( *(?:[#>*+-]+|\d+[.)]))\xa0")  # Option is still held
_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\]\n]+\]: +<?(?:https?:|mailto:|\S+\.\w{3,4}\b).*")
_FOREIGN = {
    r"\[\^[^\]\s]+\]": "a footnote shows as it is typed. For small print, start a line with #####",
    r"^\s*> *\[!\w+\]": "a callout shows as a quotation, with its [!…].",
    r"^[\s>]*(?:[-*+]|\d+[.)]) +\[[ xX]\] ": "a task's box shows as brackets.",
    r"^ {0,3}--\s*$": "two dashes do not split here. Write ---",
    r"^\s*(?:```|~~~)+ *(?:mermaid|plantuml)\b": "a diagram shows as code. Save it as a picture.",
    r"!\[\[": "this shows as text. For a picture, write ![](its name)",
    r"!\[(?:bg\b|(?:[^\]]* )?(?:w|h|width|height):\w)": (
        "a picture's place and size have no effect here. It takes the room that the words leave."
    ),
}
"""What other programs make of a line and we do not, with the remark on it."""


def read(path: Path, dialect: Dialect, on_fault: OnFault = None) -> Script:
    if not path.is_file():
        raise WhichNewerError(
            f"There is no {dialect.kind} in {path}. `{dialect.command}` writes one to edit."
        )
    if path.stat().st_size > _MOST_BYTES:
        raise WhichNewerError(f"{path.name} is over 1 MB. A {dialect.kind} is a Markdown file.")
    of_encoding: list[str] = []
    script = parse(read_text(path, of_encoding.append), path, dialect, on_fault)
    script.remarks.extend(of_encoding)
    return script


def parse(text: str, path: Path, dialect: Dialect, on_fault: OnFault = None) -> Script:
    text = _UNBREAKABLE_AFTER_MARK.sub(r"\1 ", re.sub(r"\r\n?", "\n", text))
    return _Reader(path, dialect, on_fault).read(text)


def _cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip(" >|"))


def _has_if(section: Section) -> bool:
    return not section.withheld if section.is_else else bool(section.claims)


class _Reader:
    def __init__(self, path: Path, dialect: Dialect, on_fault: OnFault) -> None:
        def counted(fault: Fault) -> None:
            self.faults += 1
            if on_fault is None:
                raise fault
            on_fault(fault)

        self.path, self.dialect, self.on_fault, self.faults = path, dialect, counted, 0
        self.remarks: list[str] = []
        self.unused: list[str] = []  # other programs' settings
        self.spoken: dict[str, Place] = {}  # where each such mark first stands
        self.links: dict[str, Any] = {}

    def read(self, text: str) -> Script:
        body = text.lstrip()
        start = Place(self.path, 1).below(text[: len(text) - len(body)])
        pieces, front = sift(body, start, self.on_fault), {}
        opens_with_a_rule = len(pieces) > 2 and not "".join(pieces[0].texts).strip()
        if has_front := opens_with_a_rule and settings.is_front_matter(pieces[1].texts):
            words = self.dialect.words
            front = settings.front_matter(pieces[1].lines, words, self.unused, self.on_fault)
            pieces = pieces[2:]
        shown = "\n".join(line for piece in pieces for line in piece.texts)
        MarkdownIt().parse("\n\n".join(_DEFINITION.findall(shown)), self.links)
        sections: list[Section] = []
        for n, piece in enumerate(pieces):
            if (
                (n or has_front)
                and n + 1 < len(pieces)
                and (keys := settings.of_one_section(piece.texts))
            ):
                self.unused += keys
            elif section := self._section(piece, sections[-1] if sections else None):
                sections.append(section)
        if not sections:
            with reporting(self.on_fault):
                raise start.error(
                    f"this file has no {self.dialect.part}. Start one with a line like: # Hello"
                )
        return Script(self.path, self.dialect, sections, self._general() + self.remarks, **front)

    def _general(self) -> list[str]:
        remarks = []
        if names := ", ".join(dict.fromkeys(self.unused)):
            remarks.append(f"{self.path.name}: these settings have no effect here: {names}.")
        for mark, place in self.spoken.items():
            words = f"from '{mark}' on, the rest of a {self.dialect.part} is a private note."
            cure = f" To show it, write **{mark}**" * bool(re.fullmatch(r"\S+", mark))
            remarks.append(place.remark(words + cure))
        return remarks

    def _section(self, piece: Piece, before: Section | None) -> Section | None:
        self.unused += piece.unused
        self.remarks += piece.remarks
        lines = [self._without_layout(line) for line in piece.lines[: piece.spoken_from]]
        notes = piece.lines[len(lines) :]
        written = [line for line in lines + notes + piece.comments if line.text.strip()]
        if not written:
            return None
        section, faults = Section(written[0].place), self.faults
        for comment in piece.comments:
            with reporting(self.on_fault):
                self._comment(comment, section)
        if notes:
            self.spoken.setdefault(piece.spoken_mark, notes[0].place)
            spoken = "\n".join(line.text for line in notes).partition(piece.spoken_mark)[2]
            section.notes.append(Line(spoken, notes[0].place))
        self._foreign(lines)
        with reporting(self.on_fault):
            self._text(lines, section)
            if not section.tokens:
                if section.notes or section.claims or section.is_else:
                    words = f"this {self.dialect.part} holds only comments, and is not shown."
                    self.remarks.append(section.place.remark(words))
                return None
            self._check(section)
            if self.faults == faults:
                self.dialect.review(section, before)
        if piece.has_fault or self.faults > faults:
            section.withheld = HAS_FAULT
        elif section.is_else and not (before and _has_if(before)):
            section.withheld = (
                f"its else follows no {self.dialect.part} with an if. "
                "Give it a condition of its own"
            )
        return section

    def _foreign(self, lines: Sequence[Line]) -> None:
        """Each kind is named once in a section."""
        prose = [
            (re.sub(r"`[^`]+`|\$[^$]+\$", "", x.text), x.place) for x in lines if not x.is_code
        ]
        for pattern, words in _FOREIGN.items():
            places = [place for text, place in prose if re.search(pattern, text)]
            self.remarks += [place.remark(words) for place in places[:1]]

    def _without_layout(self, line: Line) -> Line:
        if _DEFINITION.fullmatch(line.text) and not line.is_code:
            return line._replace(text="")
        if not _LAYOUT.fullmatch(line.text) or line.is_code:
            return line
        self.unused += [f"<{tag}>" for tag in re.findall(r"<([\w-]+)", line.text)]
        self.unused += re.findall(r"::\w+::", line.text)
        return line._replace(text="")

    def _comment(self, comment: Line, section: Section) -> None:
        condition = re.fullmatch(r"(?is)\s*(iff?\b\s*:?)\s*(not\s+)?((\S*).*)", comment.text)
        if re.fullmatch(r"(?i)\s*else:?\s*", comment.text):
            section.is_else = True
        elif condition and (condition[1] == "if:" or self._is_claim(condition[4])):
            section.claims.append((Call.read(condition[3], comment.place), not condition[2]))
        elif keys := settings.in_comment(comment.text):
            self.unused += keys
        else:
            section.notes.append(comment)

    def _is_claim(self, word: str) -> bool:
        """Mistyped, too: taken for a note, it would let its section show on any run."""
        names = self.dialect.claims
        return word in names or ("_" in word and bool(get_close_matches(word, names, 1, 0.75)))

    def _text(self, lines: Sequence[Line], section: Section) -> None:
        source = "\n".join(line.text if line.is_code else spaced(line.text) for line in lines)
        tokens, row, columns = MARKDOWN.parse(source, self.links), 0, 0
        for token in tokens:
            columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
            row = token.map[0] if token.map else row
            if token.level >= DEEPEST - 1:
                raise lines[row].place.error("this is nested too deeply to be shown.")
            if token.type == "tr_open" and 0 < columns < len(_cells(lines[row].text)):
                words = "this row has more cells than its table, and loses the last. In a cell,"
                self.remarks.append(lines[row].place.remark(rf"{words} write \| for |."))
            if token.type == "inline":
                self._inline(token, lines[row:], section)
        section.tokens = markup.with_blocks(tokens, self.dialect.blocks)
        headings = [n for n, token in enumerate(tokens) if token.type == "heading_open"]
        for n in sorted(headings, key=lambda n: tokens[n].tag)[:1]:
            section.heading = tokens[n + 1].content.replace(SPACER, "")
        for note, place, _ in section.notes:
            for found in PLACEHOLDER.finditer(note):
                with reporting(self.on_fault):
                    section.calls.append(Call.read(found[1], place.below(note[: found.start()])))

    def _inline(self, token: Token, lines: Sequence[Line], section: Section) -> None:
        row = 0
        for child in token.children or ():
            child.meta["place"] = here = lines[min(row, len(lines) - 1)].place
            row += child.type.endswith("break") + child.content.count("\n")
            with reporting(self.on_fault):
                self._child(child, here, section)
                continue
            child.type = "text"  # so that it is looked at no further

    def _child(self, child: Token, here: Place, section: Section) -> None:
        if child.type == "placeholder":
            child.meta["call"] = Call.read(child.content.replace(SPACER, ""), here)
            section.calls.append(child.meta["call"])
        elif child.type in ("formula", "display"):
            child.meta["calls"] = markup.in_formula(child, self.dialect.placeholders)
            section.calls += child.meta["calls"].values()
        elif child.type == "text" and re.search(r"\{\{ *\w", child.content):
            raise here.error("a placeholder is not closed. End it with }}")
        elif child.type == "text" and _MISTYPED_NOTE.search(child.content):
            raise here.error("this note would show. Start it with <!--")
        elif child.type == "text" and (tex := _TEX.search(child.content)):
            words = f"{tex[0]} shows as text. Put a formula between $ and $, or $$ and $$."
            self.remarks.append(here.remark(words))
        elif child.type == "html_inline" and not re.match(r"(?i)</|<br\b", child.content):
            self.remarks.append(here.remark(f"the HTML {child.content:.40} shows as text."))

    def _check(self, section: Section) -> None:
        """Each of its faults is reported, and not only the first."""
        alone = [token.meta["call"] for token in section.tokens if token.type == "block"]
        for call in section.calls:
            with reporting(self.on_fault):
                call.check("placeholder", self.dialect.placeholders)
                if call.name in self.dialect.blocks and not any(call is each for each in alone):
                    raise call.place.error(f"give {{{{ {call.name} }}}} a paragraph of its own.")
        for call, _ in section.claims:
            with reporting(self.on_fault):
                call.check("claim", self.dialect.claims)
        for child in (child for token in section.tokens for child in token.children or ()):
            with reporting(self.on_fault):
                markup.check(child)
