"""The encoder's input: a token's id, plus SHAPE_STEP times its shape.

An uncased tokenizer drops capitals and spaces, and both change with the years: "Web" becomes
"web", and acronyms multiply. A shape gives them back at no cost in length.
"""

from tokenizers import Tokenizer

SHAPES = 6
SHAPE_STEP = 2**20


def tokenize(tokenizer: Tokenizer, text: str, with_shapes: bool) -> list[int]:
    encoding = tokenizer.encode(text)
    if not with_shapes:
        return encoding.ids
    pieces = zip(encoding.ids, encoding.offsets, strict=True)
    return [token + SHAPE_STEP * _shape(text, start, end) for token, (start, end) in pieces]


def _shape(text: str, start: int, end: int) -> int:
    """Lower case (0), capitalised (1) or with inner capitals (2); 3 more if no space precedes."""
    piece = text[start:end]
    case = 2 if piece[1:] != piece[1:].lower() else int(piece[:1].isupper())
    return case + 3 * (start > 0 and text[start - 1] != " ")
