"""The terms of a text that are counted over the years: words, phrases and TeX habits.

Texts and searches are cut by the same `tokens`, so that every spelling of a term finds its count.
"""

import re
from itertools import pairwise

from ..corpus.text import clean

WORD, PHRASE, TEX = "word", "phrase", "TeX"
_ALPHABET = re.compile(r"(\\math(?:bb|cal|bf|frak|scr))(?: ?\{ ?([A-Za-z]) ?\}| ([A-Za-z])\b)")
_STARRED = re.compile(r"(?<![^\W_])\$?([A-Za-z])\$?\^?\{?(?:\*|\\ast|\\star)\}?\$?(?=[- ]|$)")
_LETTER_IN_MATHS = re.compile(r"\$([^\W_])\$(?=-)")
_TOKEN = re.compile(
    r"\\math[a-z]+\{[A-Za-z]\}|\\[A-Za-z]+|\\[(\[]|\$\$?"
    r"|\d+(?:\.\d+)+|[A-Za-z](?:\*|\+\+)(?![^\W_])|[^\W_]+(?:'s)?|-+|\S"
)
FUNCTION_WORDS = frozenset(
    """a about all also an and any are as at be been between both but by can each for from has have
    here however if in into is it its may more no not of on one only or other our over some such
    than that the their then there these they this those through to two under up us using was we
    well were what when where which while who will with within""".split()
)
_SMALL_WORDS = FUNCTION_WORDS | frozenset(
    """after again against am among because before being could did do does down during had he her
    him his how i itself just me might much must my nor now off out own same shall she should since
    so them themselves thus too until upon very whether whom whose why without would yet you
    your""".split()
)


def tokens(text: str) -> list[str]:
    """Words and numbers in lower case, TeX commands as written, and signs.

    `$k$-means` is read as `k-means`, `$C^*$` as `C*`, and `\\mathbb R` as `\\mathbb{R}`.
    """
    text = _ALPHABET.sub(r"\1{\2\3}", _LETTER_IN_MATHS.sub(r"\1", _STARRED.sub(r"\1*", text)))
    return [token if token[0] == "\\" else token.lower() for token in _TOKEN.findall(text)]


def kind(term: str) -> str:
    return TEX if term[0] in "\\$" else PHRASE if " " in term else WORD


def is_topical(term: str) -> bool:
    """Whether a term can stand alone in a list or a game, as "of graphene" cannot."""
    return FUNCTION_WORDS.isdisjoint(term.split())


def is_telling(term: str) -> bool:
    """Whether a player would take it for a clue. Nobody does so with "she" or "very"."""
    return _SMALL_WORDS.isdisjoint(
        word.partition("'")[0] for word in term.replace("’", "'").split()
    )


def terms(opening: str) -> set[str]:
    """A letter or a number counts only where a hyphen ties it to a word: x-ray, GPT-4."""
    found = tokens(opening)
    singles = {token for token in found if _is_word(token) or kind(token) == TEX} - {"\\"}
    commands = {token.partition("{")[0] for token in singles}
    neighbours = {f"{a} {b}" for a, b in pairwise(found) if _is_word(a) and _is_word(b)}
    tied = {
        _joined(a, b)
        for a, tie, b in zip(found, found[1:], found[2:], strict=False)
        if _is_tie(tie) and a[0].isalnum() and b[0].isalnum()
        if (_is_word(a) or _is_word(b)) and (tie != "/" or (_is_word(a) and _is_word(b)))
    }
    habits = {"$"} if "$" in opening.replace("$$", "") else set()
    return singles | commands | neighbours | tied | habits


def words_of(text: str) -> list[str]:
    return [token for token in tokens(text) if _is_word(token)]


def spellings(query: str) -> list[str]:
    """A search as it is counted: one term, or if it is longer than a term, each that it holds."""
    found = [token for token in tokens(clean(query).strip("\"' ")) if not _is_tie(token)]
    parts = [token for token in found if token[0].isalnum() or token[0] == "\\"] or found
    if commands := [part for part in parts if part[0] == "\\"]:
        return commands
    return parts if len(parts) < 2 else [_joined(a, b) for a, b in pairwise(parts)]


def _joined(first: str, second: str) -> str:
    is_phrase = all(_is_word(part) and "*" not in part for part in (first, second))
    return f"{first}{' ' if is_phrase else '-'}{second}"


def _is_tie(token: str) -> bool:
    return token in ("-", "--", "/")


def _is_word(token: str) -> bool:
    if not token[0].isalpha():
        return token[0].isdigit() and token[-1].isalpha()
    return len(token) > 1 or not token.isascii()
