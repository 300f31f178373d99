"""Several commands share these arguments and options."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option


def _read_in(context: Context, name: str | None) -> str | None:
    if name:
        from ..tables.content import text_encoding

        context.with_resource(text_encoding(name))
    return name


TABLE = "A CSV, TSV, xlsx, Parquet or JSON lines file"
RunFolder = Annotated[
    Path | None,
    Option("--run", help="A run, a folder of runs or a shipped name. Default: WHICHNEWER_RUN."),
]
BlendFile = Annotated[
    Path | None,
    Option(
        "--blend", help="A blend.json, in place of the run's weights. Default: WHICHNEWER_BLEND."
    ),
]
Table = Annotated[Path, Argument(help=f"{TABLE}.")]
Output = Annotated[
    Path, Option("--out", "-o", help="The file to write: its name gives the format.")
]
TextColumn = Annotated[
    str | None,
    Option("--text", help="The text column, unless it is sentences, abstract, text or excerpt."),
]
Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        callback=_read_in,
        help="Of text that is not Unicode, such as windows-1250. Default: a guess, with a note.",
    ),
]
"""The encoding holds for every file that a command reads, so the command need not pass it on."""
Force = Annotated[
    bool,
    Option(
        "--force",
        help="Replace an output that this command did not write, or that you have edited.",
    ),
]
