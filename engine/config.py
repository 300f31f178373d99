"""Read the WHICHNEWER_* environment variables, at the moment they are needed."""

import os
from pathlib import Path

from platformdirs import user_data_path

from .errors import WhichNewerError

PROJECT = Path(__file__).resolve().parents[1]
SHIPPED = PROJECT / "artifacts"
LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1", "[::1]")


def _path(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None


def run_folder() -> Path:
    return _path("WHICHNEWER_RUN") or SHIPPED


def blend_file() -> Path | None:
    return _path("WHICHNEWER_BLEND")


def talk_file() -> Path | None:
    return _path("WHICHNEWER_TALK")


def story_file() -> Path | None:
    return _path("WHICHNEWER_STORY")


def encoding() -> str | None:
    """Give the encoding that `app --encoding` has passed on to the app, if any."""
    return os.environ.get("WHICHNEWER_ENCODING") or None


def corpus() -> Path | None:
    return _path("WHICHNEWER_CORPUS")


def home() -> Path:
    return _path("WHICHNEWER_HOME") or user_data_path("whichnewer", appauthor=False)


def arxiv_url() -> str:
    return os.environ.get("WHICHNEWER_ARXIV_URL") or "https://export.arxiv.org/api/query"


def offline() -> bool:
    return os.environ.get("WHICHNEWER_OFFLINE", "").lower() in {"1", "true", "yes"}


def rooms_allowed() -> bool:
    """Tell whether rooms may open. `whichnewer app` allows them when it listens on localhost."""
    return os.environ.get("WHICHNEWER_ROOMS") == "1"


def is_own_computer(address: str) -> bool:
    """Tell whether `whichnewer app` started the app, and it listens on localhost alone."""
    return rooms_allowed() and address.lower() in LOCAL_HOSTS


def room_host() -> str | None:
    return os.environ.get("WHICHNEWER_ROOM_HOST") or None


def room_port() -> int | None:
    value = os.environ.get("WHICHNEWER_ROOM_PORT", "")
    if value and not (value.isdecimal() and 0 < int(value) < 2**16):
        raise WhichNewerError(f"WHICHNEWER_ROOM_PORT is '{value}', which is no port number.")
    return int(value) if value else None
