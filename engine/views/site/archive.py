"""Write a site as a zip, as itch.io and Cloudflare's upload take it."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ...tables.inputs import Inputs
from ...tables.outputs import check_file

_ANYBODY_MAY_READ = 0o100644 << 16


class SiteZip:
    """This zip file may take a site. It is checked on opening, before the work starts."""

    def __init__(self, path: Path, inputs: Inputs, force: bool) -> None:
        self._output = check_file(path, "publish", [".zip"], inputs, force)

    def read(self, name: str) -> bytes:
        """Read a file of the earlier site. One that it lacks is empty."""
        try:
            with ZipFile(self._output.path) as archive:
                return archive.read(name)
        except (FileNotFoundError, BadZipFile, KeyError):
            return b""

    def write(self, files: Mapping[str, bytes]) -> None:
        self._output.write_bytes(zipped(files))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Zip files, with `index.html` at the top and no entries for folders."""
    with ZipFile(content := BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.external_attr = _ANYBODY_MAY_READ
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return content.getvalue()
