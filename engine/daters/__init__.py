"""The registry of daters. Their modules are slow to import, so each is imported on first use."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..errors import WhichNewerError

if TYPE_CHECKING:
    from .base import Dater


class Entry(NamedTuple):
    label: str
    module: str
    class_name: str
    by_default: bool = True


MINILM = "sentence-transformers/all-MiniLM-L6-v2"
REGISTRY = {
    "tfidf": Entry("TF-IDF", ".tfidf", "TfidfDater"),
    "encoder": Entry("Encoder", ".encoder", "EncoderDater"),
    "curves": Entry("Word curves", ".curves", "CurvesDater", by_default=False),
    "count": Entry("Count", ".count", "CountDater", by_default=False),
    "frozen": Entry("Frozen encoder", ".frozen", "FrozenDater", by_default=False),
    "classes": Entry("Year classes", ".classes", "YearClassesDater", by_default=False),
    "neighbours": Entry("Neighbours", ".neighbours", "NeighboursDater", by_default=False),
}
DEFAULTS = [name for name, entry in REGISTRY.items() if entry.by_default]
EXACT = "tfidf"
"""The dater whose guess is a plain sum over the words."""


def kind(name: str) -> str:
    """A run may hold several daters of a kind: `encoder`, `encoder_2` and on to `encoder_9`."""
    return re.sub(r"_[2-9]\Z", "", name)


def entry(name: str) -> Entry:
    if kind(name) not in REGISTRY:
        raise WhichNewerError(f"There is no dater '{name}'. Choose from: {', '.join(REGISTRY)}.")
    return REGISTRY[kind(name)]


def dater_class(name: str) -> "type[Dater]":
    return getattr(import_module(entry(name).module, __name__), entry(name).class_name)


def label(name: str) -> str:
    """How a dater, or the blend, is called on a page."""
    if kind(name) not in REGISTRY:
        return name.capitalize()
    return entry(name).label + name.removeprefix(kind(name)).replace("_", " ")
