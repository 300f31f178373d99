"""Time the way to the recipe's accuracy: python -m benchmarks.time_to_accuracy CORPUS

The recipe written plainly and the distilled encoder take turns on samples, so that a busy machine
slows both alike. Their rates are scaled up to the run's two full fits, which give the accuracy.
What the distilled encoder needs only once (its guide, loading and export) is timed in full.
"""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer

from engine import load_run
from engine.corpus.labelled import read_corpus
from engine.daters.base import Dater, Job
from engine.daters.neural import finetuning, network, tokens
from engine.daters.neural.encoder import EncoderDater
from engine.evaluation.scores import Scorer
from engine.storage import silent
from engine.training.fitting import fit_stage
from engine.training.recipes import RECIPES

from . import plain
from .daters import report, seconds

TURNS = 4
TEXTS = {"recipe_encoder": 192, "taught_encoder": 2400}


def distilled_pass(settings: EncoderDater, guide: Dater, texts: list[str]) -> float:
    """Time the guide's guesses and hints, and a pass of the student over them."""
    model, tokenizer = network.from_backbone(
        settings.backbone, settings.max_tokens, settings.seed, settings.layers
    )

    def work() -> None:
        hints = list(map(partial(tokens.by_token, tokenizer), texts, guide.hints(texts)))
        ids = [tokens.tokenize(tokenizer, text, settings.shapes) for text in texts]
        guesses = guide.predict(texts)
        finetuning.finetune(model, ids, guesses, np.ones(len(ids)), settings, Job(), hints)

    return seconds(work)


def timings(rows: pd.DataFrame) -> tuple[float, list[tuple[float, float]]]:
    """Give the seconds that are spent once, and each turn's seconds for the two samples."""
    stage, plainly, turns = RECIPES["taught"].stage("encoder"), plain.Encoder(), []
    settings, one_batch = EncoderDater(**stage.settings), replace(stage, at_most=48)
    with TemporaryDirectory() as os.environ["WHICHNEWER_HOME"]:
        once = seconds(fit_stage, "taught", one_batch, rows, silent)
        assert stage.guide
        guide = fit_stage("guide", stage.guide, rows, silent).fit.saved
    train = rows.query("split == 'train'")
    for turn in range(TURNS):
        few, many = (train.sample(count, random_state=turn) for count in TEXTS.values())
        a_pass = seconds(plainly.one_pass, few["opening"].tolist(), few["target"].tolist())
        turns.append((a_pass, distilled_pass(settings, guide, many["opening"].tolist())))
    print(f"the distilled encoder trains on: {settings.device_}")
    return once, turns


def main(corpus: Path) -> None:
    run, (once, turns) = load_run(), timings(read_corpus(corpus))
    fits = [run.baselines[name]["stages"][0] for name in TEXTS]
    passes = np.divide(
        [fit["papers"] * fit["settings"]["epochs"] for fit in fits], [*TEXTS.values()]
    )
    in_full = np.array(turns) * passes + (0, once)
    print(f"its guide, loading and export: {once:.0f} s")
    print("ratio by turn:", *(f"{plainly / ours:.1f}" for plainly, ours in in_full))
    report("training both in full, at the mean rates", *in_full.mean(0))

    test = run.held_out("test")
    scorer, (recipe, taught) = Scorer(test, run.scale.min_gap), test[[*TEXTS]].to_numpy().T
    value, low, high = (100 * end for end in scorer.difference(taught, recipe))
    print(f"recipe {scorer.pairs.accuracy(recipe):.4f}, taught {scorer.pairs.accuracy(taught):.4f}")
    print(f"taught minus recipe: {value:+.2f} points (paired interval {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    typer.run(main)
