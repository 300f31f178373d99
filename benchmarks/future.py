"""Whether the gains hold for papers newer than all that a dater saw.

    python -m benchmarks.future CORPUS

The sparse daters and the distilled encoder are fitted without the corpus's last two years, and
judged on the `test` pairs whose newer paper is from those years.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from engine.corpus.labelled import read_corpus
from engine.evaluation.pairs import sample_pairs, sampled_accuracy
from engine.scale import Scale
from engine.storage import silent
from engine.training.fitting import fit_stage
from engine.training.recipes import RECIPES


def main(corpus: Path, at_most: int | None = None) -> None:
    rows = read_corpus(corpus)
    cut = np.floor(rows["target"].max()) - 1
    test, past = rows[rows["split"] == "test"], rows[rows["target"] < cut]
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
        guesses = fit_stage(name, stage, past, silent).predict(test, "test")
        found[name] = sampled_accuracy(guesses, *pairs)
        gain = (found[name] - found["recipe_tfidf"]).interval()
        print(
            f"{name}: {found[name].value:.3f}; gain {{:+.3f}} ({{:+.3f}} to {{:+.3f}})".format(
                *gain
            )
        )


if __name__ == "__main__":
    typer.run(main)
