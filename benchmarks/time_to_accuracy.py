"""The time to the accuracy of the recipe's encoder: python -m benchmarks.time_to_accuracy CORPUS

The recipe written plainly and the taught encoder take turns on samples, so that a busy machine
slows both alike. Their rates are scaled up to the run's two full fits, which give the accuracy.
What the taught encoder needs only once (its teacher, loading and export) is timed in full.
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
from engine.corpus.papers import read_papers
from engine.daters import finetuning, network, tokens
from engine.daters.base import Dater, Job
from engine.daters.encoder import EncoderDater
from engine.evaluation.scores import Scorer
from engine.fitting import Fitted, silent
from engine.recipes import RECIPES

from . import plain
from .daters import report, seconds

TURNS = 4
TEXTS = {"recipe_encoder": 192, "taught_encoder": 2400}


def taught_pass(settings: EncoderDater, teacher: Dater, texts: list[str]) -> float:
    """Seconds for the teacher's guesses and hints, and a pass over them."""
    model, tokenizer = network.from_backbone(
        settings.backbone, settings.max_tokens, settings.seed, settings.layers
    )

    def work() -> None:
        hints = list(map(partial(tokens.by_token, tokenizer), texts, teacher.hints(texts)))
        ids = [tokens.tokenize(tokenizer, text, settings.shapes) for text in texts]
        guesses = teacher.predict(texts)
        finetuning.finetune(model, ids, guesses, np.ones(len(ids)), settings, Job(), hints)

    return seconds(work)


def timings(papers: pd.DataFrame) -> tuple[float, list[tuple[float, float]]]:
    """The seconds that are spent once, and each turn's seconds for the two samples."""
    stage, plainly, turns = RECIPES["taught"].stage("encoder"), plain.Encoder(), []
    settings, one_batch = EncoderDater(**stage.settings), replace(stage, at_most=48)
    with TemporaryDirectory() as os.environ["WHICHNEWER_HOME"]:
        once = seconds(Fitted, "taught", one_batch, papers, silent)
        assert stage.teacher
        teacher = Fitted("teacher", stage.teacher, papers, silent).fit.saved
    train = papers.query("split == 'train'")
    for turn in range(TURNS):
        few, many = (train.sample(count, random_state=turn) for count in TEXTS.values())
        a_pass = seconds(plainly.one_pass, few["opening"].tolist(), few["target"].tolist())
        turns.append((a_pass, taught_pass(settings, teacher, many["opening"].tolist())))
    print(f"the taught encoder trains on: {settings.device_}")
    return once, turns


def main(corpus: Path) -> None:
    run, (once, turns) = load_run(), timings(read_papers(corpus))
    fits = [run.baselines[name]["stages"][0] for name in TEXTS]
    passes = np.divide(
        [fit["papers"] * fit["settings"]["epochs"] for fit in fits], [*TEXTS.values()]
    )
    in_full = np.array(turns) * passes + (0, once)
    print(f"its teacher, loading and export: {once:.0f} s")
    print("ratio by turn:", *(f"{plainly / ours:.1f}" for plainly, ours in in_full))
    report("training both in full, at the mean rates", *in_full.mean(0))

    test = run.papers("test")
    scorer, (recipe, taught) = Scorer(test, run.scale.min_gap), test[[*TEXTS]].to_numpy().T
    value, low, high = (100 * end for end in scorer.difference(taught, recipe))
    print(f"recipe {scorer.pairs.accuracy(recipe):.4f}, taught {scorer.pairs.accuracy(taught):.4f}")
    print(f"taught minus recipe: {value:+.2f} points (paired interval {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    typer.run(main)
