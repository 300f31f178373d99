"""Putting a site's files in a folder. What the user keeps there, such as .git, stays."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from ...storage import replacing_file
from ...tables.inputs import Inputs
from ...tables.outputs import check_folder, check_replaceable

LISTING = ".whichnewer.json"
"""For each file that was written, the fingerprints that it may have."""
_OF_A_REPOSITORY = ("CNAME", "LICENSE", "README.md")


def check(out: Path, inputs: Inputs, force: bool) -> None:
    check_folder(out, "a site", _is_a_site, inputs)
    edited = [
        name
        for name, marks in _listed(out).items()
        if (out / name).is_file() and _fingerprint((out / name).read_bytes()) not in marks
    ]
    check_replaceable(out, f"your edits to {edited[0]}" if edited else None, force)


def write(out: Path, files: dict[str, bytes], force: bool) -> None:
    """Old and new files are listed together meanwhile, so that a kill leaves a site to replace."""
    before = _listed(out)
    now = {name: [_fingerprint(content)] for name, content in files.items()}
    theirs = [name for name in files if name not in before and (out / name).exists()]
    theirs = [name for name in theirs if (out / name).read_bytes() != files[name]]
    check_replaceable(out, f"a {theirs[0]} of your own" if theirs else None, force)
    _put(out / LISTING, json.dumps({n: before.get(n, []) + now.get(n, []) for n in before | now}))
    for name, content in files.items():
        _put(out / name, content)
    for name in before.keys() - now.keys():
        (out / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (out / folder).rmdir()
    _put(out / LISTING, json.dumps(now))


def _is_a_site(folder: Path) -> bool:
    names = [path.name for path in folder.iterdir()]
    return LISTING in names or all(name[0] == "." or name in _OF_A_REPOSITORY for name in names)


def _listed(out: Path) -> dict[str, list[str]]:
    try:
        listed = dict(json.loads((out / LISTING).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    return {n: marks for n, marks in listed.items() if out.resolve() in (out / n).resolve().parents}


def _fingerprint(content: bytes) -> str:
    """The same after git has changed the ends of lines."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


def _put(path: Path, content: bytes | str) -> None:
    with replacing_file(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
