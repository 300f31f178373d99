"""Find what stands out in a document: a stretch that reads unlike the rest, and telling phrases."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..evaluation.intervals import Floats
from .blend import Blend, explain_all
from .terms import FUNCTION_WORDS

_SHORTEST_STRETCH = 3
_BEYOND_CHANCE = 3  # standard errors, on top of those that the search for a stretch explains
_MOST_EXPLAINED = 300  # passages
_LONGEST_PHRASE, _LONGEST_SHOWN = 3, 40  # words, and characters
_OUTER_SIGNS = re.compile(r"^\W+|\W+$")


def odd_stretch(guesses: Floats) -> range:
    """Find the passages in a row that differ most from the others, if that is more than chance.

    Their noise is judged from the steps between neighbours, which a stretch hardly changes.
    """
    count, best, found = len(guesses), 0.0, range(0)
    if count < 3 * _SHORTEST_STRETCH:
        return found
    noise, sums = np.sqrt(np.mean(np.diff(guesses) ** 2) / 2) or 1, np.r_[0, guesses.cumsum()]
    for length in range(_SHORTEST_STRETCH, count // 2 + 1):
        inside = sums[length:] - sums[:-length]
        apart = np.abs(inside / length - (sums[-1] - inside) / (count - length))
        errors = apart / noise / math.sqrt(1 / length + 1 / (count - length))
        if errors.max() > best:
            best, found = errors.max(), range(errors.argmax(), errors.argmax() + length)
    return found if best > math.sqrt(2 * math.log(count)) + _BEYOND_CHANCE else range(0)


def telling_phrases(
    run: Blend, passages: Sequence[str], most: int = 7
) -> tuple[list[tuple[str, float]], list[tuple[str, float]]]:
    """Find the phrases that pull the guesses down, and up, each with its amount in all."""
    passages = passages[:: math.ceil(len(passages) / _MOST_EXPLAINED)]
    pulls, spelt = defaultdict[str, float](float), dict[str, str]()
    for passage, reasons in zip(passages, explain_all(run, passages), strict=True):
        words = passage.split()
        for start in range(len(words)):
            for stop in range(start + 2, min(start + _LONGEST_PHRASE, len(words)) + 1):
                if phrase := _phrase(words[start:stop]):
                    pulls[phrase.lower()] += reasons.contributions[start:stop].sum()
                    spelt.setdefault(phrase.lower(), phrase)

    def strongest(sign: int) -> list[tuple[str, float]]:
        chosen, used = list[tuple[str, float]](), set[str]()
        for phrase in sorted(pulls, key=lambda each: -sign * pulls[each]):
            if len(chosen) == most or sign * pulls[phrase] <= 0:
                break
            if used.isdisjoint(own := set(phrase.split()) - FUNCTION_WORDS):
                chosen.append((spelt[phrase], pulls[phrase]))
                used |= own
        return chosen

    return strongest(-1), strongest(1)


def _phrase(words: list[str]) -> str:
    """Join words that can stand alone: they lie in one clause, and end in no little word."""
    phrase = _OUTER_SIGNS.sub("", " ".join(words))
    last = phrase.lower().rpartition(" ")[2]
    is_whole = not re.search(r"[.,;:?!] |__|--|[][()\"]", phrase) and last not in FUNCTION_WORDS
    return phrase if is_whole and len(phrase) <= _LONGEST_SHOWN else ""
