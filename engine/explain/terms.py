"""Find the terms of a text that are counted over the years: words, phrases and TeX habits.

Texts and searches are cut by the same `tokens`, so that every spelling of a term finds its count.
`web/words/terms.js` repeats the search, with the patterns in `TABLES`.
"""

import re
from collections.abc import Callable
from itertools import pairwise

WORD, PHRASE, TEX = "word", "phrase", "TeX"
_ALPHABET = re.compile(r"(\\math(?:bb|cal|bf|frak|scr))(?: ?\{ ?([A-Za-z]) ?\}| ([A-Za-z])\b)")
_STARRED = re.compile(r"(?<![^\W_])\$?([A-Za-z])\$?\^?\{?(?:\*|\\ast|\\star)\}?\$?(?=[- ]|$)")
_LETTER_IN_MATHS = re.compile(r"\$([^\W_])\$(?=-)")
_TEX_OR_NAME = (
    r"\\math[a-z]+\{[A-Za-z]\}|\\[A-Za-z]+|\\[(\[]|\$\$?"
    r"|\d+(?:\.\d+)+|[A-Za-z](?:\*|\+\+)(?![^\W_])"
)
_TOKEN = re.compile(_TEX_OR_NAME + r"|[^\W_]+(?:'s)?|-+|\S")
_WHOLE_TOKEN = re.compile(_TEX_OR_NAME + r"|[^\W_]+(?:'[^\W\d_]+)*|-+|\S")
"""This pattern keeps a contraction whole, where `_TOKEN` cuts "don't" into three."""
_SHORT_FORM = re.compile(r"(?:^| )[a-z](?: |$)|'(?!s\b)")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words."""
_TIES = ("-", "--", "/")
TABLES = {
    "alphabet": _ALPHABET,
    "starred": _STARRED,
    "letter_in_maths": _LETTER_IN_MATHS,
    "token": _WHOLE_TOKEN,
    "short_form": _SHORT_FORM,
    "unspaced": _UNSPACED,
    "ties": _TIES,
}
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


def tokens(text: str, token: re.Pattern[str] = _TOKEN) -> list[str]:
    """Cut a text into words and numbers in lower case, TeX commands as written, and signs.

    `$k$-means` is read as `k-means`, `$C^*$` as `C*`, and `\\mathbb R` as `\\mathbb{R}`.
    """
    text = _ALPHABET.sub(r"\1{\2\3}", _LETTER_IN_MATHS.sub(r"\1", _STARRED.sub(r"\1*", text)))
    return [each if each[0] == "\\" else each.lower() for each in token.findall(text)]


def kind(term: str) -> str:
    if term[0] in "\\$":
        return TEX
    return PHRASE if " " in term else WORD


def is_topical(term: str) -> bool:
    """Tell whether a term can stand alone in a list or a game, as "of graphene" cannot."""
    return FUNCTION_WORDS.isdisjoint(term.split())


def is_telling(term: str) -> bool:
    """Tell whether a player would take a term for a clue. Nobody does so with "she" or "very"."""
    return _SMALL_WORDS.isdisjoint(
        word.partition("'")[0] for word in term.replace("’", "'").split()
    )


def has_short_form(term: str) -> bool:
    """Tell whether a term holds a one-letter word or a contraction, like "I am" and "don't"."""
    return _SHORT_FORM.search(term) is not None


def terms(opening: str) -> set[str]:
    """Find all that is counted of a text. A number counts only where a hyphen ties it to a word.

    A contraction counts whole and also in its pieces, from which released word games were dealt.
    """
    found = tokens(opening)
    whole = tokens(opening, _WHOLE_TOKEN) if "'" in opening else found
    short_forms = filter(has_short_form, _terms_among(whole, _is_word_or_letter))
    habits = {"$"} if "$" in opening.replace("$$", "") else set()
    return {*_terms_among(found, _is_word), *short_forms, *habits}


def words_of(text: str) -> list[str]:
    return [token for token in tokens(text) if _is_word(token)]


def spellings(query: str) -> list[list[str]]:
    """List the terms in a cleaned search, each with the spellings under which it may be counted.

    "x ray" is one term with two spellings, and "large language models" is two terms.
    """
    found = [token for token in tokens(query, _WHOLE_TOKEN) if token not in _TIES]
    parts = [token for token in found if token[0].isalnum() or token[0] == "\\"] or found
    if commands := [part for part in parts if part[0] == "\\"]:
        return [[command] for command in commands]
    if len(parts) < 2:
        return [parts]
    return [[f"{first} {second}", f"{first}-{second}"] for first, second in pairwise(parts)]


def is_countable(query: str) -> bool:
    """Tell whether a text that held this search, just as it is typed, would be counted for it."""
    return not _UNSPACED.search(query) and not terms(query).isdisjoint(spellings(query)[0])


def _terms_among(found: list[str], is_word: Callable[[str], bool]) -> set[str]:
    singles = {token for token in found if is_word(token) or kind(token) == TEX} - {"\\"}
    commands = {token.partition("{")[0] for token in singles}
    neighbours = {f"{a} {b}" for a, b in pairwise(found) if is_word(a) and is_word(b)}
    tied = {
        _joined(first, second)
        for first, tie, second in zip(found, found[1:], found[2:], strict=False)
        if tie in _TIES and _can_tie(first, tie, second)
    }
    return singles | commands | neighbours | tied


def _can_tie(first: str, tie: str, second: str) -> bool:
    """A hyphen ties a word to a word, a letter or a number. A slash ties only two words."""
    if not (first[0].isalnum() and second[0].isalnum()):
        return False
    if tie == "/":
        return _is_word(first) and _is_word(second)
    return _is_word(first) or _is_word(second)


def _joined(first: str, second: str) -> str:
    is_phrase = all(_is_word(part) and "*" not in part for part in (first, second))
    return f"{first} {second}" if is_phrase else f"{first}-{second}"


def _is_word(token: str) -> bool:
    if not token[0].isalpha():
        return token[0].isdigit() and token[-1].isalpha()
    return len(token) > 1 or not token.isascii()


def _is_word_or_letter(token: str) -> bool:
    return token[0].isalpha() or _is_word(token)
