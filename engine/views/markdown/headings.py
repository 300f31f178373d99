"""Cut decks whose slides start at their headings, as those of Quarto and Pandoc do."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from .script import Line, Place
from .sifting import DIV_END, DIV_START, Piece

_HEADING = re.compile(r"(#{1,6})(?: |$)")
_LEVEL = re.compile(r"(?m)^\s*(?:slide[-_]level|headingDivider) *: *\[?(?:\d, *)*(\d)")
_OF_QUARTO = re.compile(
    r"(?ms)^(?:format|output) *:.*?(?:revealjs|beamer|pptx|_presentation|slides)"
)
_ABOUT_WHAT_FOLLOWS = re.compile(r"(?i)\s*(?:if *:|else:?\s*$|\.slide\b)")
_USUAL_LEVEL = 2


def declared_level(path: Path, front_matter: Sequence[Line]) -> int:
    """Find the deepest heading that starts a slide, by the file's name or settings, or else 0."""
    settings = "\n".join(line.text for line in front_matter)
    if level := _LEVEL.search(settings):
        return int(level[1])
    if path.suffix.lower() in (".qmd", ".rmd") or _OF_QUARTO.search(settings):
        return _USUAL_LEVEL
    return 0


def apparent_level(pieces: Sequence[Piece]) -> int:
    """Find the level of the headings that part a deck with no rule at all, or 0 if none do.

    After a `Note:` a heading may be part of the note, so such a deck is never cut on a guess.
    """
    if len(pieces) != 1 or pieces[0].spoken:
        return 0
    counts = Counter(level for _, level in _headings(pieces[0]))
    return next((level for level in (2, 1) if counts[level] > 1), 0)


def cut(piece: Piece, deepest: int) -> list[Piece]:
    """Cut a piece before each heading down to that level. The heading becomes its slide's title."""
    lines, starts = list(piece.lines), [0]
    for row, level in _headings(piece):
        if level <= deepest:
            lines[row] = lines[row]._replace(text=lines[row].text[level - 1 :])
            starts.append(row)
    parts = [
        Piece(lines[start:end], spoken=piece.spoken, has_fault=piece.has_fault)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    parts[0] = replace(piece, lines=parts[0].lines, comments=[])
    for comment in piece.comments:
        line = _line_meant(comment, piece)
        above = [row for row in starts[1:] if lines[row].place.line <= line]
        parts[len(above)].comments.append(comment)
    opening = parts[0]
    if len(parts) > 1 and not "".join(opening.texts).strip():  # only comments stand there
        parts[1].comments[:0], opening.comments = opening.comments, []
    return parts


def _line_meant(comment: Line, piece: Piece) -> int:
    """Find the line that a comment is about.

    A note belongs where it stands. A condition or a setting belongs to the text below it.
    """
    own = comment.place.line
    if not _ABOUT_WHAT_FOLLOWS.match(comment.text):
        return own
    below = (line.place.line for line in piece.lines if line.text.strip())
    return next((line for line in below if line >= own), own)


def title_slide(place: Place) -> Piece:
    """Make the slide that Quarto and Pandoc make of the front matter."""
    return Piece([Line("# {{ title }}", place), Line("## {{ author }}", place)])


def _headings(piece: Piece) -> Iterator[tuple[int, int]]:
    """List the row and the level of each heading outside code and fenced blocks."""
    depth = 0
    for row, line in enumerate(piece.lines):
        if line.is_code or line.place.line in piece.spoken:
            continue
        if DIV_START.match(line.text):
            depth += 1
        elif DIV_END.match(line.text):
            depth = max(0, depth - 1)
        elif depth == 0 and (heading := _HEADING.match(line.text)):
            yield row, len(heading[1])
