"""A talk is packed into one HTML document, which asks for nothing else."""

from collections.abc import Sequence

from .. import modules
from .talk import Talk
from .view import Exit

ENTRY = "talk/talk.js"


def document(talk: Talk, head: str = "", exits: Sequence[Exit] = ()) -> str:
    """Write the document. `head` is HTML."""
    return modules.document(ENTRY, talk.presentation(exits), talk.title, head, talk.language)
