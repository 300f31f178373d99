"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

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
