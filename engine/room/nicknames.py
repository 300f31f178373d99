"""A voter's nickname is made fit for the big screen."""

import math

import regex

LONGEST = 20
# Joiners hold an emoji or a Persian word together, and tags make Scotland's flag. Others only hide.
_UNSEEN = regex.compile(
    r"(?<!\S)\p{Cf}+|[\p{Cc}\p{Cf}\p{Cs}\p{Co}--\u200c\u200d\U000e0020-\U000e007f]", regex.V1
)
_LONGEST_EMOJI = 10  # code points


def cleaned(nickname: str) -> str:
    """Remove the characters that cannot be seen, and spare white space."""
    return _UNSEEN.sub("", " ".join(nickname.split())).strip()


def length(nickname: str) -> int:
    """Count letters as a reader sees them. A tower of accents counts as several."""
    letters = regex.findall(r"\X", nickname)
    return sum(math.ceil(len(letter) / _LONGEST_EMOJI) for letter in letters)
