"""Find what other slide programs keep from the hall, beyond the notes that `sifting` takes out.

A slide that Slidev, reveal.js or Quarto would hide is hidden here too. Any other markup that
speaks of notes or of hiding is a fault, because showing it could not be undone.
"""

import re
from collections.abc import Iterator, Sequence

from .script import Fault, Line, Place, without_quotations

_CSS_THAT_HIDES = r"""(?ix)
      display\s*:\s*none | visibility\s*:\s*(?:hidden|collapse)
    | (?<![\w-]) (?:opacity|font-size)\s*:\s*0+(?:\.0+)?[a-z%]*(?![\d.])
    | (?<![\w-]) (?: color\s*:\s*transparent | (?:left|top|text-indent)\s*:\s*-\d{4} )"""
_CONDITION = r"""v-(?:if|show)(?!=[^=<>]*clicks)|(?:when|unless)-\w+|content-visible"""
"""A condition on Slidev's clicks is none of these, as the hall sees its text in the end."""
_PRIVATE = re.compile(
    rf"""{_CSS_THAT_HIDES}
    | (?<![a-z]) (?<!callout-) (?<!overflow-) (?<!overflow:) (?<!overflow:\ )
      (?<!aria-) (?<!click[-.])
      (?: (?:speaker|presenter|pdfpc|p)?notes?(?:page)? | notiz(?:en)? | notas
        | speaker | presenter | private | secret | comments?
        | hidden | hide | invisible | skip(?:ped)? | exclude | draft | disabled
        | ignore | noexport | remove-(?:cell|input) | include\W+false | text-transparent
        | sr-only | d-none | op(?:acity)?-?0(?![\d.]) | {_CONDITION} )
      (?![a-z])"""
)
"""Markup gives itself away by these words. We test no condition, so any may hide something."""
_MARKUP = re.compile(
    r"""(?xm)
      <[A-Za-z][\w:-]* (?:\s(?:"[^"\n]*"|[^<>"])*)? /?>    # an HTML tag
    | \{ \ * (?: [.\#:%] | [\w-]+\ *= ) [^{}\n]* \}        # attributes, or a template's tag
    | (?<=\ ) \{ \w+ \} $ | \{ \ * " .* \}                 # a bare attribute, or JSON
    | (?<=\ ) (?: :\w+ )+ : $                              # the tags of an Org heading
    | \[\. [^\]\n]* \]                                     # a setting of Deckset
    | \\ (?:begin\{)? [A-Za-z]+ (?=[{}<\[])                # a command of Beamer
    | ^[\ \t>]* (?:```+|~~~+|\#\+)\ * \S+                  # the name of a block of code
    | ^(?:[\ \t>*+-]|\d+[.)])* :: .*                       # a fenced block, or a slot of Slidev
    | (?<![\w.]) [.\#] [\w-]+ (?=[\[:])                    # a class of remark, or a call of Typst
    | ^[\ \t>]* (?:\[!|!!!\ +) (?!(?i:note)\b) [\w-]+      # a callout, of which "note" is public
    | ^[\ \t]* \[ [^\]\n]+ \]: (?!\ *<?https?:)            # a link's definition, which never shows
    | ^[\ \t]* _?class\ *: .*                              # a setting of remark
    """
)
_FOR_PEOPLE = re.compile(
    r"""\b(?:href|src|alt|title|fig-\w+|[\w-]*image)=(?:"[^"]*"|'[^']*'|\S+)"""
)
_HIDING_KEYS = "hide|hidden|disabled|skip|skipped|exclude|ignore|draft|private"
_NOTES = "(?:(?:speaker|presenter)[ _-])?notes?"
_ALWAYS_PRIVATE = re.compile(
    rf"""(?ixm)
      <(?:aside|details|script)\b [^<>]*> | <template\s*>
    | \{{/\* | ^\^\ +\S.*                                  # the notes of MDX and of Deckset
    | \{{>> | <%[\#-] | (?<!\S\n) ^(?://|%|/\*)\ +\S.*     # the comments of other languages
    | \\ (?: iffalse | (?:only|mode|invisible)<[^<>]*> )   # the conditions of Beamer
    | ^[\ \t{{]* ["']?_?(?:{_HIDING_KEYS})["']?\ *:\ *["']?(?:true|yes|on|1)["']?[\ }}]*(?:\#.*)?$
    | ^[\ \t]* _?(?:visible|show|enabled|published)\ *:\ *["']?(?:false|no)["']?\ *(?:\#.*)?$
    | ^[\ \t]* _?(?:data-)?visibility\ *:\ *["']?hidden
    | ^(?:\ \ |\t)[\ \t]* (?:[-*+]|\d+[.)])\ + notes?\ *:  # "Note:" as a bullet under a bullet
    | ^[\ \t]* \[//\]:
    """
)
_A_HIDING_COMMENT = re.compile(
    rf"""(?ix) \s* (?:
        [_@]? (?:{_HIDING_KEYS}|do\ not\ show) (?:[ _-](?:this\ )?slide)? \s* (?::\s*(?:true|yes))?
      | (?:begin|start) [ :_-] {_NOTES} | {_NOTES} (?: [ :_-](?:begin|start) | \ ?: )
    ) \s*"""
)
"""Such a comment says nothing itself. It marks what follows as hidden, or as the notes."""
_AN_ATTRIBUTE = re.compile(
    r"""\s*(?:(?:slide|element) *:|\.(?:slide|element)\b|(?:slide |#region )?[\w-]+=|\{\s*")"""
)
_HIDDEN = r"""visibility\s*=\s*["']?hidden\b"""
_HIDES_ITS_SLIDE = re.compile(
    rf"""(?ix)
      \ {{0,3}}\#{{1,6}}(?:\ .*)? \{{ [^{{}}]* (?:{_HIDDEN}|\.hidden(?![\w-])) [^{{}}]* \}} \s* $
    | \s* <section\b [^<>]* {_HIDDEN}
    """
)
_SLIDEVS_SWITCH = re.compile(r"(?i)(?:hide|disabled) *: *true *(?:#.*)?")
_MAY_BE_SWITCHED_OFF = re.compile(r"""(?i)(?:hide|hidden|disabled) *: *(?!["']?(?:false|no)\b)\S""")
_OWN_MARK_FOR_NOTES = re.compile(r"(?i)(?:notes-?separator|separator-notes) *[:=](?!.*note)")
_CSS_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")
_FURNITURE = re.compile(
    r":before|:after|header|footer|footnote|logo|number|progress|controls|menu|scroll"
)
"""A style sheet may hide these, as they are not a slide's own words."""


