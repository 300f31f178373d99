"""The WHICHNEWER_* environment variables, read at the moment they are needed."""

import os
from pathlib import Path

from platformdirs import user_data_path

PROJECT = Path(__file__).resolve().parents[1]


def _path(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None


def run_folder() -> Path:
    return _path("WHICHNEWER_RUN") or PROJECT / "artifacts"


def corpus() -> Path | None:
    return _path("WHICHNEWER_CORPUS")


def home() -> Path:
    return _path("WHICHNEWER_HOME") or user_data_path("whichnewer", appauthor=False)


def arxiv_url() -> str:
    return os.environ.get("WHICHNEWER_ARXIV_URL") or "https://export.arxiv.org/api/query"


def offline() -> bool:
    return os.environ.get("WHICHNEWER_OFFLINE", "").lower() in {"1", "true", "yes"}
