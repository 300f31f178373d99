"""Measure how well documents are dated, beside scikit-learn: python -m benchmarks.archives FOLDER

FOLDER has a Parquet file for each collection, with the columns `file`, `date`, `text`, `fold` and
perhaps `author_fold`. Each fold is hidden in turn. The others are trained on as a folder of files,
with no option, and the hidden ones are dated as a folder too.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer
from scipy.stats import gmean
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV

import engine
from engine.dating.accuracy import covers
from engine.storage import silent
from engine.tables.labels import read_labels


def main(folder: Path, refit: bool = False) -> None:
    ratios = []
    for path in sorted(folder.glob("*.parquet")):
        documents = pd.read_parquet(path)
        for folds in documents.columns.intersection(["fold", "author_fold"]):
            dates = pd.concat(
                dated(documents.drop(hidden.index), hidden, refit=refit)
                for _, hidden in documents.groupby(folds)
            )
            off = errors(dates)
            ratios.append(off["blend"] / min(off["ridge"], off["nearest"]))
            print(f"{path.stem}, {folds}: {in_words(dates)}; ratio {ratios[-1]:.2f}", flush=True)
    print(f"Over the better baseline: geometric mean {gmean(ratios):.2f}, worst {max(ratios):.2f}")


def dated(
    known: pd.DataFrame, hidden: pd.DataFrame, group: str | None = None, refit: bool = False
) -> pd.DataFrame:
    """Give the hidden documents' rows of `date`, with their `truth` and the baselines' guesses."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        for folder, documents in (("known", known), ("hidden", hidden)):
            (scratch / folder).mkdir()
            for file, text in zip(documents["file"], documents["text"], strict=True):
                (scratch / folder / file).write_text(text, "utf-8")
        target = engine.Target(metadata=known.drop(columns="text"), group=group)
        run = engine.train(
            scratch / "known", scratch / "run", target=target, refit=refit, warn=silent
        )
        engine.date_folder(run, scratch / "hidden", scratch / "dates.csv")
        dates = pd.read_csv(scratch / "dates.csv", index_col="file").loc[hidden["file"]]
    words, years = TfidfVectorizer(sublinear_tf=True), years_of(known)
    learnt, asked = words.fit_transform(known["text"]), words.transform(hidden["text"])
    return dates.assign(
        truth=years_of(hidden),
        ridge=RidgeCV(np.logspace(-3, 1, 9)).fit(learnt, years).predict(asked),
        nearest=years[(asked @ learnt.T).toarray().argmax(1)],
    )


def errors(dates: pd.DataFrame) -> "pd.Series[float]":
    return dates[["blend", "ridge", "nearest"]].sub(dates["truth"], axis=0).abs().mean()


def in_words(dates: pd.DataFrame) -> str:
    off, truth = errors(dates), dates["truth"]
    inside = dates[is_well_inside(truth, truth.min(), truth.max())]
    return (
        f"{len(dates)} documents are {off['blend']:.2f} years off (ridge {off['ridge']:.2f}, "
        f"nearest {off['nearest']:.2f}); "
        f"the ranges cover {covers(dates, dates['truth']).mean():.0%}, "
        f"{is_open(dates).mean():.0%} are open "
        f"({is_open(inside).mean():.0%} of those well inside), and the rest are "
        f"{(dates['high'] - dates['low']).mean():.1f} years wide"
    )


def is_open(dates: pd.DataFrame) -> "pd.Series[bool]":
    return dates[["low", "high"]].isna().any(axis=1)


def is_well_inside(years: "pd.Series[float]", first: float, last: float) -> "pd.Series[bool]":
    """Tell which years lie in the middle two thirds of a stretch."""
    margin = (last - first) / 6
    return years.between(first + margin, last - margin)


def years_of(documents: pd.DataFrame) -> np.ndarray:
    return read_labels(documents["date"], True)["target"].to_numpy()


if __name__ == "__main__":
    typer.run(main)
