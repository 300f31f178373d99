"""Cut a file at its rules, and sift out its comments, before Markdown sees either.

Markdown ends a comment where its paragraph or list item ends, and would show the rest. It would
also take a line of a formula that starts with a minus for a list.
"""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from .script import Line, OnFault, Place, reporting

_RULE = r"^ {0,3}(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})\t*$"
_HAS_RULE = re.compile(_RULE, re.M)
_OPENING = r"< ?!--|<![–—]-?|<!-(?=\s)"  # a word processor joins the dashes, a typist drops one
_SPOKEN = (
    r"^[ \t\xa0]*(?:(?i:notes?)[ \xa0]?[:：]|\?{3}(?!\?)"
    r"|(?:#+ +)?[*_]{0,2}(?i:(?:speaker|presenter)(?:['’]?s)? notes?)[*_]{0,2}(?::[*_]{0,2}|$))"
)
_NOTES_CLASS = r"""class *= *(?:["'](?:[^"']* )?notes(?: [^"']*)?["']|notes(?![\w-]))"""
_NOTES_TAG = rf"(?i:<(?P<element>aside|div)\s[^<>]*?\b{_NOTES_CLASS}[^<>]*>)"
_NOTES_FENCE = (
    rf"^[ \t]*:{{3,}} *(?i:notes|\{{(?:[^{{}}\n]* )?(?:\.notes|{_NOTES_CLASS})(?: [^{{}}\n]*)?\}})"
    r"[ \t:]*$"
)
DIV_START = re.compile(r"[ \t]*:{3,} *[^:\s]")
DIV_END = re.compile(r"[ \t]*:{3,}[ \t]*$")
_DIV_OR_CODE = re.compile(
    r"^[ \t]*(?:(?P<bar>```+|~~~+)(?s:.*?)^[ \t]*(?P=bar)"
    r"|(?P<opening>:{3,} *[^:\s])|(?P<closing>:{3,}[ \t]*$))",
    re.M,
)
_NEXT = re.compile(
    rf"(?P<rule>{_RULE})"
    r"|(?P<fence>^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(?P<bar>`{3,}(?=[^`\n]*$)|~{3,}).*)"
    rf"|(?P<spoken>{_SPOKEN})"
    r"|(?P<environment>^[ \t]*\\begin\{(?P<name>[a-zA-Z*]+)\})"
    rf"|(?P<comment>{_OPENING})|(?P<percents>%%)"
    r"|(?P<label>^ {0,3}\[[^\]\n]+\]: *(?:#(?![\w-])|<>) *[(\"']?(?P<said>.*?)[)\"']?$)"
    rf"|(?P<tagged>{_NOTES_TAG})|(?P<fenced>{_NOTES_FENCE})"
    r"|(?P<style>^<(?P<tag>style|script)\b)"
    r"|(?P<display>\$\$|^[ \t]*\\\[[ \t]*$)"
    r"|(?P<code>(?<!`)(?P<ticks>`+)(?!`).{1,500}?(?<!`)(?P=ticks)(?!`))"
    r"|\\[\\`$]|(?P<formula>(?<!\$)\$[^$\s](?:(?!<!|%%)[^$\n])*(?<=[^\s\\])\$(?!\d))|\n",
    re.M,
)
_IN_COMMENT = re.compile(rf"(?P<opening>{_OPENING})|--!?>|[–—]>(?=[ \t]*$)", re.M)
_LATE_END = re.compile(r"-->[ \t]*$", re.M)
_STEPS = re.compile(r"[ \t]*\{(?:[\d|, *-]|all|hide|none)+\}(?: *\{.*\})?[ \t]*(?=\n)")  # Slidev's
_ROW = re.compile(r"\s*(?:\||[-*+] |\d+[.)] )")


@dataclass
class Piece:
    """A piece is what stands between two rules."""

    lines: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    spoken: dict[int, str] = field(default_factory=dict)
    """Each `Note:` or its like is kept as written, by its line. The rest of its slide is a note."""
    remarks: list[str] = field(default_factory=list)
    has_fault: bool = False
    unused: list[str] = field(default_factory=list)
    """These tags were dropped with all that they hold."""
    styles: list[Line] = field(default_factory=list)
    odd_rule: Place | None = None
    """If the rule before the piece is not made of dashes, this is where it stands."""

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def shown(self) -> list[Line]:
        """List the lines before the first `Note:`."""
        return list(takewhile(lambda line: line.place.line not in self.spoken, self.lines))


