"""A visitor's file, for an engine that reads paths."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import WhichNewerError
from engine.tables.formats import SUFFIXES

MOST_MEGABYTES = 60
MOST_ROWS = 200_000
TYPES = [*SUFFIXES, ".txt", ".json"]


@contextmanager
def on_disk(file: UploadedFile) -> Iterator[Path]:
    """Under its own name, in a folder of its own, of which no message speaks."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(file.name).name[-100:])
        path.write_bytes(file.getvalue())
        try:
            yield path
        except WhichNewerError as error:
            raise WhichNewerError(str(error).replace(str(path), path.name)) from error
