"""Count the open sides of texts from beyond a run's years: python -m benchmarks.beyond FOLDER

A run learns from a stretch of years. It then dates texts from far outside it, whose range should be
open on their side, and texts from well inside it by other authors, whose range should be closed.
The texts are the speeches, and the collections in FOLDER that `benchmarks.archives` reads.
"""

from pathlib import Path

import pandas as pd
import typer

from .archives import dated, is_open, is_well_inside, years_of
from .strangers import load_speeches

STRETCHES = [(1850, None), (1850, 4000), (1820, 8000), (1880, None), (1925, 4000)]
"""Each stretch of the speeches has its first year, and the characters that a speech is cut to."""
YEARS = 60  # in a stretch of the speeches
SHARE = 0.4  # of a collection's years, in its first stretch and in its last
TURNS = 3


def main(folder: Path) -> None:
    speeches = load_speeches()
    for first, characters in STRETCHES:
        name, texts = "Whole speeches", speeches["text"]
        if characters:
            name = f"Speeches cut to {characters:,} characters"
            texts = pd.Series([middle(text, characters) for text in texts], texts.index)
        report(name, speeches.assign(text=texts), first, first + YEARS)
    for path in sorted(folder.glob("*.parquet")):
        documents = pd.read_parquet(path)
        if "author_fold" not in documents:  # it has too few authors to hide some
            documents["author"] = documents["file"]
        first, last = years_of(documents).min(), years_of(documents).max()
        report(path.stem, documents, first, first + SHARE * (last - first))
        report(path.stem, documents, last - SHARE * (last - first), last)


def report(name: str, documents: pd.DataFrame, first: float, last: float) -> None:
    """Hide every third author in turn. A text is far outside from half the stretch's length on."""
    year = pd.Series(years_of(documents), documents.index)
    turn, far = pd.factorize(documents["author"])[0] % TURNS, (last - first) / 2
    is_asked = is_well_inside(year, first, last) | ~year.between(first - far, last + far)
    parts = []
    for number in range(TURNS):
        is_hidden = is_asked & (turn == number)
        parts.append(dated(documents[year.between(first, last) & ~is_hidden], documents[is_hidden]))
    dates = pd.concat(parts)
    late, early = dates[dates["truth"] > last], dates[dates["truth"] < first]
    inside = dates.drop([*late.index, *early.index])
    shares = {
        "late ones open above": late["high"].isna(),
        "early ones open below": early["low"].isna(),
        "of both open on both sides": pd.concat([late, early])[["low", "high"]].isna().all(axis=1),
        "from well inside open": is_open(inside),
    }
    said = [f"{are.mean():.0%} of {len(are)} {what}" for what, are in shares.items() if len(are)]
    print(f"{name}, {first:.0f} to {last:.0f}, from {far:.0f} years out: {', '.join(said)}")


def middle(text: str, characters: int) -> str:
    start = max(0, (len(text) - characters) // 2)
    return text[start : start + characters]


if __name__ == "__main__":
    typer.run(main)
