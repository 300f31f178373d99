"""Read a file into a script. All that can be found without a run is found here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...errors import WhichNewerError
from ...tables.content import read_text
from . import asides, foreign, headings, markup, privacy, settings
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
_TEX = re.compile(r"(?<![\w:\\])\\[a-zA-Z]{2,}|\$\$(?![\w$ ])|[_^]\{")
_MISTYPED_NOTE = re.compile(r"(?:<--|!--) .*\w.*-->$")
_UNBREAKABLE_AFTER_MARK = re.compile(r"(?m)^( *(?:[#>*+-]+|\d+[.)]))\xa0")  # Option is still held
_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\]\n]+\]: +<?(?:https?:|mailto:|\S+\.\w{3,4}\b).*")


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


def _without_definition(line: Line) -> Line:
    """Blank a line that only defines the address of a link."""
    is_definition = _DEFINITION.fullmatch(line.text) and not line.is_code
    return line._replace(text="") if is_definition else line


def _has_if(section: Section) -> bool:
    return not section.withheld if section.is_else else bool(section.claims)


class _Reader:
    """A reader turns one file into a script, and gathers its faults and remarks on the way."""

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
        body = settings.without_pandocs_ending(body)
        pieces, front_lines, front = sift(body, start, self.on_fault), [], {}
        opens_with_a_rule = len(pieces) > 2 and not "".join(pieces[0].texts).strip()
        if opens_with_a_rule and settings.is_front_matter(pieces[1].texts):
            front_lines, pieces = pieces[1].lines, pieces[2:]
            words = self.dialect.words
            front = settings.front_matter(front_lines, words, self.unused, self.on_fault)
            pieces[0].has_fault |= self._report(privacy.in_front_matter(front_lines))
        elif self.dialect.has_slides:
            front = settings.take_title_block(pieces[0].lines)
        for piece in pieces:
            for style in piece.styles:
                piece.has_fault |= self._report(privacy.in_style(style))
        shown = "\n".join(line for piece in pieces for line in piece.texts)
        MarkdownIt().parse("\n\n".join(_DEFINITION.findall(shown)), self.links)
        if all(piece.odd_rule for piece in pieces[1:]):  # then such rules do part this file
            pieces = [replace(piece, odd_rule=None) for piece in pieces]
        if self.dialect.has_slides:
            pieces = self._at_headings(pieces, front_lines, start, "title" in front)
        sections = self._sections(pieces, front_lines)
        if not sections:
            with reporting(self.on_fault):
                raise start.error(
                    f"this file has no {self.dialect.part}. Start one with a line like: # Hello"
                )
        return Script(self.path, self.dialect, sections, self._general() + self.remarks, **front)

    def _at_headings(
        self, pieces: list[Piece], front: list[Line], start: Place, has_title: bool
    ) -> list[Piece]:
        """Cut the pieces further, if this deck's slides start at its headings."""
        level = headings.declared_level(self.path, front)
        if (
            not level
            and not privacy.hides_next(front)
            and (level := headings.apparent_level(pieces))
        ):
            words = f"no line of --- parts the slides, so each {'#' * level} starts one."
            self.remarks.append(start.remark(words))
        if not level:
            is_of_pandoc = has_title and not front
            return [headings.title_slide(start), *pieces] if is_of_pandoc else pieces
        slides = [part for piece in pieces for part in headings.cut(piece, level)]
        if has_title and "marp" not in self.unused:
            slides.insert(0, headings.title_slide(start))
        return slides

    def _sections(self, pieces: list[Piece], front: list[Line]) -> list[Section]:
        """Make a section of each piece that is neither hidden nor the settings of the next."""
        sections: list[Section] = []
        before: Section | None = None
        is_hidden = privacy.hides_next(front)  # Slidev's front matter is the first slide's too
        hidden_depth = 0  # how many <section> tags are open, counting from a hidden one
        follows_private = False
        for n, piece in enumerate(pieces):
            if follows_private and piece.odd_rule:
                piece.has_fault |= self._report([privacy.unclear_end(piece.odd_rule)])
            may_be_settings = (n > 0 or front) and n + 1 < len(pieces)
            if may_be_settings and (keys := settings.of_one_section(piece.texts)):
                is_hidden = privacy.hides_next(piece.lines)
                if not is_hidden:
                    self.unused += keys
                    pieces[n + 1].has_fault |= self._report(privacy.in_settings(piece.lines))
                continue
            is_hidden |= hidden_depth > 0 or privacy.is_hidden(piece.shown, piece.comments)
            follows_private = is_hidden or len(piece.shown) < len(piece.lines)
            if is_hidden:
                hidden_depth = max(0, hidden_depth + privacy.open_sections(piece.lines))
                for line in [line for line in piece.lines if line.text.strip()][:1]:
                    self.remarks.append(line.place.remark(f"this {self.dialect.part} is hidden."))
                before = None
            elif section := self._section(piece, before):
                sections.append(before := section)
            is_hidden = False
        return sections

    def _report(self, faults: Iterable[Fault]) -> bool:
        """Report each of these faults, and return whether there was any."""
        before = self.faults
        for fault in faults:
            self.on_fault(fault)
        return self.faults > before

    def _general(self) -> list[str]:
        """List the remarks that concern the whole file."""
        remarks = []
        if names := ", ".join(dict.fromkeys(self.unused)):
            remarks.append(f"{self.path.name}: these settings have no effect here: {names}.")
        for mark, place in self.spoken.items():
            words = f"from '{mark}' on, the rest of a {self.dialect.part} is a private note."
            if " " not in mark:
                words += f" To show it, write **{mark}**"
            remarks.append(place.remark(words))
        return remarks

    def _section(self, piece: Piece, before: Section | None) -> Section | None:
        """Make a section of a piece, or give None if it has nothing to show.

        A section with a fault is marked as withheld, so that the hall never sees it.
        """
        self.unused += piece.unused
        self.remarks += piece.remarks
        shown, faults = piece.shown, self.faults
        if not self._report(privacy.in_text(shown)):
            self._report(foreign.faults(shown))
            self._report(asides.faults(shown, self.dialect.has_slides))
        lines = [foreign.without_layout(_without_definition(line), self.unused) for line in shown]
        notes = piece.lines[len(shown) :]
        written = [line for line in lines + notes + piece.comments if line.text.strip()]
        if not written:
            return None
        section = Section(written[0].place)
        for comment in piece.comments:
            with reporting(self.on_fault):
                self._comment(comment, section)
        if notes:
            mark = piece.spoken[notes[0].place.line]
            self.spoken.setdefault(mark, notes[0].place)
            spoken = "\n".join(line.text for line in notes).partition(mark)[2]
            section.notes.append(Line(spoken, notes[0].place))
        self.remarks += foreign.remarks(lines)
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

    def _comment(self, comment: Line, section: Section) -> None:
        """Take a comment for what it is: a condition, another program's settings, or a note."""
        self._report(privacy.in_comment(comment))
        condition = re.fullmatch(r"(?is)\s*(iff?\b\s*:?)\s*(not\s+)?((\S*).*)", comment.text)
        if re.fullmatch(r"(?i)\s*else:?\s*", comment.text):
            section.is_else = True
        elif condition and (condition[1] == "if:" or self._is_claim(condition[4])):
            section.claims.append((Call.read(condition[3], comment.place), not condition[2]))
        elif keys := settings.in_comment(comment.text):
            self.unused += keys
            for found in re.finditer(r"""data-notes=(["'])(.*?)\1""", comment.text, re.S):
                section.notes.append(Line(found[2], comment.place))
        else:
            section.notes.append(comment)

    def _is_claim(self, word: str) -> bool:
        """Tell whether a word names a claim, even with a typo.

        As a note it would let anything show.
        """
        names = self.dialect.claims
        return word in names or ("_" in word and bool(get_close_matches(word, names, 1, 0.75)))

    def _text(self, lines: Sequence[Line], section: Section) -> None:
        """Parse a section's lines as Markdown, and find its heading and its placeholders."""
        source = "\n".join(line.text if line.is_code else spaced(line.text) for line in lines)
        tokens, row, columns = MARKDOWN.parse(source, self.links), 0, 0
        for token in tokens:
            if token.type == "table_open":
                columns = 0
            elif token.type == "th_open":
                columns += 1
            row = token.map[0] if token.map else row
            if token.level >= DEEPEST - 1:
                raise lines[row].place.error("this is nested too deeply to be shown.")
            if token.type == "tr_open" and 0 < columns < len(_cells(lines[row].text)):
                words = "this row has more cells than its table, and loses the last. In a cell,"
                self.remarks.append(lines[row].place.remark(rf"{words} write \| for |."))
            if token.type == "inline":
                self._inline(token, lines[row:], section)
        section.tokens = markup.with_blocks(tokens, self.dialect.blocks)
        titles = [n for n, token in enumerate(tokens) if token.type == "heading_open"]
        for n in sorted(titles, key=lambda n: tokens[n].tag)[:1]:
            section.heading = tokens[n + 1].content.replace(SPACER, "")
        for note, place, _ in section.notes:
            for found in PLACEHOLDER.finditer(note):
                with reporting(self.on_fault):
                    section.calls.append(Call.read(found[1], place.below(note[: found.start()])))

    def _inline(self, token: Token, lines: Sequence[Line], section: Section) -> None:
        row = 0
        for child in token.children or ():
            child.meta["place"] = here = lines[min(row, len(lines) - 1)].place
            row += 1 if child.type.endswith("break") else child.content.count("\n")
            with reporting(self.on_fault):
                self._child(child, here, section)
                continue
            child.type = "text"  # so that it is looked at no further

    def _child(self, child: Token, here: Place, section: Section) -> None:
        """Note the placeholders in one inline token, and report text that is mistyped markup."""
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
        """Report every fault of a section's placeholders, claims, pictures and formulas."""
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
