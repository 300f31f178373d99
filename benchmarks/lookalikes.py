"""Measure what the shipped `lookalikes` adds to the blend, and compare it with bm25s.

bm25s is no dependency of the project. Put it, and the compiler of its quickest search, in a folder:

    pip install --no-deps --target build/rival bm25s==0.3.18 numba llvmlite
    PYTHONPATH=build/rival python -m benchmarks.lookalikes CORPUS MORE

Every choice is made on `tune`, for both. Each search is timed in a new process, on one core.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import psutil
import typer

import engine
from engine.daters.lookalikes.dater import WEIGHT_POWER, LookalikesDater
from engine.daters.lookalikes.index import Index
from engine.evaluation.blending import best_weights, blend
from engine.evaluation.intervals import Floats
from engine.evaluation.pairs import Pairs
from engine.run import Run

COUNT, SINGLE_TEXTS = 60, 200
SHARPNESSES = (2, 4, 6, 8, 12, 16)
TWIN_LIMITS = (0.5, 0.25)
RIVALS = ("numpy", "numba")
"""The rivals are the two backends of bm25s."""
Search = Callable[[Sequence[str]], Any]


class Searched(NamedTuple):
    """A search's result has a row for each text, and a column for each of its matches."""

    numbers: np.ndarray
    scores: Floats
    batch_ms: float
    alone_ms: float
    megabytes: float


def main(corpus: Path, more: Path) -> None:
    run = engine.load_run("arxiv")
    dater = LookalikesDater.load(run.folder / "lookalikes")
    files = [*corpus.glob("*.parquet"), *more.glob("*.parquet")]
    abstracts = pd.concat(map(pd.read_parquet, files)).set_index("id")["abstract"]
    queries = [run.opening(text) for text in abstracts[run.predictions["id"]]]

    ours = in_a_new_process("lookalikes", run.folder / "lookalikes", queries)
    say_what_it_adds(run, dater, ours)
    compare("lookalikes", run.folder / "lookalikes", ours, run, dater)
    with TemporaryDirectory() as folder:
        bm25s = import_module("bm25s")
        index = bm25s.BM25()
        texts = abstracts[dater.facts_["id"]].tolist()
        index.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
        index.save(folder)
        for backend in RIVALS:
            theirs = in_a_new_process(backend, Path(folder), queries)
            compare(f"bm25s, {backend}", Path(folder), theirs, run, dater)


def say_what_it_adds(run: Run, dater: LookalikesDater, found: Searched) -> None:
    """Print the gain on `test` over the best blend of the other daters, also without near-twins."""
    tune, test = run.held_out("tune"), run.held_out("test")
    is_test = (run.predictions["split"] == "test").to_numpy()
    others = [name for name in run.daters if name != "lookalikes"]
    before = blend(test, best_weights(Pairs.of(tune, run.scale.min_gap), tune, others))
    pairs = Pairs.of(test, run.scale.min_gap)
    for limit in (np.inf, *TWIN_LIMITS):
        is_twin = found.scores > limit
        guesses = vote(dater, found.numbers, np.where(is_twin, 0, found.scores), dater.sharpness)
        after = blend(test.assign(lookalikes=guesses[is_test]), run.weights)
        gain = 100 * np.array((pairs.jackknife(after) - pairs.jackknife(before)).interval())
        print(
            f"Matches up to a similarity of {limit}: {is_twin[is_test].any(1).mean():.1%} of "
            f"papers lose one, the blend has {pairs.accuracy(after):.4f}, and the gain is "
            "{:.2f} points ({:.2f} to {:.2f})".format(*gain)
        )


def compare(name: str, folder: Path, found: Searched, run: Run, dater: LookalikesDater) -> None:
    """Print a search's costs, and the accuracy of the best blend that its matches give."""
    gap, blends = run.scale.min_gap, []
    for sharpness in SHARPNESSES:
        rows = run.predictions.assign(lookalikes=vote(dater, *found[:2], sharpness))
        tune, test = (rows[rows["split"] == split] for split in ("tune", "test"))
        weights = best_weights(Pairs.of(tune, gap), tune, run.daters)
        blends.append([Pairs.of(each, gap).accuracy(blend(each, weights)) for each in (tune, test)])
    on_tune, on_test = max(blends)
    on_disk = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    print(
        f"{name}: {found.batch_ms:.2f} ms a text in a batch, {found.alone_ms:.2f} ms alone, "
        f"{found.megabytes:.0f} MB of memory, {on_disk:.0f} MB on disk; "
        f"the blend has {on_tune:.4f} on tune and {on_test:.4f} on test"
    )


def vote(dater: LookalikesDater, numbers: np.ndarray, scores: Floats, sharpness: float) -> Floats:
    """Guess as the dater does, from any search's matches."""
    votes = scores**sharpness * dater.weights_[numbers] ** WEIGHT_POWER
    pulls = (votes * (dater.labels_[numbers] - dater.average_)).sum(1)
    return dater.average_ + pulls / np.maximum(votes.sum(1), np.finfo(float).tiny)


def in_a_new_process(kind: str, folder: Path, queries: list[str]) -> Searched:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, kind, folder, queries).result()


def measure(kind: str, folder: Path, queries: list[str]) -> Searched:
    """Time a search from the texts to their matches. Its memory is what it adds to the process."""
    before = psutil.Process().memory_info().rss
    search = our_search(folder) if kind == "lookalikes" else their_search(folder, kind)
    search(queries[:1])  # numba compiles on its first call
    started = time.perf_counter()
    numbers, scores = search(queries)
    batch = (time.perf_counter() - started) / len(queries)
    started = time.perf_counter()
    for text in queries[:SINGLE_TEXTS]:
        search([text])
    alone = (time.perf_counter() - started) / SINGLE_TEXTS
    memory = (psutil.Process().memory_info().rss - before) / 1e6
    return Searched(numbers, scores.astype(np.float64), 1000 * batch, 1000 * alone, memory)


def our_search(folder: Path) -> Search:
    index = Index.load(folder)

    def search(texts: Sequence[str]) -> tuple[np.ndarray, Floats]:
        numbers, scores = np.zeros((len(texts), COUNT), int), np.zeros((len(texts), COUNT))
        for row, matches in enumerate(index.search(texts, COUNT)):
            numbers[row, : len(matches.numbers)], scores[row, : len(matches.numbers)] = matches
        return numbers, scores

    return search


def their_search(folder: Path, backend: str) -> Search:
    bm25s = import_module("bm25s")
    index = bm25s.BM25.load(folder, mmap=True)
    index.backend = backend

    def search(texts: Sequence[str]) -> Any:
        tokens = bm25s.tokenize(list(texts), return_ids=False, show_progress=False)
        return index.retrieve(tokens, k=COUNT, show_progress=False)

    return search


if __name__ == "__main__":
    typer.run(main)
