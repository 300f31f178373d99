"""Measure whether the gains hold for papers newer than all that a dater saw.

    python -m benchmarks.future CORPUS

The daters are fitted without the corpus's last two years, and judged on the `test` pairs whose
newer paper is from those years. `--only NAME`, which may be repeated, leaves the others out.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from engine.corpus.labelled import read_corpus
from engine.evaluation.pairs import sample_pairs, sampled_accuracy
from engine.run import load_run
from engine.scale import Scale
from engine.storage import silent
from engine.training.fitting import fit_stage
from engine.training.recipes import RECIPES


def main(corpus: Path, at_most: int | None = None, only: list[str] | None = None) -> None:
    rows = read_corpus(corpus)
    cut = np.floor(rows["target"].max()) - 1
    test, past = rows[rows["split"] == "test"], rows[rows["target"] < cut]
    truth = test["target"].to_numpy()
    older, newer = sample_pairs(truth, Scale.min_gap, 2_000_000, np.random.default_rng(0))
    pairs = older[truth[newer] >= cut], newer[truth[newer] >= cut]
    stages = {"recipe_tfidf": RECIPES["reference"].stage("tfidf")} | {
        name: replace(RECIPES["best"].stage(name), at_most=at_most)
        for name in ("tfidf", "curves", "lookalikes")
    }
    stages["taught_encoder"] = RECIPES["taught"].stage("encoder")
    print(f"{(truth >= cut).sum():,} test papers from {cut:.0f} on, each against older ones")
    guesses = {
        name: fit_stage(name, stage, past, silent).predict(test, "test")
        for name, stage in stages.items()
        if not only or name in only
    }
    if {"curves", "lookalikes"} <= set(guesses):
        share = load_run("arxiv").weights["lookalikes"]
        mixed = (1 - share) * guesses["curves"] + share * guesses["lookalikes"]
        guesses["curves with lookalikes"] = mixed
    found = {name: sampled_accuracy(each, *pairs) for name, each in guesses.items()}
    for name, accuracy in found.items():
        print(f"{name}: {accuracy.value:.3f}")
        for other in [
            each for each in ("recipe_tfidf", "curves") if each in found and each != name
        ]:
            gain, low, high = (accuracy - found[other]).interval()
            print(f"    beside {other}: {gain:+.3f} ({low:+.3f} to {high:+.3f})")


if __name__ == "__main__":
    typer.run(main)
