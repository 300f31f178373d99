"""Get along with the user's shell, on Windows too."""

import io
import re
import shlex
import sys
from pathlib import Path

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\-]+")


def quoted(*arguments: Path | str) -> str:
    """Write arguments so that they can be pasted into the user's shell.

    Double quotes are the only ones that both cmd and PowerShell know.
    """
    words = [str(argument) for argument in arguments]
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)


def print_any_letter() -> None:
    """Write UTF-8. Windows gives a redirected output a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
