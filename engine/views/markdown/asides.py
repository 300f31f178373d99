"""Find the words that an author has labelled as being for the speaker, as in "Private: ...".

No slide program has a rule for such a label, so we cannot tell where the private words end. A
label is what stands before a colon or a dash, in brackets, or alone on its line. Emphasis and
other decoration around it make no difference. A sentence such as "Note that ..." has no label.
"""

import re
from collections.abc import Iterator, Sequence

from .script import Fault, Line, without_quotations

_SPEAKER = "speaker|presenter|lecturer|teacher|instructor|facilitator"
_OWN_NOTES = rf"""
      (?: {_SPEAKER}|private|personal|internal|hidden|slide|my ) (?:['’]?s)?
      [ _-]? (?:notes?|comments?)
    | (?: {_SPEAKER} ) s? [ -] only
    | (?: (?:note|reminder)s?\ (?:to|for) | only\ for ) \ (?:the\ )? (?:(?:my)?self|me|{_SPEAKER})
    | notes?\ (?: for\ this\ slide | \((?:private|{_SPEAKER})\) )
    | talking\ points | (?:sprecher)?notiz(?:en)? | 演讲者备注 | 発表者ノート
    | (?:do\ not|don['’]t)\ show | not\ for\ the\ (?:audience|hall|slides?)"""
_PRIVATE = r"private | confidential | say | narrat(?:ion|or) | voice-?over | (?-i:TODO|FIXME)"
_ROLE = "speaker | presenter"
_NOTE = "notes? | notas | 备注 | ノート | заметки"
_ONLY_IN_BRACKETS = "comment | reminder | aside | script | secret | hidden | internal | todo"

_LABEL = re.compile(
    rf"""(?ix)
    (?: ^ (?P<lead> (?:<[^<>]*>|\d+[.)]|[\W_]){{0,40}}? ) | (?P<bracket>[(\[{{]) | [.!?|]\s )
    [*_\s]{{0,4}}
    (?: (?P<own>{_OWN_NOTES}) | (?P<private>{_PRIVATE}) | (?P<role>{_ROLE}) | (?P<note>{_NOTE})
      | (?P<vague>{_ONLY_IN_BRACKETS}) )
    (?:</\w+>|[*_\s]|\([^()]*\)(?=:))*
    (?P<end> [:：—–] | (?<=\s)--?\s | [)\]}}](?![(\[]) | $ )"""
)
_A_FIGURE = re.compile(r"[*_\s]*[-+−~≈]?\d\S*(?: \w+)?\s*(?:[,;|(]|$)")
_A_NAME = re.compile(r"[*_\s]*(?:\d|(?:[A-ZÀ-Þ](?:\.|[a-zß-ÿ][\w'’.-]*)(?:\s+|(?=[,*_]|$))){2})")
_SHOWN_ON_PURPOSE = re.compile(r" ?(?:[-*+]\s|\d+[.)]\s|>|#####\s)|.*(?:\*\*|__).*:")
"""A "Note:" is for the hall in a bullet of its own, in a quotation, in small print and in bold."""


def faults(lines: Sequence[Line], is_a_slide: bool) -> Iterator[Fault]:
    """Report a fault for each line that has a private label. In a story, "Note" alone is none."""
    written = [line for line in lines if line.text.strip() and not line.is_code]
    for line in written:
        is_title = line is written[0] and line.text.lstrip().startswith("#")
        for label in _LABEL.finditer(without_quotations(line.text)):
            if _is_private(label) or (is_a_slide and not is_title and _is_a_note(label)):
                words = next(filter(None, label.group("own", "private", "role", "note", "vague")))
                yield line.place.error(
                    f"'{words}' looks like the start of a private note. Put a note between <!-- "
                    f"and -->. If it is meant to show, {_way_to_show(label)}."
                )
                break


def _is_private(label: re.Match[str]) -> bool:
    """Tell whether a label is private, unlike "Private: 0.45" and "Speaker: A. Author"."""
    rest = label.string[label.end() :]
    if label["own"]:
        return _starts_its_line(label) or bool(label["end"].strip(")]}"))
    if not _is_followed_by_its_words(label):
        return False
    if label["private"]:
        return not _A_FIGURE.match(rest)
    if label["role"]:
        return not _A_NAME.match(rest)
    return bool(label["vague"]) and _is_in_square_brackets(label)


def _is_a_note(label: re.Match[str]) -> bool:
    """Tell whether a plain "Note" is set off as an aside is, or is a heading under the title."""
    if not label["note"]:
        return False
    if _is_in_square_brackets(label):
        return _is_followed_by_its_words(label)
    if not _starts_its_line(label):
        return False
    return "(" in label["lead"] or not _SHOWN_ON_PURPOSE.match(label[0])


def _starts_its_line(label: re.Match[str]) -> bool:
    return label["lead"] is not None


def _is_followed_by_its_words(label: re.Match[str]) -> bool:
    """Tell "Private: ..." and "[private] ..." from a lone word, or "(private)" in a sentence."""
    if label["end"] in (")", "]", "}"):
        return _starts_its_line(label) and "[!" not in label["lead"]
    return bool(label["end"])


def _is_in_square_brackets(label: re.Match[str]) -> bool:
    """Tell whether a label opens square or curly brackets that are no link's."""
    is_a_link = re.match(r"[^\]]*\][(\[]", label.string[label.end() :])
    return bool(re.search(r"[\[{]", label["lead"] or label["bracket"] or "")) and not is_a_link


def _way_to_show(label: re.Match[str]) -> str:
    if label["end"] == ":":
        return r"write its colon as \:"
    return "give it other words"
