"""`whichnewer export`, which runs this with the arguments PROJECT RUN OUT."""

import sys
from pathlib import Path

from engine.errors import WhichNewerError
from engine.run import load_run
from engine.storage import replacing_file

from . import audience
from .document import document
from .story import Story


def main() -> None:
    folder, out = map(Path, sys.argv[-2:])
    try:
        run = load_run(folder)
        game = audience.choose_round(run, online=True)
        slides = audience.with_round(Story(run).slides(), run, game)
        with replacing_file(out) as draft:
            draft.write_text(document(slides, run), "utf-8")
    except (WhichNewerError, OSError) as error:
        sys.exit(f"Error: {error}")
    if game and (why := game.rounds[game.current].why_keywords):
        print(f"The audience's round shows keywords, because {why}.", file=sys.stderr)
    print(f"Wrote {out}.")
