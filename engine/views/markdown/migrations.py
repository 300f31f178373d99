"""Turn the `labels` of a file from release 0.1 into words.

A label replaced an English phrase wherever that stood whole. Today every text has a key. When a
key is asked for, the labels that stand in its English give the key's word.
"""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from ...run import Run
from ..slots import SLOT
from .script import Line
from .voice import MARKS, MONTHS, Voice

_BETWEEN_PHRASES = re.compile(r"(?<!\w)\d(?:[\d.,]*\d)?%?(?!\w)|[.;:](?:\s|$)|\Z")
_AROUND_A_PHRASE = " \n,–−-+=·"
_OPEN_SLOT = "0"  # what stands in a slot that the browser fills: a number ends a phrase
_AS_RELEASED = {
    "slider.y": "Pairs right, tune",
    "trends.y": "Use, of its own peak",
    "crossings.alt": "{guesses} guesses answer all {pairs} pairs of these {items}. Two lines cross "
    "where a pair comes out wrong: {wrong} here.",
    "errors.alt": "The errors correlate at {raw}, and at {own} without the shrinkage that both "
    "share: the further below 1, the more a blend can cancel.",
    "sureness.differ": "What the blend says and how often it is right differ by {points} "
    "percentage points, for the average pair.",
}
"""The labels name the English of release 0.1, so a text that we reword keeps its old form here."""


class _Stretch(NamedTuple):
    """A stretch is a part of an English text, with what the word has in its place."""

    start: int
    end: int
    instead: str


class LabelledVoice(Voice):
    """A file that has `labels` speaks with this voice.

    Its `words` come first, as they always did.
    """

    def __init__(self, run: Run, own: Mapping[str, str], labels: Mapping[str, Line]) -> None:
        self.labels = labels
        self.used = {*MARKS.values(), *MONTHS}
        self.phrases: set[str] = set()
        self.english_of: dict[str, str] = {}
        self.given = set(own)
        super().__init__(run, own)

    def word(self, key: str, english: str, /, **values: str) -> str:
        english = _AS_RELEASED.get(key, english)
        in_english = {slot: self.english_of.get(value, value) for slot, value in values.items()}
        text, slots = _filled(english, in_english)
        if key not in self.given:
            self.own[key] = self._migrated(text, slots)
        said = super().word(key, english, **values)
        self.english_of[said] = text
        return said

    def _migrated(self, text: str, slots: list[_Stretch]) -> str:
        """Apply a text's labels, and open again the slots that no label covers."""
        if text in MARKS.values():
            return self.labels[text].text if text in self.labels else text
        changes = [
            label
            for label in self._labels_in(text)
            if not any(slot.start <= label.start and label.end <= slot.end for slot in slots)
        ]
        changes += [
            slot
            for slot in slots
            if not any(label.start < slot.end and slot.start < label.end for label in changes)
        ]
        for start, end, instead in sorted(changes, reverse=True):
            text = text[:start] + instead + text[end:]
        return text

    def _labels_in(self, text: str) -> Iterator[_Stretch]:
        """List the labels that stand in a text without cutting a phrase. Longer ones go first."""
        phrases = list(_phrases(text))
        self.phrases.update(text[start:end] for start, end in phrases)
        names = sorted(self.labels.keys() - {"", *MARKS.values()}, key=len, reverse=True)
        if not names:
            return
        for found in re.finditer(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", text):
            if not any(start < edge < end for start, end in phrases for edge in found.span()):
                self.used.add(found[0])
                yield _Stretch(*found.span(), self.labels[found[0]].text)

    def remarks(self) -> list[str]:
        """Remark on each unused label that is nearly a phrase, and once on all the others."""
        remarks, others = [], []
        for name, label in self.labels.items():
            if name in self.used or label.text == name:
                continue
            problem = f"the label '{name}' is no whole phrase here."
            if near := get_close_matches(name, self.phrases, 1, 0.75):
                remarks.append(label.place.remark(f"{problem} Did you mean '{near[0]}'?"))
            else:
                others.append((label.place, problem))
        if others:
            place, problem = others[0]
            if lines := ", ".join(str(other.line) for other, _ in others[1:]):
                problem += f" See also line {lines}."
            remarks.append(place.remark(problem))
        return remarks + super().remarks()


def _filled(template: str, values: Mapping[str, str]) -> tuple[str, list[_Stretch]]:
    """Give the finished text, and where each slot's value stands in it."""
    text, slots, done = "", [], 0
    for slot in SLOT.finditer(template):
        text += template[done : slot.start()]
        value = values.get(slot[1], _OPEN_SLOT)
        slots.append(_Stretch(len(text), len(text) + len(value), slot[0]))
        text, done = text + value, slot.end()
    return text + template[done:], slots


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    """List where each phrase starts and ends. Numbers and the ends of sentences part them."""
    start = 0
    for cut in _BETWEEN_PHRASES.finditer(text):
        part = text[start : cut.start()]
        yield (
            cut.start() - len(part.lstrip(_AROUND_A_PHRASE)),
            start + len(part.rstrip(_AROUND_A_PHRASE)),
        )
        start = cut.end()
