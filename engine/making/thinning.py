"""Keep a game's training to seconds, by learning from only a part of very much text."""

from ..corpus.passages import PASSAGES, passage_places, whole_prose

MOST_PASSAGES, MOST_CHARACTERS = 4000, 2_000_000  # in all
_STRETCH = 10  # sentences that stay together where a long document is thinned out


def passages_each(documents: int) -> int:
    """Say how many passages each of so many documents may give."""
    return max(1, min(PASSAGES, MOST_PASSAGES // documents))


def thinned(texts: list[str]) -> list[str]:
    """If there is too much text, keep evenly spread stretches of the longest documents."""
    if sum(map(len, texts)) <= MOST_CHARACTERS:
        return texts
    share = MOST_CHARACTERS // len(texts)
    return [_stretches(text, share) if len(text) > share else text for text in texts]


def _stretches(text: str, characters: int) -> str:
    text = whole_prose(text)
    places = passage_places(text, _STRETCH, len(text)) if text else []
    step = max(1, round(len(text) / characters))
    return " ".join(text[start:end] for start, end in places[::step])
