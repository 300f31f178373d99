"""The text box and the workbench, which the story shares with their own pages.

Each needs a file that is too large to travel inside the story. So only a host that can send that
file later, which is the app or a site, offers them.
"""

import zlib
from dataclasses import dataclass

from .. import modules
from ..dating.view import Box
from ..workbench.view import Page

WORKBENCH_FILE = "workbench.bin"


@dataclass(frozen=True)
class Tools:
    """What a host offers the story. A section that needs anything else gives way."""

    box: Box | None = None
    workbench: Page | None = None

    def workbench_file(self) -> dict[str, bytes]:
        """Pack the workbench's view for `web/files.js`, if there is one."""
        if not self.workbench:
            return {}
        return {WORKBENCH_FILE: zlib.compress(modules.in_script(self.workbench).encode())}
