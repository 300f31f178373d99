"""Give the engine's patterns and lists of words as data, so that the browser needs no copy of them.

JavaScript's regular expressions differ from Python's: `\\w`, `\\d` and `\\b` know only ASCII, and
there is no verbose mode. So each pattern is translated. `web/dating/rules.js` compiles the result.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

_SETS = {
    r"\w": r"\p{L}\p{N}_",
    r"\d": r"\p{Nd}",
    r"\s": r"\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000",
}
_WORD = "[" + _SETS[r"\w"] + "]"
_ESCAPES = {
    **{name: f"[{members}]" for name, members in _SETS.items()},
    **{name.upper(): f"[^{members}]" for name, members in _SETS.items()},
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\A": "^",
    r"\Z": "$",
}
_ESCAPE = r"\\x\w\w|\\u\w{4}|\\."
_PIECE = re.compile(
    rf"{_ESCAPE}|\[\^?(?:\\.|[^\]\\])+\]|\(\?(?:P<\w+>|-?i:|<?[=!]|:)|\{{\d+,?\d*\}}|.", re.DOTALL
)
_MEMBER = re.compile(rf"{_ESCAPE}|.", re.DOTALL)


@dataclass(frozen=True)
class Rules:
    patterns: dict[str, str]
    """Each pattern is the source of a regular expression, for JavaScript's flag `u`."""
    lists: dict[str, list[str]]
    spellings: dict[str, dict[str, str]]


def rules(*tables: Mapping[str, object]) -> Rules:
    """Sort the `TABLES` of some modules by their kind."""
    found = Rules({}, {}, {})
    for name, table in (entry for each in tables for entry in each.items()):
        if isinstance(table, re.Pattern):
            found.patterns[name] = in_javascript(table)
        elif isinstance(table, dict):
            found.spellings[name] = table
        else:
            assert isinstance(table, set | tuple), name
            found.lists[name] = sorted(table)
    return found


def in_javascript(pattern: re.Pattern[str]) -> str:
    """Translate a pattern. JavaScript rejects a conditional or an atomic group in the result."""
    signs = {
        ".": "[^]" if pattern.flags & re.DOTALL else r"[^\n]",
        "^": r"(?<![^\n])" if pattern.flags & re.MULTILINE else "^",
        "$": r"(?![^\n])" if pattern.flags & re.MULTILINE else r"(?=\n?$)",
    }
    ignores_case = [bool(pattern.flags & re.IGNORECASE)]  # one entry for each open group
    translated = []
    for piece in _pieces(pattern):
        if piece[0] == "(":
            ignores_case.append({"(?i:": True, "(?-i:": False}.get(piece, ignores_case[-1]))
            translated.append("(?:" if piece.endswith("i:") else piece.replace("?P<", "?<"))
        elif piece == ")":
            ignores_case.pop()
            translated.append(piece)
        elif piece[0] == "[":
            translated.append(_character_set(piece))
        elif piece in "|?*+" or (piece[0] == "{" and len(piece) > 1):
            translated.append(piece)
        elif ignores_case[-1] and piece.isalpha():
            translated.append(f"[{piece.lower()}{piece.upper()}]")
        else:
            translated.append(signs.get(piece) or _ESCAPES.get(piece) or _character(piece))
    return "".join(translated)


def _pieces(pattern: re.Pattern[str]) -> list[str]:
    """Cut a pattern into its smallest parts, without a verbose one's spaces and comments."""
    source, pieces, place = pattern.pattern, [], 0
    while found := _PIECE.match(source, place):
        place = found.end()
        if pattern.flags & re.VERBOSE and found[0] == "#":
            place = f"{source}\n".index("\n", place)
        elif not (pattern.flags & re.VERBOSE and found[0].isspace()):
            pieces.append(found[0])
    return pieces


def _character_set(piece: str) -> str:
    opening = "[^" if piece[1] == "^" else "["
    members = _MEMBER.findall(piece[len(opening) : -1])
    listed = "".join(
        "-" if member == "-" else _SETS.get(member) or _character(member)
        for member in members
        if member != r"\W"
    )
    if r"\W" not in members:
        return f"{opening}{listed}]"
    return f"(?:(?![{listed}]){_WORD})" if opening == "[^" else f"(?:[{listed}]|(?!{_WORD})[^])"


def _character(piece: str) -> str:
    """Write one character, or an escape that stands for one, so that it can only mean itself."""
    if piece[-1].isalnum():
        return piece
    return rf"\u{{{ord(piece[-1]):x}}}"
