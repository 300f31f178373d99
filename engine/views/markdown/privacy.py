"""What other slide programs keep from the hall, beyond the notes that `sifting` takes out.

A slide that Slidev, reveal.js or Quarto would hide is hidden here too. Any other markup that
speaks of notes or of hiding is a fault, because showing it could not be undone.
"""

import re
from collections.abc import Iterator, Sequence

from .script import PLACEHOLDER, Fault, Line, Place

_PRIVATE = re.compile(
    r"""(?ix)
    (?<![a-z]) (?<!callout-) (?<!overflow-) (?<!overflow:) (?<!overflow:\ )
    (?<!aria-) (?<!click[-.])
    (?: (?:speaker|presenter|p)?notes?(?:page)? | speaker | presenter | private | secret | comments?
      | hidden | hide | invisible | skip(?:ped)? | exclude | draft | disabled
      | display\ *:\ *none | v-(?:if|show)\ *=\ *.false )
    (?![a-z])"""
)
_MARKUP = re.compile(
    r"""(?xm)
      <[A-Za-z][\w:-]* (?:\s[^<>]*)? /?>                   # an HTML tag
    | \{ \ * (?: [.\#:%] | [\w-]+\ *= ) [^{}\n]* \}        # attributes, or a template's tag
    | \[\. [^\]\n]* \]                                     # a setting of Deckset
    | \\ (?:begin\{)? [A-Za-z]+ (?=[{}<\[])                # a command of Beamer
    | ^[\ \t>]* (?:```+|~~~+|\#\+)\ * \S+                  # the name of a block of code
    | ^[\ \t>]* ::: .*                                     # the opening of a fenced block
    | ^[\ \t>]* (?:\[!|!!!\ +) (?!(?i:note)\b) [\w-]+      # a callout, of which "note" is public
    | ^[\ \t]* \[ [^\]\n]+ \]: (?!\ *<?https?:)            # a link's definition, which never shows
    | ^[\ \t]* _?class\ *: .*                              # a setting of remark
    """
)
_FOR_PEOPLE = re.compile(
    r"""\b(?:href|src|alt|title|fig-\w+|[\w-]*image)=(?:"[^"]*"|'[^']*'|\S+)"""
)
_HIDING_KEYS = "hide|hidden|disabled|skip|skipped|exclude|draft|private"
_ALWAYS_PRIVATE = re.compile(
    rf"""(?ixm)
      <(?:aside|details)\b [^<>]*>
    | \{{/\* | ^\^\ +\S.*                                  # the notes of MDX and of Deckset
    | ^[\ \t]* _?(?:{_HIDING_KEYS})\ *:\ *["']?(?:true|yes|on|1)["']?\ *(?:\#.*)?$
    | ^[\ \t]* _?(?:visible|show|enabled)\ *:\ *["']?(?:false|no)["']?\ *(?:\#.*)?$
    | ^[\ \t]* _?(?:data-)?visibility\ *:\ *["']?hidden
    | ^[\ \t]{{2,}} [-*+]\ + notes?\ *:                    # "Note:" as a bullet under a bullet
    | ^[\ \t]* \[//\]:
    | ^[\ \t>*_+(\[-]*
      (?:(?:speaker|presenter)(?:['’]?s)?\ notes?|notes?\ to\ (?:my)?self)[*_\ ]*[:—–]
    """
)
_A_HIDING_COMMENT = re.compile(
    rf"(?i)\s*_?(?:{_HIDING_KEYS})(?:[ _-](?:this )?slide)?\s*(?::\s*(?:true|yes))?\s*"
)
_HIDDEN = r"""visibility\s*=\s*["']?hidden\b"""
_HIDES_ITS_SLIDE = re.compile(
    rf"""(?ix)
      \ {{0,3}}\#{{1,6}}(?:\ .*)? \{{ [^{{}}]* (?:{_HIDDEN}|\.hidden(?![\w-])) [^{{}}]* \}} \s* $
    | \s* <section\b [^<>]* {_HIDDEN}
    """
)
_SLIDEVS_SWITCH = re.compile(r"(?i)(?:hide|disabled) *: *true *(?:#.*)?")


def is_hidden(lines: Sequence[Line], comments: Sequence[Line]) -> bool:
    """Tell whether a slide's heading, its tag or a comment of reveal.js says that it is hidden."""
    if any(re.match(rf"(?is)\s*\.slide\b.*{_HIDDEN}", comment.text) for comment in comments):
        return True
    return any(_HIDES_ITS_SLIDE.match(line.text) for line in lines if not line.is_code)


def hides_next(settings: Sequence[Line]) -> bool:
    """Tell whether Slidev's settings for a slide hide it."""
    return any(_SLIDEVS_SWITCH.fullmatch(line.text.rstrip()) for line in settings)


def in_settings(settings: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each of a slide's settings that may mean to hide it."""
    for line in settings:
        is_of_a_class = re.match(r"\s*_?(?:class|style) *:", line.text)
        if _ALWAYS_PRIVATE.match(line.text) or (is_of_a_class and _PRIVATE.search(line.text)):
            yield _unknown(line.text, line.place)


def in_comment(comment: Line) -> Iterator[Fault]:
    """Report a fault if the comment is no note, but an unknown order to hide something."""
    text = re.sub(r"""data-notes=(?:"[^"]*"|'[^']*')""", "", _FOR_PEOPLE.sub("", comment.text))
    is_attribute = re.match(r"\s*\.?(?:slide|element)\b *:|\s*\.(?:slide|element)\b", text)
    if _A_HIDING_COMMENT.fullmatch(text) or (is_attribute and _PRIVATE.search(text)):
        yield _unknown(comment.text, comment.place)
    elif not is_attribute:
        settings = (Line(line, comment.place) for line in text.split("\n"))
        yield from in_settings([line for line in settings if re.match(r"\s*[\w-]+:", line.text)])


def in_text(lines: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each line on which something looks like a note, or like hiding."""
    yield from in_settings(_opening_yaml(lines))
    prose = ["" if line.is_code else _without_quotations(line.text) for line in lines]
    text = "\n".join(prose)
    found = [m for m in _MARKUP.finditer(text) if _PRIVATE.search(_FOR_PEOPLE.sub("", m[0]))]
    found += _ALWAYS_PRIVATE.finditer(text)
    by_row = {text.count("\n", 0, m.start()): m[0] for m in found}
    for row, markup in sorted(by_row.items()):
        yield _unknown(markup, lines[row].place)


def _opening_yaml(lines: Sequence[Line]) -> list[Line]:
    """List the lines of a block of YAML code that opens a slide.

    Slidev takes them for its settings.
    """
    written = [line for line in lines if line.text.strip()]
    if not written or not re.fullmatch(r"```ya?ml\s*", written[0].text):
        return []
    return [line for line in written if line.is_code]


def _without_quotations(text: str) -> str:
    """Give a line without its code and placeholders, in which any word is harmless."""
    return re.sub(r"(?<!`)(``?)(?!`).+?\1", "", PLACEHOLDER.sub("", text))


def _unknown(markup: str, place: Place) -> Fault:
    quoted = " ".join(markup.split())
    return place.error(
        f"'{quoted:.60}' looks like a note or like hiding, and is not known here. Put a note "
        'between <!-- and -->, and hide a slide with <!-- .slide: data-visibility="hidden" -->. '
        "If it is meant to show, take this mark away."
    )
