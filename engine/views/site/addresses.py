"""Decide where each run lies on a site. Links name that place, so it never changes.

The site keeps the places in `runs.json`, which is no hidden file: a workflow that starts with an
empty folder can download it from the site that is online.

A run's name is that of its folder, and may be private. The only run of a site lies at the root and
needs no name, so the site knows it by a code.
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
_CODE = re.compile(r"r[0-9a-f]{10}")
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


def code_of(name: str) -> str:
    """Give the code that stands for a run's name where that must not show."""
    return f"r{digest(name)[:10]}"


def public_names(runs: Mapping[str, Run], places: Places) -> dict[str, str]:
    """Give what the site calls each run: its name if visitors choose by it, or else a code."""
    placed = [name for name in runs if name in places]
    return {
        name: name
        if is_ours(runs[name]) or len(placed) > 1 or places[name].folder != ROOT
        else code_of(name)
        for name in placed
    }


def earlier_places(read: Callable[[str], bytes], names: Collection[str] = ()) -> Places:
    """Find the places on an earlier site. `read` gives one of its files, or nothing.

    A run that the site knows by a code gets its name back, if that is among `names`.
    """
    with suppress(ValidationError):
        by_code = {code_of(name): name for name in names}
        stored = _PLACES.validate_json(read(RUNS))
        return {by_code.get(key, key): place for key, place in stored.items()}
    with suppress(ValueError, KeyError, TypeError):
        return _places_in_first_page(read("index.html"))
    return {}


def new_places(earlier: Places, runs: Mapping[str, Run], ready: Collection[str]) -> Places:
    """Give each run its earlier place. A new one gets the root if that is free.

    A run that is not `ready` gets a place too, so that no other takes it meanwhile. One with no
    texts never will be ready, and gets none.
    """
    places = {name: replace(place, is_published=False) for name, place in earlier.items()}
    runs = {name: run for name, run in runs.items() if run.has_texts}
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


def described(name: str) -> str:
    """Speak of a run of an earlier site, which may be known only by its code."""
    return "another run" if _CODE.fullmatch(name) else f"the run {name}"


def as_json(places: Places, public: Mapping[str, str]) -> bytes:
    """Write `runs.json`, with each run under its public name."""
    renamed = {public.get(name, name): place for name, place in places.items()}
    return _PLACES.dump_json(renamed, indent=2) + b"\n"


def _marks(run: Run) -> list[str]:
    """Mark a run by its rows and by its file. As in `train`, either makes it the same run."""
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
