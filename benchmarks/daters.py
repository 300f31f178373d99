"""Time the daters against the recipe written plainly: python -m benchmarks.daters CORPUS"""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer

from engine import Run, load_run
from engine.corpus.labelled import read_corpus
from engine.daters.base import Job
from engine.daters.neural import finetuning, network, tokens
from engine.daters.neural.encoder import EncoderDater
from engine.daters.ngram.tfidf import TfidfDater
from engine.evaluation.pairs import Pairs
from engine.training.fitting import fit_stage
from engine.training.recipes import RECIPES

from . import plain

ENCODER_TEXTS = 480


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def report(what: str, plainly: float, ours: float) -> None:
    print(f"{what}: {plainly:.2f} s plainly, {ours:.2f} s here, {plainly / ours:.1f}×")


def sparse_dater(run: Run, train: pd.DataFrame, tune: pd.DataFrame) -> None:
    models, data = (plain.tfidf(), TfidfDater()), (train["opening"].tolist(), train["target"])
    report("fitting the recipe's TF-IDF", *(seconds(model.fit, *data) for model in models))
    texts, pairs = tune["opening"].tolist(), Pairs(tune["target"], run.scale.min_gap)
    print("  accuracy on tune:", *(f"{pairs.accuracy(m.predict(texts)):.4f}" for m in models))
    for name in ("tfidf", "curves"):
        print(f"loading the shipped {name}: {seconds(run.dater, name):.2f} s")
        both = (models[0], run.dater(name))
        report(f"dating {len(texts):,} texts, {name}", *(seconds(m.predict, texts) for m in both))


def encoder(run: Run, rows: pd.DataFrame) -> None:
    texts, years, plainly = rows["opening"].tolist(), rows["target"], plain.Encoder()
    settings = EncoderDater()
    model, tokenizer = network.from_backbone(settings.backbone, settings.max_tokens, 0)

    def one_pass() -> None:
        ids = [tokens.tokenize(tokenizer, text, settings.shapes) for text in texts]
        finetuning.finetune(model, ids, years.to_numpy(), np.ones(len(ids)), settings, Job())

    passes = seconds(plainly.one_pass, texts, years.tolist()), seconds(one_pass)
    report(f"training the encoder on {len(texts)} texts", *passes)
    both = (plainly.predict, run.dater("encoder").predict)
    report(f"dating {len(texts)} texts, encoder", *(seconds(predict, texts) for predict in both))
    one_text = median(seconds(run.date, [text]) for text in texts[:50])
    print(f"one text, all daters and the interval: {1000 * one_text:.0f} ms")


def scaling(rows: pd.DataFrame) -> None:
    """Fit the shipped ridge's settings on all papers, through the cache as `train` does."""
    import resource  # not on Windows

    stage = replace(RECIPES["best"].stage("tfidf"), at_most=None)
    with TemporaryDirectory() as os.environ["WHICHNEWER_HOME"]:
        times = [
            seconds(fit_stage, "tfidf", stage, part, lambda *_: None)
            for part in (rows.sample(frac=0.1, random_state=0), rows)
        ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(
        f"fitting the shipped tfidf: {times[0]:.0f} s on a tenth, {times[1]:.0f} s on all "
        f"{len(rows):,} papers, {times[1] / times[0]:.1f}×; this process's peak {peak:.1f} GB"
    )


def main(corpus: Path, with_scaling: bool = False) -> None:
    run, rows = load_run(), read_corpus(corpus)
    train, tune = (rows[rows["split"] == split] for split in ("train", "tune"))
    sparse_dater(run, train, tune)
    encoder(run, train.sample(ENCODER_TEXTS, random_state=0))
    if with_scaling:
        scaling(rows[rows["split"].isin(["train", "extra"])])


if __name__ == "__main__":
    typer.run(main)
