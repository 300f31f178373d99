"""A file's `labels`: its own phrases in place of those of the charts and figures."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from .script import Place

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_CUT = re.compile(r"<[^>]*>|&#?\w+;|(?<!\w)\d(?:[\d.,]*\d)?%?(?!\w)|[.;:](?:\s|$)|\Z")
_LOOSE = " \n,–−-+=·"


def translate(text: str, labels: Mapping[str, str]) -> str:
    """Each of the phrases is replaced where it stands whole, the longest first, and only once."""
    if not (phrases := sorted(filter(None, labels), key=len, reverse=True)):
        return text
    patterns = (
        rf"(?<=\d){re.escape(p)}(?=\d)" if p in ".," else rf"(?<!\w){re.escape(p)}(?!\w)"
        for p in phrases
    )

    def replaced(found: re.Match[str]) -> str:
        is_part = any(start < edge < end for start, end in _spans(text) for edge in found.span())
        return found[0] if is_part else labels[found[0]]

    return re.sub("|".join(patterns), replaced, text)


def phrases_in(texts: Iterable[str]) -> list[str]:
    """Each once, cut at numbers, tags and sentence ends, so that a label outlives a retraining."""
    parts = (text[start:end] for text in texts for start, end in _spans(text))
    return list(dict.fromkeys(part for part in parts if re.search(r"[^\W\d]{2}", part)))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for cut in _CUT.finditer(text):
        part = text[start : cut.start()]
        yield cut.start() - len(part.lstrip(_LOOSE)), start + len(part.rstrip(_LOOSE))
        start = cut.end()


def paired(labels: dict[str, str]) -> dict[str, str]:
    """A mark in numbers that takes the other's shape swaps with it, or 1,234.5 would be 1,234,5."""
    is_clash = labels.get(".", ".") == labels.get(",", ",")
    return labels | {".": ",", ",": "."} if is_clash else labels


class Watched(dict[str, str]):
    """Labels that know which of them `translate` has used."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(labels)
        self.used = {".", ",", *MONTHS}

    def __getitem__(self, phrase: str) -> str:
        self.used.add(phrase)
        return super().__getitem__(phrase)

    def remarks(self, places: Mapping[str, Place], texts: Iterable[str]) -> list[str]:
        """One for each unused label that is nearly a phrase of `texts`, and one for the rest."""
        unused = [name for name in places if name not in self.used and self.get(name) != name]
        phrases, remarks, rest = phrases_in(texts) if unused else [], [], []
        for name in unused:
            if near := get_close_matches(name, phrases, 1, 0.75):
                words = f"the label '{name}' is no whole phrase here. Did you mean '{near[0]}'?"
                remarks.append(places[name].remark(words))
            else:
                rest.append(name)
        for name in rest[:1]:
            lines = ", ".join(str(places[other].line) for other in rest[1:])
            words = f"the label '{name}' is no whole phrase here."
            remarks.append(places[name].remark(words + f" See also line {lines}." * bool(lines)))
        return remarks
