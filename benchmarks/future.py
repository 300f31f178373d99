"""Whether the gains hold for papers newer than all that a dater saw.

    python -m benchmarks.future CORPUS

The sparse daters and the taught encoder are fitted without the corpus's last two years, and judged
on the `test` pairs whose newer paper is from those years.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from engine.corpus.papers import read_papers
from engine.evaluation.pairs import sample_pairs, sampled_accuracy
from engine.fitting import Fitted, silent
from engine.recipes import RECIPES
from engine.scale import Scale


def main(corpus: Path, at_most: int | None = None) -> None:
    papers = read_papers(corpus)
    cut = np.floor(papers["target"].max()) - 1
    test, past = papers[papers["split"] == "test"], papers[papers["target"] < cut]
    truth = test["target"].to_numpy()
    older, newer = sample_pairs(truth, Scale.min_gap, 2_000_000, np.random.default_rng(0))
    pairs = older[truth[newer] >= cut], newer[truth[newer] >= cut]
    stages = {"recipe_tfidf": RECIPES["reference"].stage("tfidf")} | {
        name: replace(RECIPES["best"].stage(name), at_most=at_most) for name in ("tfidf", "curves")
    }
    stages["taught_encoder"] = RECIPES["taught"].stage("encoder")
    print(f"{(truth >= cut).sum():,} test papers from {cut:.0f} on, each against older ones")
    found = {}
    for name, stage in stages.items():
        guesses = Fitted(name, stage, past, silent).predict(test, "test")
        found[name] = sampled_accuracy(guesses, *pairs)
        gain = (found[name] - found["recipe_tfidf"]).interval()
        print(
            f"{name}: {found[name].value:.3f}; gain {{:+.3f}} ({{:+.3f}} to {{:+.3f}})".format(
                *gain
            )
        )


if __name__ == "__main__":
    typer.run(main)
