"""Which Is Newer? as a library.

>>> from whichnewer import engine
>>> run = engine.load_run()
>>> run.date(["We fine-tune a large language model."])  # an invented text
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import WhichNewerError

if TYPE_CHECKING:
    from .corpus.papers import Target
    from .corpus.sentences import opening
    from .corpus.text import clean
    from .report import evaluate
    from .runs import Run, load_run
    from .teaching.method import Method
    from .training import train

__all__ = [
    "Method",
    "Run",
    "Target",
    "WhichNewerError",
    "clean",
    "evaluate",
    "load_run",
    "opening",
    "train",
]

_MODULES = {
    "Method": ".teaching.method",
    "Run": ".runs",
    "Target": ".corpus.papers",
    "clean": ".corpus.text",
    "evaluate": ".report",
    "load_run": ".runs",
    "opening": ".corpus.sentences",
    "train": ".training",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that starting the app does not wait for scikit-learn."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
