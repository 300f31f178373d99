"""The terms of a text that are counted over the years: words, phrases and TeX habits."""

import re
from itertools import pairwise

from ..corpus.text import clean

WORD, PHRASE, TEX = "word", "phrase", "TeX"
_TOKEN = re.compile(r"\\[A-Za-z]+|\\[(\[]|\$\$?|[^\W\d_]+(?:'s)?|[^\s-]")
FUNCTION_WORDS = frozenset(
    """a about all also an and any are as at be been between both but by can each for from has have
    here however if in into is it its may more no not of on one only or other our over some such
    than that the their then there these they this those through to two under up us using was we
    well were what when where which while who will with within""".split()
)


def tokens(text: str) -> list[str]:
    """Words in lower case, TeX commands as written, and single signs. A hyphen is a space."""
    return [token if token[0] == "\\" else token.lower() for token in _TOKEN.findall(text)]


def kind(term: str) -> str:
    return TEX if term[0] in "\\$" else PHRASE if " " in term else WORD


def is_topical(term: str) -> bool:
    """Whether a term can stand alone in a list or a game, as "of graphene" cannot."""
    return FUNCTION_WORDS.isdisjoint(term.split())


def terms(opening: str) -> set[str]:
    found = tokens(opening)
    words = [token if _is_word(token) else "" for token in found]
    singles = {token for token in found if _is_word(token) or kind(token) == TEX} - {"\\"}
    return singles | {f"{a} {b}" for a, b in pairwise(words) if a and b}


def words_of(text: str) -> list[str]:
    return [token for token in tokens(text) if _is_word(token)]


def spelling(query: str) -> str:
    """A searched term as it is counted."""
    return " ".join(tokens(clean(query).strip("\"' ")))


def _is_word(token: str) -> bool:
    return token[0].isalpha() and (len(token) > 1 or not token.isascii())
