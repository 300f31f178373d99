"""Which Is Newer? as a library.

>>> from whichnewer import engine
>>> run = engine.load_run()
>>> run.date(["We fine-tune a large language model."])  # an invented text
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import WhichNewerError

if TYPE_CHECKING:
    from .corpus.reading import Target
    from .corpus.sentences import opening
    from .corpus.text import clean
    from .run import Run, load_run
    from .run.batch_documents import date_folder
    from .run.blend_file import Blend
    from .run.guesses import blend_table
    from .run.report import evaluate
    from .run.tuning import tune
    from .tables.content import text_encoding
    from .training.importing import Columns, challenge, import_predictions
    from .training.method import Method
    from .training.pipeline import train
    from .views.story.export import export_story
    from .views.talk.checking import check_talk
    from .views.talk.export import export_talk

__all__ = [
    "Blend",
    "Columns",
    "Method",
    "Run",
    "Target",
    "WhichNewerError",
    "blend_table",
    "challenge",
    "check_talk",
    "clean",
    "date_folder",
    "evaluate",
    "export_story",
    "export_talk",
    "import_predictions",
    "load_run",
    "opening",
    "text_encoding",
    "train",
    "tune",
]

_MODULES = {
    "Blend": ".run.blend_file",
    "Columns": ".training.importing",
    "Method": ".training.method",
    "Run": ".run",
    "Target": ".corpus.reading",
    "blend_table": ".run.guesses",
    "challenge": ".training.importing",
    "check_talk": ".views.talk.checking",
    "clean": ".corpus.text",
    "date_folder": ".run.batch_documents",
    "evaluate": ".run.report",
    "export_story": ".views.story.export",
    "export_talk": ".views.talk.export",
    "import_predictions": ".training.importing",
    "load_run": ".run",
    "opening": ".corpus.sentences",
    "text_encoding": ".tables.content",
    "train": ".training.pipeline",
    "tune": ".run.tuning",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that starting the app does not wait for scikit-learn."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
