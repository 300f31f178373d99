"""The registry of daters. Their modules are slow to import, so each is imported on first use."""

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


REGISTRY = {
    "tfidf": Entry("TF-IDF", ".tfidf", "TfidfDater"),
    "encoder": Entry("Encoder", ".encoder", "EncoderDater"),
    "curves": Entry("Word curves", ".curves", "CurvesDater", by_default=False),
    "count": Entry("Count", ".count", "CountDater", by_default=False),
    "frozen": Entry("Frozen encoder", ".frozen", "FrozenDater", by_default=False),
    "classes": Entry("Year classes", ".classes", "YearClassesDater", by_default=False),
}
DEFAULTS = [name for name, entry in REGISTRY.items() if entry.by_default]
EXACT = "tfidf"
"""The dater whose guess is a plain sum over the words."""


def dater_class(name: str) -> "type[Dater]":
    if name not in REGISTRY:
        raise WhichNewerError(f"There is no dater '{name}'. Choose from: {', '.join(REGISTRY)}.")
    entry = REGISTRY[name]
    return getattr(import_module(entry.module, __name__), entry.class_name)


def label(name: str) -> str:
    """How a dater, or the blend, is called on a page."""
    return REGISTRY[name].label if name in REGISTRY else name.capitalize()
