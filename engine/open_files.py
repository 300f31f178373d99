"""Raise the operating system's limits on this process."""

import sys

_OPEN_FILES = 10_240  # the most that macOS grants


def allow_many_connections() -> None:
    """Raise the limit of open files, as each connection takes one and macOS allows only 256.

    Streamlit also keeps three for each of the last 128 visitors, in case they come back.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