def sift(text: str, start: Place, on_fault: OnFault) -> list[Piece]:
    """Cut a text into pieces at its rules, with the notes set apart from what shows."""
    sifter = _Sifter(text, start)
    sifter.run(on_fault)
    return sifter.pieces


class _Sifter:
    """A sifter reads through the text once.

    `_NEXT` finds the next mark, and the method that is named after the mark's group deals with it.
    """

    def __init__(self, text: str, start: Place) -> None:
        self.text, self.at, self.place = text + "\n", 0, start
        self.pieces, self.line, self.line_place = [Piece()], "", start
        self.has_lost = False  # whether something was sifted out of this line

    def run(self, on_fault: OnFault) -> None:
        """Sift the whole text. After a fault, go on at the next rule."""
        while found := _NEXT.search(self.text, self.at):
            self.keep(found.start())
            with reporting(on_fault):
                getattr(self, f"_{found.lastgroup or 'plain'}")(found)
                continue
            self.pieces[-1].has_fault = True
            self.end_line()
            self.line = ""
            self.skip(self.end_of_piece(found.end()))

    def skip(self, end: int) -> Line:
        """Move on to `end`, and give what was passed without putting it on a line."""
        skipped = Line(self.text[self.at : end], self.place)
        self.at, self.place = end, self.place.below(skipped.text)
        return skipped

    def keep(self, end: int) -> None:
        """Move on to `end`, and put what was passed on the piece's lines."""
        first, *others = (kept := self.skip(end)).text.split("\n")
        self.line += first
        for n, text in enumerate(others, 1):
            self.end_line()
            self.line, self.line_place = text, kept.place._replace(line=kept.place.line + n)

    def end_line(self) -> None:
        """Finish the current line.

        A comment on its own line ends a paragraph, but no table or list.
        """
        lines, is_empty = self.pieces[-1].lines, self.has_lost and not self.line.strip()
        if not (
            is_empty and lines and _ROW.match(lines[-1].text) and _ROW.match(self.text, self.at)
        ):
            lines.append(Line(self.line, self.line_place))
        self.has_lost = False

    def until(self, pattern: str, after: int, problem: str) -> re.Match[str]:
        """Find the mark that closes something. If there is none, the `problem` is a fault."""
        if not (end := re.compile(pattern, re.M).search(self.text, after)):
            raise self.place.error(problem)
        return end

    def end_of_piece(self, after: int) -> int:
        rule = _HAS_RULE.search(self.text, after)
        return rule.start() if rule else len(self.text)

    def _plain(self, found: re.Match[str]) -> None:
        self.keep(found.end())

    _formula = _plain

    def _rule(self, found: re.Match[str]) -> None:
        rule = self.skip(found.end() + 1)
        self.pieces.append(Piece(odd_rule=None if "-" in rule.text else rule.place))
        self.line_place = self.place

    def _code(self, found: re.Match[str]) -> None:
        """Keep code between backticks as it is, unless a stray backtick would hide a comment."""
        inside, before = found[0].strip("` "), self.text[found.start() - 1]
        is_quoted = inside.startswith("<!") or "-->" in inside.rpartition("<!")[2]
        is_in_a_word = re.match("[a-zA-Z0-9]", before)
        is_code = is_quoted and not is_in_a_word if "<!" in inside else True
        is_code &= not (is_in_a_word and "%%" in inside)
        self.keep(found.end() if is_code else found.end("ticks"))

    def _fence(self, found: re.Match[str]) -> None:
        """Keep a block of code as it is. A block of maths becomes a formula."""
        bar = found["bar"]
        problem = f"this code has no end. Close it with {bar}"
        end = self.until(rf"^[ \t>]*{bar}+[ \t]*$", found.end(), problem)
        if found[0].strip() == f"{bar}math":
            self.set_apart(found.end(), end.start(), end.end())
        else:
            self.keep(found.end() + 1)
            lines = self.pieces[-1].lines
            first = len(lines)
            self.keep(end.end())
            lines[first:] = [line._replace(is_code=True) for line in lines[first:]]

    def _comment(self, found: re.Match[str]) -> None:
        """Take a comment. It may hold others, and an arrow if a later line ends in `-->`."""
        depth, ends = 1, []
        for mark in _IN_COMMENT.finditer(self.text, found.end()):
            depth += 1 if mark["opening"] else -1
            ends += [] if mark["opening"] else [mark]
            if depth == 0:
                break
        if not ends or (depth and self.end_of_piece(self.at) < ends[0].start()):
            raise self.place.error("this note has no end. Close it with -->")
        end = ends[0] if depth else ends[-1]
        while late := _LATE_END.search(self.text, end.end(), self.end_of_piece(end.end())):
            if re.search(rf"{_OPENING}|```|~~~", self.text[end.end() : late.start()]):
                break
            end = late
        self.take_comment(found.end(), *end.span())

    def _percents(self, found: re.Match[str]) -> None:
        """Take a comment between two `%%`, as Obsidian writes it."""
        if (end := self.text.find("%%", found.end(), self.end_of_piece(self.at))) < 0:
            raise self.place.error("this note has no end. Close it with %%")
        self.take_comment(found.end(), end, end + 2)

    def _label(self, found: re.Match[str]) -> None:
        """Take a comment that is written as a link to nowhere: `[//]: # (a note)`."""
        self.take_comment(*found.span("said"), found.end())

    def _tagged(self, found: re.Match[str]) -> None:
        """Take the notes in an element of the class `notes`, as reveal.js has them."""
        name = found["element"]
        marks = re.compile(rf"(?i)(?P<opening><{name}\b)|(?P<closing></{name}\s*>)")
        self.take_nested(found, marks, f"</{name}>")

    def _fenced(self, found: re.Match[str]) -> None:
        """Take the notes in a block between lines of colons, as Pandoc and Quarto have them."""
        self.take_nested(found, _DIV_OR_CODE, ":::")

    def take_nested(self, opening: re.Match[str], marks: re.Pattern[str], closing: str) -> None:
        """Take a note up to its own end, past the ends of any blocks inside it."""
        depth = 1
        for mark in marks.finditer(self.text, opening.end()):
            if mark["opening"]:
                depth += 1
            elif mark["closing"]:
                depth -= 1
            if depth == 0:
                self.take_comment(opening.end(), *mark.span())
                return
        raise self.place.error(f"this note has no end. Close it with {closing}")

    def take_comment(self, start: int, end: int, after: int) -> None:
        """Keep the text from `start` to `end` as a comment, and go on at `after`."""
        self.pieces[-1].comments.append(Line(self.text[start:end], self.place))
        self.skip(after)
        self.has_lost = True
        if not self.line.strip():  # what follows starts the line
            self.skip(self.until(r"[^ \t]", self.at, "").start())
            self.line_place = self.place

    def _spoken(self, found: re.Match[str]) -> None:
        self.pieces[-1].spoken[self.place.line] = found[0].strip()
        self.keep(found.end())

    def _style(self, found: re.Match[str]) -> None:
        tag = found["tag"]
        element = self.skip(self.until(f"</{tag}>", self.at, f"this <{tag}> has no end.").end())
        if tag == "style":
            self.pieces[-1].styles.append(element)
        self.pieces[-1].unused.append(f"<{tag}>")

    def _environment(self, found: re.Match[str]) -> None:
        closing = f"\\end{{{found['name']}}}"
        if (end := self.text.find(closing, self.at, self.end_of_piece(self.at))) < 0:
            raise self.place.error(f"this formula has no end. Close it with {closing}")
        self.keep(self.text.index("\\", self.at))
        self.set_apart(self.at, end + len(closing), end + len(closing))

    def _display(self, found: re.Match[str]) -> None:
        """Set apart a formula between $$, or between lines of backslashed brackets."""
        closing = "$$" if found[0] == "$$" else "\\]"
        end = self.text.find(closing, found.end(), self.end_of_piece(self.at))
        inside = self.text[found.end() : end] if end >= 0 else ""
        if inside.strip("$ \n") and "<!" not in inside and self.text[end + 2] != "$":
            if steps := _STEPS.match(inside):
                words = f"{steps[0].strip()} has no effect here: the formula shows at once."
                self.pieces[-1].remarks.append(self.place.remark(words))
            self.set_apart(found.end() + (steps.end() if steps else 0), end, end + 2)
        else:
            self.keep(found.end())

    def set_apart(self, start: int, end: int, after: int) -> None:
        """Put a formula on one line, between $$."""
        formula = self.text[start:end]
        if self.line.lstrip().startswith(">"):
            formula = re.sub(r"\n[ >]*", "\n", formula)
        formula = re.sub(r"%%.*?%%|(?<![\\\d])%.*\n", "\n", formula)
        self.line += f"$${' '.join(formula.split())}$$"
        self.skip(after)
