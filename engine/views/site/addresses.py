"""Decide where each run lies on a site. Links name that place, so it never changes.

The site keeps the places in `runs.json`, which is no hidden file: a workflow that starts with an
empty folder can download it from the site that is online.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter, ValidationError

from ...run import Run
from ...storage import digest
from ..disclosure import is_ours

RUNS = "runs.json"
ROOT = ""
_VIEW = re.compile(rb'<script id="view" type="application/json">(.*?)</script>', re.S)


@dataclass(frozen=True)
class Place:
    folder: str
    """The folder is empty for the root, and otherwise ends in a slash."""
    is_published: bool = True
    """A run that is left out keeps its place, for when it returns."""
    corpus: list[str] = field(default_factory=list)
    """These marks tell a user's run from another one of the same name."""


Places = dict[str, Place]
"""Each run's place stands under its name."""
_PLACES = TypeAdapter(Places)


def earlier_places(read: Callable[[str], bytes]) -> Places:
    """Find the places on an earlier site. `read` gives one of its files, or nothing."""
    with suppress(ValidationError):
        return _PLACES.validate_json(read(RUNS))
    with suppress(ValueError, KeyError, TypeError):
        return _places_in_first_page(read("index.html"))
    return {}


def new_places(earlier: Places, runs: Mapping[str, Run], ready: Collection[str]) -> Places:
    """Give each run its earlier place. A new one gets the root if that is free.

    A run that is not `ready` gets a place too, so that no other takes it meanwhile.
    """
    places = {name: replace(place, is_published=False) for name, place in earlier.items()}
    for name, run in runs.items():
        owner = next((each for each, place in places.items() if place.folder == ROOT), None)
        if name in places:
            folder = places[name].folder
        elif owner in runs:
            folder = f"runs/{name}/"
        else:
            folder = ROOT
            places.pop(owner or "", None)
        places[name] = Place(folder, name in ready, _marks(run))
    return places


def lost_runs(earlier: Places, places: Places) -> list[str]:
    """Name the runs that the earlier site had and the new one would not."""

    def is_kept(name: str) -> bool:
        if name not in places or not places[name].is_published:
            return False
        before = set(earlier[name].corpus)
        return not before or bool(before.intersection(places[name].corpus))

    return [name for name, place in earlier.items() if place.is_published and not is_kept(name)]


def as_json(places: Places) -> bytes:
    return _PLACES.dump_json(places, indent=2) + b"\n"


def _marks(run: Run) -> list[str]:
    """Mark a run as `train` does: it is the same if it was made from the same rows or the same
    file."""
    if is_ours(run):
        return []
    corpus = run.manifest["corpus"]
    return [digest(mark) for mark in (corpus["fingerprint"], corpus.get("origin")) if mark]


def _places_in_first_page(page: bytes) -> Places:
    """Read a site that is older than `runs.json`. Its first page names all of its runs."""
    found = _VIEW.search(page)
    view = json.loads(found[1] if found else b"")
    first = view["page"]["texts"]["run"]
    return {name: Place(ROOT if name == first else f"runs/{name}/") for name in view["pages"]}
