"""The manifest is what a run says about itself. It is checked and upgraded here alone.

The types are dictionaries, because programs read `run.manifest["blend"]`. Keys keep the spelling
that they were released with.
"""

import json
import re
from pathlib import Path
from typing import Any, NotRequired

import pyarrow.parquet as pq
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from ..errors import WhichNewerError
from ..sources.base import TEXTS
from .captions import may_be_file_names
from .folders import PREDICTIONS

FORMAT_VERSION = 6


class Corpus(TypedDict):
    file: str
    fingerprint: str
    origin: NotRequired[str]
    """The origin is a digest of the corpus's path."""
    papers: dict[str, int]
    """Each split has this many rows, of any kind of text. The key keeps its stored name."""
    first: str | float
    last: str | float
    about: str


class More(TypedDict):
    """The daters also learnt these texts from outside the corpus."""

    file: str
    papers: int


class Documents(TypedDict):
    """A run has this entry if it was trained on passages, and so reads a long text whole."""

    undated: int
    """So many documents of the corpus had no label."""
    grouped_by: str | None
    """Documents with one value in this column, such as the author, were kept in one split."""
    fewest_passages: NotRequired[int]
    """A shorter text is dated as a passage. Only a run with a pooling.json has this key."""


class StageEntry(TypedDict):
    papers: int
    settings: dict[str, Any]
    seconds: float
    device: str
    machine: str
    pseudo_labels: NotRequired[int]
    later: NotRequired[float]
    teacher: NotRequired[dict[str, Any]]
    """The stage was distilled from this guide."""


class DaterEntry(TypedDict):
    stages: list[StageEntry]
    ensemble: NotRequired[str]
    members: NotRequired[int]


class BaselineEntry(DaterEntry):
    label: str
    published: float | None
    gives_year: bool
    on_ladder: bool
    """Only a baseline on the ladder is in the table of approaches."""
    curve: str | None


class GapRuleEntry(TypedDict):
    label: str
    baseline: str
    published: float


class ImportedEntry(TypedDict):
    """The run has this outside model's guesses, and not its weights."""

    file: str
    rescaled: dict[str, float] | None
    """The model's guesses were put through this line."""


class Manifest(TypedDict):
    format_version: int
    """Only the version is as stored. The other keys are always those of the current format."""
    source: str
    scale: dict[str, Any]
    sentences: int
    blanked_years: NotRequired[list[float]]
    """A bare number within this range is blanked as a year. If it is empty, none is."""
    corpus: Corpus
    inputs: NotRequired[list[str]]
    """Hashes mark the files that the run was made from, so that no command writes over one."""
    hides_captions: NotRequired[bool]
    """Captions are hidden if they are file names, which nobody asked to show."""
    more: NotRequired[More]
    documents: NotRequired[Documents]
    recipe: str
    method: dict[str, Any]
    refit: bool
    daters: dict[str, DaterEntry]
    imported: NotRequired[dict[str, ImportedEntry]]
    baselines: dict[str, BaselineEntry]
    gap_rules: dict[str, GapRuleEntry]
    marks: list[float]
    blend: dict[str, float]
    stack: dict[str, Any] | None
    uncertainty: dict[str, dict[str, Any]]
    unusual_above: float | None
    notes: list[str]
    """These cautions on the figures stand on every page."""
    deck_seed: int
    libraries: dict[str, str]


_CHECK = TypeAdapter(Manifest)


def read_manifest(path: Path) -> Manifest:
    stored = json.loads(path.read_bytes())
    if stored["format_version"] > FORMAT_VERSION:
        raise WhichNewerError(
            f"The run in {path.parent} has format {stored['format_version']}, and this release "
            f"reads up to {FORMAT_VERSION}. Upgrade whichnewer."
        )
    try:
        return _CHECK.validate_python(_upgraded(stored, path.parent))
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error


def _upgraded(stored: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Give an older manifest the keys that later formats have added."""
    version = stored["format_version"]
    if version < 2:
        stored = {"gap_rules": {}, "unusual_above": None} | stored
    if version < 3:
        stored = {"method": {}, "refit": False, "stack": None} | stored
    if version < 4:
        stored["notes"] = []
        stored["source"] = "own" if (folder / TEXTS).exists() else "arxiv"
        if stored["source"] == "own" and stored["scale"].get("item") == "paper":  # by default
            stored["scale"]["item"] = "text"
    if version < 5 and stored["source"] != "arxiv" and stored["daters"] and _has_passages(folder):
        stored["documents"] = {"undated": 0, "grouped_by": None}
    if version < 6 and stored["source"] != "arxiv":
        stored["hides_captions"] = may_be_file_names(folder, stored["corpus"]["file"])
    return {"imported": {}, "blanked_years": []} | stored


def _has_passages(folder: Path) -> bool:
    """Tell whether a run's rows are passages, whose ids end in their number within a document."""
    with pq.ParquetFile(folder / PREDICTIONS) as file:
        ids = file.read(["id"])["id"].to_pylist() if "group" in file.schema_arrow.names else []
    return all(re.search(r"#\d+$", each) for each in ids) and any(i.endswith("#1") for i in ids)
