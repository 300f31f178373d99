"""Find out whether an older run's captions are only its files' names, which are private.

Up to format 5, a folder's documents had their names as captions unless `--caption` gave others.
"""

from pathlib import Path, PurePosixPath

from ..corpus.documents.formats import READERS
from ..tables.inputs import TABLES
from .files import table_in
from .folders import DECK, DOCUMENTS


def may_be_file_names(folder: Path, corpus_name: str) -> bool:
    """Tell whether the run's captions may be file names. In doubt, they are taken for such."""
    rows = table_in(folder, DOCUMENTS if (folder / DOCUMENTS).exists() else DECK)
    is_of_a_table = "document" not in rows and corpus_name.lower().endswith(TABLES)
    if "caption" not in rows or is_of_a_table:
        return False
    names = (
        rows["document"] if "document" in rows else rows["id"].str.replace(r"#\d+$", "", regex=True)
    )
    files = [PurePosixPath(name) for name in names]
    if all(file.suffix.lower() in READERS for file in files):
        return [file.stem for file in files] == rows["caption"].tolist()
    are_rows_of_tables = names.str.contains(r"\.\w+:\d+$").all()
    return not are_rows_of_tables  # a catalogue gave the ids, so the files' names are unknown
