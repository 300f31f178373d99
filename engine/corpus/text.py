"""Give every text one spelling.

Sources write the same abstract differently, and the spelling alone would give away its year.
"""

import hashlib
import re
import unicodedata

MATHS = re.compile(
    r"""(?<!\\)(?:
        \$\$ (?:\\.|[^$\\])+ \$\$
      | \$ (?!\d[^$]*[\s(-]\$\d) (?:\\.|[^$\\])+ \$    # but "$5 or $10" is money
      | \\\( .{1,500}? \\\)
      | \\\[ .{1,500}? \\\]
    )""",
    re.VERBOSE,
)

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_LETTERS = {
    **_GREEK,
    **{name.capitalize(): letter.upper() for name, letter in _GREEK.items()},
    **{"AA": "Å", "ss": "ß", "S": "§"},
}
# These stand inside words ("Bj\o rn"), where the space only ends the command.
_INNER_LETTERS = {
    **{"o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "i": "ı"},
    **{"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ"},
}
_ACCENTS = {
    **{"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306"},
    **{".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "c": "\u0327"},
    **{"k": "\u0328"},
}
_CHARACTERS = str.maketrans(
    {
        **{"ϕ": "φ", "ϵ": "ε", "µ": "μ"},
        **{"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."},
        **{"‐": "-", "‑": "-", "−": "-", "–": "--", "—": "---"},
        **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
    }
)

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
# Both patterns match a doubled backslash first, so that its second half starts no command.
_ACCENTED = re.compile(
    r"""\\\\ | \\(?P<accent> [`'^"]\ ? | [~=.] | [urHvck](?:\ |(?=[{\\])) )
        (?: \{ (?P<braced> [A-Za-zı] | \\i\ ? ) \}
          | (?P<bare> [A-Za-zı] | \\i(?![A-Za-z])\ ? ) )""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\\\|\\(?P<name>[A-Za-z]+)(?P<end>\{\}| (?=[a-z]))?")
_BRACED_LETTER = re.compile(r"(?<!\\)\{([§À-ɏΑ-ωḀ-ỿ])\}")
_SPACE_AFTER_GREEK = re.compile("(?<=[Α-ω]) ")
_WITHDRAWN = re.compile(
    r"\b(?:paper|article|manuscript|submission|preprint|draft|note|version|work|^this)\b"
    r"(?:[^.]{0,40}? (?:been|is|was|being)(?: \w+ly)?)? (?:withdrawn|retracted)\b"
    r"|^\W*withdrawn\b"
    r"|\b(?:we|I|authors?) (?:\w+ ){0,3}withdrawn? (?:this|the|our|my) "
    r"(?:paper|article|manuscript|submission|preprint)",
    re.IGNORECASE,
)
DATE_HINT = re.compile(
    r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)"  # 1998, Smith2003
    r"|(?<!\d)\d\d[01]\d(?:\.\d{4,5}|[0-3]\d|\d{3})(?!\d)"  # 0704.0001, GW150914, hep-th/0103012
    r"|(?<=[A-Za-z ])['`]\d\d(?!\d)"  # STOC'98
)
TABLES = {
    "maths": MATHS,
    "date_hint": DATE_HINT,
    "invisible": _INVISIBLE,
    "accented": _ACCENTED,
    "command": _COMMAND,
    "braced_letter": _BRACED_LETTER,
    "space_after_greek": _SPACE_AFTER_GREEK,
    "letters": _LETTERS,
    "inner_letters": _INNER_LETTERS,
    "accents": _ACCENTS,
    "characters": {chr(code): spelling for code, spelling in _CHARACTERS.items()},
}
"""`web/dating/cleaning.js` cleans a text in the same way, by these tables."""


def clean(text: str) -> str:
    """Collapse white space, and write Greek letters and accents as Unicode.

    Cleaning a text a second time changes nothing.
    """
    while (tidied := _clean_once(text)) != text:  # one step can uncover another: {{\alpha}}
        text = tidied
    return text


def hints_at_date(text: str) -> bool:
    """Tell whether the text holds a year, or an identifier that starts with one."""
    return DATE_HINT.search(text) is not None


def is_withdrawal(abstract: str) -> bool:
    """Tell whether an abstract is, or begins with, a notice that the paper was withdrawn."""
    return _WITHDRAWN.search(abstract[:300]) is not None


def fingerprint(text: str) -> str:
    """Give a short hash, by which a run recognises a text without holding it."""
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _clean_once(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_CHARACTERS)
    text = " ".join(text.split())
    if "\\" in text:
        text = _COMMAND.sub(_letter, _ACCENTED.sub(_accented_letter, text))
    if text.isascii():
        return text
    text = _BRACED_LETTER.sub(r"\1", text)
    return MATHS.sub(lambda maths: _SPACE_AFTER_GREEK.sub("", maths[0]), text)


def _accented_letter(match: re.Match[str]) -> str:
    if not match["accent"]:
        return match[0]
    written = match["braced"] or match["bare"]
    base = "i" if written[0] in "\\ı" else written
    letter = unicodedata.normalize("NFC", base + _ACCENTS[match["accent"][0]])
    return letter if len(letter) == 1 else match[0]


def _letter(match: re.Match[str]) -> str:
    name = match["name"]
    if name in _LETTERS:
        return _LETTERS[name] + (" " if match["end"] == " " else "")
    return _INNER_LETTERS.get(name, match[0])
