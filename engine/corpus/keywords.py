"""Choose a text's index terms by TF-IDF alone. No dater and no date has a say."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from .text import MATHS, clean

MOST_TERMS = 8

_FILLER = ENGLISH_STOP_WORDS | set(
    """paper article note work study studies studied present presents presented propose proposed
    proposes shows shown showed prove proved consider considered discuss discussed obtain obtained
    result results using used use uses based new called given let does various different respect
    respectively particular particularly certain allows provide provides investigate""".split()
)
_TEX = re.compile(r"\\(?:cite|ref|url|href)\w*\{[^}]*\}|\\[A-Za-z]+|\S+://\S+")
_PIECE = re.compile(r"[\w'-]+|[^\w\s]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def index_terms(
    texts: Sequence[str], background: Sequence[str], most: int = MOST_TERMS
) -> list[list[str]]:
    """Choose each text's most telling words and two-word phrases, in alphabetical order."""
    texts_with = Counter(t for text in background for t in {term.lower() for term in _terms(text)})
    rarest = min(3, 1 + len(background) // 1000)  # rarer still are names and typing errors

    def is_term(term: str) -> bool:
        first, _, second = term.partition(" ")
        if not second:
            return texts_with[term] >= rarest
        return texts_with[term] >= max(5, 0.08 * min(texts_with[first], texts_with[second]))

    def choose(text: str) -> list[str]:
        written = _terms(text)
        counts = Counter(term.lower() for term in written)
        spelling = {term.lower(): term for term in sorted(written)}  # lower case, if ever so used
        score = {
            term: count * math.log(len(background) / texts_with[term]) * (1.3 if " " in term else 1)
            for term, count in counts.items()
            if is_term(term)
        }
        chosen, stems = [], set[str]()
        for term in sorted(score, key=lambda term: (-score[term], term)):
            own = {word.removesuffix("s")[:6] for word in re.split("[ -]", term)}
            if not own & stems:
                chosen.append(spelling[term])
                stems |= own
        return sorted(chosen[:most], key=str.lower)

    return [choose(text) for text in texts]


def _terms(text: str) -> list[str]:
    prose = _TEX.sub(";", MATHS.sub(";", clean(text))).replace("--", "-")
    pieces = (piece.removesuffix("'s").strip("'") for piece in _PIECE.findall(prose))
    words = [
        piece if len(piece) > 2 and piece.lower() not in _FILLER and _WORD.fullmatch(piece) else ""
        for piece in pieces
    ]
    return [word for word in words if word] + [f"{a} {b}" for a, b in pairwise(words) if a and b]
