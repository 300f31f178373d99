"""The live figures by name, for the story, the slides and the pages."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ...room.words import fill
from ..markdown.labels import translate
from . import at_work, mixing, ordering, pseudo_labels, waterfall
from .drawn import Drawn, digits, in_whole_years
from .phrases import WORDS
from .view import Figure, Notation, Text

LIVE: dict[str, Callable[..., Drawn]] = {
    "figure.drift": at_work.drift,
    "figure.pair": at_work.pair,
    "figure.waterfall": waterfall.waterfall,
    "figure.readers": at_work.readers,
    "figure.cloud": ordering.cloud,
    "figure.overlap": ordering.overlap,
    "figure.bells": ordering.bells,
    "figure.cancel": mixing.cancel,
    "figure.mixes": mixing.mixes,
    "figure.teacher": pseudo_labels.teacher,
    "figure.worth": pseudo_labels.worth,
    "figure.bars": ordering.accuracies,
    "figure.alike": ordering.alike,
    "figure.luck": ordering.luck,
}
"""Each takes the findings, and then a placeholder's options. It may raise `Lacking`."""
_LABELLED = ("name", "title", "when", "shown")


def figure(
    drawn: Drawn, own: Mapping[str, str] | None = None, labels: Mapping[str, str] | None = None
) -> Figure:
    """`own` words take the place of ours, and `labels` that of phrases from the run."""
    scale, prefix, labels = drawn.scale, f"{drawn.drawing.kind}.", labels or {}

    def said(slots: Mapping[str, str]) -> dict[str, str]:
        return {slot: translate(value, labels) for slot, value in slots.items()}

    slots = {"item": scale.item, "items": scale.items, "unit": scale.unit}
    slots |= {"quantity": scale.label, "comparative": scale.comparative} | drawn.constants
    words = {
        name.removeprefix(prefix): fill((own or {}).get(name, text), **said(slots))
        for name, text in WORDS.items()
        if name.startswith(prefix)
    }
    words["alt"] = fill(words["alt"], **said(drawn.values))
    marks = labels.get(".", ".")[:1], labels.get(",", ",")[:1]
    drawing = _labelled(drawn.drawing, lambda text: translate(text, labels))
    notation = Notation(scale.is_date, in_whole_years(scale), digits(scale), scale.digits, *marks)
    return Figure(drawing, words, notation)


def phrases_of(drawn: Drawn) -> list[str]:
    """All in a figure that labels apply to."""
    scale, found = drawn.scale, list[str]()
    _labelled(drawn.drawing, lambda text: found.append(text) or text)  # type: ignore[func-returns-value]
    return [scale.item, scale.items, scale.unit, scale.label, scale.comparative, *found]


def texts_in(part: Any) -> Iterator[Text]:
    """The run's texts that a view shows, at any depth."""
    if isinstance(part, Text):
        yield part
    elif is_dataclass(part):
        yield from texts_in([getattr(part, each.name) for each in fields(part)])
    elif isinstance(part, list | tuple):
        for each in part:
            yield from texts_in(each)


def _labelled(part: Any, say: Callable[[str], str], key: str = "") -> Any:
    if is_dataclass(part) and not isinstance(part, type):
        said = {f.name: _labelled(getattr(part, f.name), say, f.name) for f in fields(part)}
        return replace(part, **said)
    if isinstance(part, list | tuple):
        return type(part)(_labelled(each, say) for each in part)
    return say(part) if key in _LABELLED else part
