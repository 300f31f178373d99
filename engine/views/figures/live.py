"""The story and the slides find the figures with controls here, by their names."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from . import at_work, lookalikes, mixing, ordering, pseudo_labels, waterfall
from .view import Figure, Text

MAKERS: dict[str, Callable[..., Figure]] = {
    "figure.drift": at_work.drift,
    "figure.pair": at_work.pair,
    "figure.waterfall": waterfall.waterfall,
    "figure.readers": at_work.readers,
    "figure.lookalikes": lookalikes.lookalikes,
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
"""Each maker takes the findings, and then a placeholder's options. It may raise `Lacking`."""


def texts_in(part: Any) -> Iterator[Text]:
    """List the run's texts that a view shows, at any depth."""
    if isinstance(part, Text):
        yield part
    elif is_dataclass(part):
        yield from texts_in([getattr(part, each.name) for each in fields(part)])
    elif isinstance(part, list | tuple):
        for each in part:
            yield from texts_in(each)