def is_hidden(lines: Sequence[Line], comments: Sequence[Line]) -> bool:
    """Tell whether a slide's heading, its tag or a comment of reveal.js says that it is hidden."""
    if any(re.match(rf"(?is)\s*\.slide\b.*{_HIDDEN}", comment.text) for comment in comments):
        return True
    return any(_HIDES_ITS_SLIDE.match(line.text) for line in lines if not line.is_code)


def hides_next(settings: Sequence[Line]) -> bool:
    """Tell whether Slidev's settings for a slide hide it."""
    return any(_SLIDEVS_SWITCH.fullmatch(line.text.rstrip()) for line in settings)


def open_sections(lines: Sequence[Line]) -> int:
    """Count how many more `<section>` tags these lines open than they close."""
    text = "\n".join(line.text for line in lines if not line.is_code).lower()
    return text.count("<section") - text.count("</section")


def in_front_matter(lines: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each setting of the whole file that may hide a slide, or a part of one."""
    for line in lines:
        is_unclear = _MAY_BE_SWITCHED_OFF.match(line.text) and not hides_next([line])
        if is_unclear or _OWN_MARK_FOR_NOTES.search(line.text):
            yield _unknown(line.text, line.place)
    if lines:
        yield from in_style(Line("\n".join(line.text for line in lines), lines[0].place))


def in_style(style: Line) -> Iterator[Fault]:
    """Report a fault for each rule of a style sheet that hides words, since we apply none."""
    for rule in _CSS_RULE.finditer(style.text):
        selectors = rule[1].strip().rpartition("\n")[2].split(",")
        hiding = re.search(_CSS_THAT_HIDES, rule[2])
        if hiding and not all(map(_FURNITURE.search, selectors)):
            place = style.place.below(style.text[: rule.start(2) + hiding.start()])
            yield _unknown(hiding[0], place)


def in_settings(settings: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each of a slide's settings that may mean to hide it."""
    for line in settings:
        is_of_a_class = re.match(r"\s*_?(?:class|style) *:", line.text)
        is_switch = _ALWAYS_PRIVATE.match(line.text) or _MAY_BE_SWITCHED_OFF.match(line.text)
        if is_switch or (is_of_a_class and _speaks_of_hiding(line.text)):
            yield _unknown(line.text, line.place)


def in_comment(comment: Line) -> Iterator[Fault]:
    """Report a fault if the comment is no note, but an unknown order to hide something."""
    text = re.sub(r"""data-notes=(?:"[^"]*"|'[^']*')""", "", _FOR_PEOPLE.sub("", comment.text))
    is_attribute = _AN_ATTRIBUTE.match(text)
    if _A_HIDING_COMMENT.fullmatch(text) or (is_attribute and _speaks_of_hiding(text)):
        yield _unknown(comment.text, comment.place)
    elif not is_attribute:
        settings = (Line(line, comment.place) for line in text.split("\n"))
        yield from in_settings([line for line in settings if re.match(r"\s*[\w-]+:", line.text)])


def in_text(lines: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each line on which something looks like a note, or like hiding."""
    yield from in_settings(_opening_yaml(lines))
    prose = ["" if line.is_code else without_quotations(line.text) for line in lines]
    text = "\n".join(prose)
    found = [m for m in _MARKUP.finditer(text) if _speaks_of_hiding(m[0])]
    found += _ALWAYS_PRIVATE.finditer(text)
    found += _OWN_MARK_FOR_NOTES.finditer(text)
    by_row = {text.count("\n", 0, m.start()): m[0] for m in found}
    for row, markup in sorted(by_row.items()):
        yield _unknown(markup, lines[row].place)


def _speaks_of_hiding(markup: str) -> bool:
    """Tell whether markup has a telling word, even inside a name such as SlideNotes."""
    names = _FOR_PEOPLE.sub("", markup)
    return bool(_PRIVATE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names)))


def _opening_yaml(lines: Sequence[Line]) -> list[Line]:
    """List the lines of a block of YAML code that opens a slide.

    Slidev takes them for its settings.
    """
    written = [line for line in lines if line.text.strip()]
    if not written or not re.fullmatch(r"```ya?ml\s*", written[0].text):
        return []
    return [line for line in written if line.is_code]


def unclear_end(place: Place) -> Fault:
    """Make the fault of a *** or ___ after a note or a hidden slide.

    Marp starts a slide there, but in Slidev and reveal.js the note or the hidden slide goes on.
    """
    return place.error(
        "what follows this rule may be part of the note or the hidden slide above. To start a "
        "slide, write ---. Otherwise take the rule away."
    )


def _unknown(markup: str, place: Place) -> Fault:
    quoted = " ".join(markup.split())
    return place.error(
        f"'{quoted:.60}' looks like a note or like hiding, and is not known here. Put a note "
        'between <!-- and -->, and hide a slide with <!-- .slide: data-visibility="hidden" -->. '
        "If it is meant to show, take this mark away."
    )
