"""The daters' speed, against the recipe written plainly: python -m benchmarks.daters CORPUS"""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import typer

from engine import Run, load_run
from engine.corpus.papers import read_papers
from engine.daters import finetuning, network, tokens
from engine.daters.base import Dater, Job
from engine.daters.encoder import EncoderDater
from engine.daters.tfidf import TfidfDater
from engine.evaluation.pairs import Pairs
from engine.fitting import Fitted, silent
from engine.recipes import RECIPES

from . import plain

ENCODER_TEXTS = 960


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


def one_pass(settings: EncoderDater, papers: pd.DataFrame, teacher: Dater | None = None) -> float:
    """Seconds, with the teacher's guesses and hints, but without loading or saving the network."""
    model, tokenizer = network.from_backbone(settings.backbone, settings.max_tokens, 0)
    started, texts = time.perf_counter(), papers["opening"].tolist()
    targets, hints = papers["target"].to_numpy(), None
    if teacher:
        targets = teacher.predict(texts)
        hints = list(map(partial(tokens.by_token, tokenizer), texts, teacher.hints(texts)))
    ids = [tokens.tokenize(tokenizer, text, settings.shapes) for text in texts]
    finetuning.finetune(model, ids, targets, np.ones(len(ids)), settings, Job(), hints)
    return time.perf_counter() - started


def encoder(run: Run, corpus: pd.DataFrame) -> None:
    papers = corpus.query("split == 'train'").sample(ENCODER_TEXTS, random_state=0)
    texts, plainly = papers["opening"].tolist(), plain.Encoder()
    a_pass = seconds(plainly.one_pass, texts, papers["target"].tolist())
    report(f"training the encoder on {len(texts)} texts", a_pass, one_pass(EncoderDater(), papers))
    time_to_accuracy(run, corpus, papers, a_pass)
    both = (plainly.predict, run.dater("encoder").predict)
    report(f"dating {len(texts)} texts, encoder", *(seconds(predict, texts) for predict in both))
    one_text = median(seconds(run.date, [text]) for text in texts[:50])
    print(f"one text, all daters and the interval: {1000 * one_text:.0f} ms")


def time_to_accuracy(run: Run, corpus: pd.DataFrame, sample: pd.DataFrame, plainly: float) -> None:
    """The teacher is fitted in full. The passes over `sample` are scaled up to the run's two full
    fits, which also give the accuracy."""
    stage, test, times = RECIPES["taught"].stage("encoder"), run.papers("test"), []
    assert stage.teacher
    with TemporaryDirectory() as os.environ["WHICHNEWER_HOME"]:
        started = time.perf_counter()
        teacher = Fitted("teacher", stage.teacher, corpus, silent).fit.saved
        teaching = time.perf_counter() - started
    ours = one_pass(EncoderDater(**stage.settings), sample, teacher)
    pairs = Pairs(test["target"], run.scale.min_gap)
    for name, taken in (("recipe_encoder", plainly), ("taught_encoder", ours)):
        (fit,) = run.baselines[name]["stages"]
        times.append(taken / len(sample) * fit["papers"] * fit["settings"]["epochs"])
        print(f"  {name}: {pairs.accuracy(test[name]):.4f} on test")
    print(f"  its teacher: {teaching:.0f} s")
    report("training those two in full, at these rates", times[0], times[1] + teaching)


def scaling(papers: pd.DataFrame) -> None:
    """The shipped ridge, which needs the most memory, through the cache as `train` fits it."""
    import resource  # not on Windows

    stage = RECIPES["best"].stage("tfidf")
    with TemporaryDirectory() as os.environ["WHICHNEWER_HOME"]:
        times = [
            seconds(Fitted, "tfidf", stage, part, silent)
            for part in (papers.sample(frac=0.1, random_state=0), papers)
        ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(
        f"fitting the shipped tfidf: {times[0]:.0f} s on a tenth, {times[1]:.0f} s on all "
        f"{len(papers):,} papers, {times[1] / times[0]:.1f}×; this process's peak {peak:.1f} GB"
    )


def main(corpus: Path, with_scaling: bool = False) -> None:
    run, papers = load_run(), read_papers(corpus)
    train, tune = (papers[papers["split"] == split] for split in ("train", "tune"))
    sparse_dater(run, train, tune)
    if with_scaling:  # before the encoder, whose memory would count in the peak
        scaling(papers[papers["split"].isin(["train", "extra"])])
    encoder(run, papers)


if __name__ == "__main__":
    typer.run(main)
