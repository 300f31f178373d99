"""Before a released run gets new weights: python -m benchmarks.retire_decks artifacts/arxiv

It stores which pairs its twisted decks hold, so that links to them keep dealing the same.
"""

from pathlib import Path

import typer

from engine.quiz.themes import retire
from engine.run.folders import RETIRED
from engine.run.reading import open_run


def main(folder: Path) -> None:
    retire(open_run(folder)).to_parquet(folder / RETIRED, index=False, compression="zstd")


if __name__ == "__main__":
    typer.run(main)
