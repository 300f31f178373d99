"""Replace some files of a folder that cannot be swapped whole: all of them, or none.

The files must be moved in one by one. So a process of its own does that, which carries on if
`publish` is killed, and moves everything back if one move fails. That process runs this file as a
script, which therefore imports nothing of ours.
"""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

DRAFT = ".whichnewer.draft"
Changes = Mapping[str, bytes | None]
"""Each file's new content stands under its name. None removes the file."""
_DETACHED_PROCESS = 8  # on Windows, this keeps it from the console's Ctrl-C


def replace_files(folder: Path, changes: Changes) -> None:
    """Make the changes. After an OSError, the folder is as it was."""
    mover = subprocess.Popen(
        [sys.executable, "-I", "-S", __file__, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=_DETACHED_PROCESS if sys.platform == "win32" else 0,
    )
    failure, _ = mover.communicate(pickle.dumps(changes))
    if failure:
        raise pickle.loads(failure)
    if mover.returncode:
        raise OSError(f"Writing to {folder} was stopped halfway. Publish again, with --force.")


def _all_or_none(folder: Path, changes: Changes) -> None:
    """Write every new file aside, and only then move the old ones out and the new ones in."""
    draft, moves = folder / DRAFT, []
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        for number, (name, content) in enumerate(changes.items()):
            old, new = draft / f"old {number}", draft / f"new {number}"
            if (folder / name).is_file():
                moves.append((folder / name, old))
            if content is not None:
                new.write_bytes(content)
                moves.append((new, folder / name))
        _move_all(moves)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        for parent in (parent for name in changes for parent in Path(name).parents[:-1]):
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Move each file to its target. If one move fails, undo those before it."""
    for done, (source, target) in enumerate(moves):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
        except OSError:
            for earlier_source, earlier_target in reversed(moves[:done]):
                earlier_target.replace(earlier_source)
            raise


if __name__ == "__main__":
    try:
        _all_or_none(Path(sys.argv[1]), pickle.load(sys.stdin.buffer))
    except (EOFError, pickle.UnpicklingError):
        pass  # `publish` was killed before it had sent everything, so nothing has changed
    except OSError as error:
        sys.stdout.buffer.write(pickle.dumps(error))
