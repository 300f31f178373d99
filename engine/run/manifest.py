"""What a run says about itself, checked on opening. Older formats are upgraded here alone.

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
    """A digest of its path."""
    papers: dict[str, int]
    """The number of rows in each split."""
    first: str | float
    last: str | float
    about: str


class More(TypedDict):
    """Texts from outside the corpus that the daters also learnt."""

    file: str
    papers: int


class Documents(TypedDict):
    """Of a run that was trained on passages, and so reads a long text whole."""

    undated: int
    """How many documents of the corpus had no label."""
    grouped_by: str | None
    """The column, such as the author, by which documents were kept in one split."""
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
    """The guide that the stage was distilled from."""


class DaterEntry(TypedDict):
    stages: list[StageEntry]
    ensemble: NotRequired[str]
    members: NotRequired[int]


class BaselineEntry(DaterEntry):
    label: str
    published: float | None
    gives_year: bool
    on_ladder: bool
    """Whether it is in the table of approaches."""
    curve: str | None


class GapRuleEntry(TypedDict):
    label: str
    baseline: str
    published: float


class ImportedEntry(TypedDict):
    """An outside model, of which the run has guesses and no weights."""

    file: str
    rescaled: dict[str, float] | None
    """The line that its guesses went through."""


class Manifest(TypedDict):
    format_version: int
    """As stored. The other keys are always those of the current format."""
    source: str
    scale: dict[str, Any]
    sentences: int
    blanked_years: NotRequired[list[float]]
    """The range within which a bare number is blanked as a year. Empty: nothing is blanked."""
    corpus: Corpus
    inputs: NotRequired[list[str]]
    """Marks of the files that it was made from, so that no command writes over one of them."""
    hides_captions: NotRequired[bool]
    """Whether the stored captions are file names, which nobody asked to show."""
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
    """Cautions on the figures, for every page."""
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
    """Their ids end in their number within a document, which is their group or lies in one."""
    with pq.ParquetFile(folder / PREDICTIONS) as file:
        ids = file.read(["id"])["id"].to_pylist() if "group" in file.schema_arrow.names else []
    return all(re.search(r"#\d+$", each) for each in ids) and any(i.endswith("#1") for i in ids)
