"""Put a site's files in a folder. What the user keeps there, such as .git, stays."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

from ...errors import WhichNewerError
from ...storage import naming, recover_folder, replacing_folder
from ...tables.inputs import Inputs
from ...tables.outputs import check_folder, check_replaceable
from .addresses import RUNS
from .in_place import DRAFT, replace_files

LISTING = ".whichnewer.json"
"""The listing has, for each file that was written, the fingerprints that it may have."""
_OF_A_REPOSITORY = ("CNAME", "LICENSE", "README.md", RUNS)


class SiteFolder:
    """This folder may take a site. It is checked on opening, before the work starts."""

    def __init__(self, path: Path, inputs: Inputs, force: bool) -> None:
        self.path, self._force = path, force
        recover_folder(path.resolve())
        check_folder(path, "a site", _is_a_site, inputs)
        self._check_for_edits()

    def read(self, name: str) -> bytes:
        """Read a file of the earlier site. One that it lacks is empty."""
        file = self.path / name
        return file.read_bytes() if file.is_file() else b""

    def write(self, files: Mapping[str, bytes]) -> None:
        """Replace the earlier site, which stays whole until the new one is."""
        self._check_for_edits()
        before = self._listed()
        for name in sorted(files.keys() - before.keys() - {RUNS}):
            if (self.path / name).exists() and self.read(name) != files[name]:
                check_replaceable(self.path, f"a {name} of your own", self._force)
        for needed in sorted({self.path / each for name in files for each in Path(name).parents}):
            if needed.is_file():
                raise WhichNewerError(
                    f"The site needs a folder where your file {needed} is. Rename it."
                )
        listing = {name: [_fingerprint(content)] for name, content in files.items()}
        written = {**files, LISTING: json.dumps(listing).encode()}
        if _can_be_swapped(folder := self.path.resolve()):
            with replacing_folder(folder) as draft:
                _put(draft, written)
                if folder.exists():
                    _copy_the_rest(folder, draft, {*before, *written, DRAFT})
        else:
            with naming(folder):
                replace_files(folder, written | dict.fromkeys(before.keys() - written))

    def _check_for_edits(self) -> None:
        for name, marks in self._listed().items():
            if (self.path / name).is_file() and _fingerprint(self.read(name)) not in marks:
                check_replaceable(self.path, f"your edits to {name}", self._force)

    def _listed(self) -> dict[str, list[str]]:
        """Read the earlier site's listing, without any name that leads out of the folder."""
        try:
            listed = dict(json.loads(self.read(LISTING)))
        except (ValueError, TypeError):
            return {}
        root = self.path.resolve()
        return {
            name: marks for name, marks in listed.items() if root in (root / name).resolve().parents
        }


def _is_a_site(folder: Path) -> bool:
    """Tell whether a folder holds an earlier site, or only what a new repository has."""
    names = [path.name for path in folder.iterdir()]
    return LISTING in names or all(name[0] == "." or name in _OF_A_REPOSITORY for name in names)


def _can_be_swapped(folder: Path) -> bool:
    """Tell whether another folder can take this one's name.

    The user's shell may be inside it, and Windows renames no folder that any program has open.
    """
    if not folder.exists():
        return True
    is_in_use = os.name == "nt" or Path.cwd().resolve().is_relative_to(folder)
    return not (is_in_use or os.path.ismount(folder)) and os.access(folder.parent, os.W_OK)


def _copy_the_rest(folder: Path, draft: Path, ours: Collection[str], within: str = "") -> None:
    """Copy all that is the user's own. A folder that held only our files is left behind."""
    for path in (folder / within).iterdir():
        name = within + path.name
        if name in ours:
            continue
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                (draft / name).mkdir(parents=True, exist_ok=True)
            _copy_the_rest(folder, draft, ours, f"{name}/")
        else:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, draft / name, follow_symlinks=False)


def _put(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _fingerprint(content: bytes) -> str:
    """Hash a file so that it is still known after git has changed the ends of its lines."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]
