"""How did it know? shows a guess as a sum: a few phrases, all other words, and the other models."""

import calendar
import math
import re
from collections.abc import Mapping, Sequence

from ...explain.terms import is_telling
from ...scale import Scale
from ..tint import signed
from .view import Account, Part

_MOST_PHRASES, _LONGEST_PHRASE = 3, 3
_WORD = re.compile(r"[^\W_]{1,24}(?:[-'’][^\W_]{1,24})*")
_PUNCTUATION = ".,;:!?()\"'“”"
_COARSE = 10  # from this smallest gap on, whole years will do


def account(
    words: Sequence[str],
    pulls: Sequence[float],
    others: Mapping[str, float],
    start: float,
    guess: float,
    scale: Scale,
) -> Account:
    """Write a guess as a sum of the words' `pulls` and of the parts of the `others`, by model."""
    digits = 0 if scale.is_date and scale.min_gap >= _COARSE else scale.digits
    start, guess = (_rounded(value, digits, scale) for value in (start, guess))
    named = {f"“{phrase}”": round(pull, digits) for phrase, pull in phrases(words, pulls).items()}
    named = {phrase: pull for phrase, pull in named.items() if pull}
    models = {name: round(part, digits) for name, part in others.items()}
    rest = round(guess - start - sum(named.values()) - sum(models.values()), digits)
    amounts = named | {"All other words" if named else "All its words": rest} | models
    parts = [Part(label, amount, signed(amount, digits)) for label, amount in amounts.items()]
    return Account(_said(start, digits, scale), parts, _said(guess, digits, scale))


def phrases(words: Sequence[str], pulls: Sequence[float]) -> dict[str, float]:
    """Find the strongest runs of words that pull one way. None begins or ends with a small word."""
    bare = [word.strip(_PUNCTUATION) for word in words]
    is_word = [bool(_WORD.fullmatch(word)) for word in bare]
    tells = [fits and is_telling(word.lower()) for word, fits in zip(bare, is_word, strict=True)]
    places: dict[str, list[range]] = {}
    for first in (n for n, fits in enumerate(tells) if fits):
        for last in range(first, min(first + _LONGEST_PHRASE, len(words))):
            span = range(first, last + 1)
            is_unbroken = " ".join(bare[first : last + 1]) in " ".join(words[first : last + 1])
            if not (is_word[last] and is_unbroken):
                break
            if tells[last] and len({pulls[n] > 0 for n in span if tells[n]}) == 1:
                places.setdefault(" ".join(bare[first : last + 1]).casefold(), []).append(span)
    uses = [sorted({n for span in spans for n in span}) for spans in places.values()]
    candidates = [
        (sum(pulls[n] for n in use), spans[0], use)
        for use, spans in zip(uses, places.values(), strict=True)
    ]
    found: dict[str, float] = {}
    taken: set[int] = set()
    for pull, span, use in sorted(candidates, key=lambda c: -abs(c[0]) / math.sqrt(len(c[1]))):
        if len(found) < _MOST_PHRASES and taken.isdisjoint(use):
            found[" ".join(bare[span.start : span.stop])] = pull
            taken.update(use)
    return dict(sorted(found.items(), key=lambda item: -abs(item[1])))


def _rounded(value: float, digits: int, scale: Scale) -> float:
    """Round a value. A date is rounded down, so that it stays in its year."""
    return math.floor(value * 10**digits) / 10**digits if scale.is_date else round(value, digits)


def _said(value: float, digits: int, scale: Scale) -> str:
    if not scale.is_date:
        return scale.number(value)
    month = calendar.month_abbr[int(value % 1 * 12 + 1e-6) + 1]
    return f"{month} {scale.roughly(value)}" if digits else scale.roughly(value)
