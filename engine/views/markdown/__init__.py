"""This is the one reader of the Markdown files in which the talk and the story are written.

A `Dialect` says which placeholders and claims a kind of file may use. `read` makes a file into a
`Script` of sections, and needs no run. `choose` picks the sections that a run's `Findings` bear
out, and `render` turns one into HTML. Either a section shows what its author meant, or there is a
fault or a remark that names the line.
"""

from .choosing import LeftOut, choose, remarks_on
from .editing import with_words_listed
from .findings import Findings, Lacking
from .markup import notes_of, render
from .placeholders import CLAIMS, FIGURES
from .reader import parse, read
from .script import HAS_FAULT, Call, Dialect, Fault, OnFault, Place, Script, Section
from .voice import MONTHS, Voice

__all__ = [
    "CLAIMS",
    "FIGURES",
    "HAS_FAULT",
    "MONTHS",
    "Call",
    "Dialect",
    "Fault",
    "Findings",
    "Lacking",
    "LeftOut",
    "OnFault",
    "Place",
    "Script",
    "Section",
    "Voice",
    "choose",
    "notes_of",
    "parse",
    "read",
    "remarks_on",
    "render",
    "with_words_listed",
]
