"""The encoder's input is a token's id, plus SHAPE_STEP times its shape.

An uncased tokenizer drops capitals and spaces, and both change with the years: "Web" becomes
"web", and acronyms multiply. A shape gives them back at no cost in length.
"""

import re

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

SHAPES = 6
SHAPE_STEP = 2**20


def tokenize(tokenizer: Tokenizer, text: str, with_shapes: bool) -> list[int]:
    encoding = tokenizer.encode(text)
    if not with_shapes:
        return encoding.ids
    pieces = zip(encoding.ids, encoding.offsets, strict=True)
    return [token + SHAPE_STEP * _shape(text, start, end) for token, (start, end) in pieces]


def by_token(tokenizer: Tokenizer, text: str, by_word: NDArray[np.float64]) -> NDArray[np.float32]:
    """Share each word's value evenly among its tokens. The tokenizer's own marks get none."""
    encoding = tokenizer.encode(text)
    real = np.flatnonzero(np.array(encoding.special_tokens_mask) == 0)
    starts = np.array([start for start, _ in encoding.offsets], int)
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    words = np.searchsorted(ends[:-1], starts[real], "right")
    values = np.zeros(len(encoding), np.float32)
    if ends:
        values[real] = by_word[words] / np.bincount(words)[words]
    return values


def _shape(text: str, start: int, end: int) -> int:
    """Number a token's shape: 0 in lower case, 1 if capitalised, and 2 with inner capitals.

    A token that follows another without a space gets 3 more.
    """
    piece = text[start:end]
    case = 2 if piece[1:] != piece[1:].lower() else int(piece[:1].isupper())
    is_attached = start > 0 and text[start - 1] != " "
    return case + 3 if is_attached else case
