"""Every dater is registered here.

Their modules are slow to import, so each is imported on first use.
"""

import re
from collections.abc import Collection
from enum import Flag, auto
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ..errors import WhichNewerError

if TYPE_CHECKING:
    from .base import Dater


class Ability(Flag):
    """A caller can ask about these abilities of a dater without importing it."""

    NONE = 0
    EXACT_WORDS = auto()
    """The dater's guess is a plain sum over the words, so `explain` is exact and quick."""
    VECTORS = auto()
    """The dater has `vectors`, by which the index of an earlier release is searched."""
    LOOKS_UP = auto()
    """The dater searches an index of its training texts, and `nearest` names those that it
    finds."""
    YEAR_CHANCES = auto()
    """The dater has a `distribution` over calendar years, and so learns nothing but dates."""
    NGRAMS = auto()
    """The dater is a table of weights for n-grams, which a browser can run."""
    BACKBONE = auto()
    """The dater is built on a pretrained transformer, so it fits slowly, and only with torch."""


class Entry(NamedTuple):
    label: str
    place: str
    """A place is the dater's module and its class, with a colon between."""
    abilities: Ability = Ability.NONE


MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_READER = Ability.BACKBONE | Ability.VECTORS
REGISTRY = {
    "tfidf": Entry("TF-IDF", ".ngram.tfidf:TfidfDater", Ability.NGRAMS | Ability.EXACT_WORDS),
    "encoder": Entry("Encoder", ".neural.encoder:EncoderDater", _READER),
    "curves": Entry("Word curves", ".ngram.curves:CurvesDater", Ability.NGRAMS),
    "lookalikes": Entry("Lookalikes", ".lookalikes.dater:LookalikesDater", Ability.LOOKS_UP),
    "count": Entry("Count", ".count:CountDater"),
    "frozen": Entry("Frozen encoder", ".neural.frozen:FrozenDater", _READER),
    "classes": Entry(
        "Year classes", ".ngram.classes:YearClassesDater", Ability.NGRAMS | Ability.YEAR_CHANCES
    ),
    "neighbours": Entry("Neighbours", ".neural.neighbours:NeighboursDater", Ability.BACKBONE),
}
PUBLISHED = ("tfidf", "encoder")
"""These are the daters of the published recipe, which every other builds on."""
_WORDS = ("blend", "stack", "you")
_MARKUP = re.compile(r"[^\w '’.,()+=/-]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|-(?=-)")


def can(name: str, ability: Ability) -> bool:
    return kind(name) in REGISTRY and ability in entry(name).abilities


def first_with(ability: Ability, names: Collection[str]) -> str | None:
    return next((name for name in REGISTRY if name in names and can(name, ability)), None)


def kind(name: str) -> str:
    """Give a dater's kind. A run may hold several of one: `encoder`, `encoder_2`, up to `_9`."""
    return re.sub(r"_[2-9]\Z", "", name)


def entry(name: str) -> Entry:
    if kind(name) not in REGISTRY:
        raise WhichNewerError(f"There is no dater '{name}'. Choose from: {', '.join(REGISTRY)}.")
    return REGISTRY[kind(name)]


def dater_class(name: str) -> "type[Dater]":
    module, _, class_name = entry(name).place.partition(":")
    return getattr(import_module(module, __name__), class_name)


def label(name: str) -> str:
    """Say how a model is called on a page. An imported one's name loses any markup."""
    if name in _WORDS:
        return name.capitalize()
    if kind(name) not in REGISTRY:
        return " ".join(_MARKUP.sub(" ", name).split()) or "Model"
    return entry(name).label + name.removeprefix(kind(name)).replace("_", " ")
