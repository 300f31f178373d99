"""From a corpus file to a run."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from . import config, runs
from .cache import CachedFit, digest, remembered
from .corpus.keywords import index_terms
from .corpus.papers import SPLITS, read_papers
from .corpus.sentences import opening
from .corpus.text import fingerprint
from .daters import REGISTRY, dater_class
from .errors import WhichNewerError
from .evaluation.pairs import ROUNDING
from .model_card import model_card
from .quiz.deck import DECK_SEED, choose_deck, keyword_text

Progress = Callable[[str, int, int], None]
"""Told the stage's name, its steps done and its steps in all."""

_FACTS = ["id", "date", "exact_day", "categories", "target", "keywords", "fingerprint"]
_LIBRARIES = "numpy scipy scikit-learn torch transformers tokenizers onnx onnxruntime".split()


def train(
    corpus: Path | str,
    out: Path | str,
    daters: Sequence[str] | None = None,
    *,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    text_column: str | None = None,
    about: str = "",
    progress: Progress = lambda stage, done, total: None,
) -> runs.Run:
    """Fit daters (by default all) on the corpus's train split, and write the run to `out`.

    `settings` maps a dater's name to its constructor's arguments. `about` is Markdown on the
    data, its limits and its credit, for the model card and the pages.
    """
    out, scale = Path(out).resolve(), runs.Scale()
    names = list(dict.fromkeys(daters or REGISTRY))
    models = {name: dater_class(name)(**(settings or {}).get(name, {})) for name in names}
    runs.check_destination(out)
    papers = read_papers(Path(corpus), text_column)
    _check_spread(papers, scale)
    seen, held_out = papers[papers["split"] == "train"], papers[papers["split"] != "train"].copy()

    progress("index terms", 0, 1)
    terms = remembered(index_terms, held_out["abstract"].tolist(), seen["abstract"].tolist())
    held_out["keywords"] = pd.Series(terms, held_out.index)
    progress("index terms", 1, 1)
    deck = choose_deck(held_out[held_out["split"] == "test"])
    deck["opening"] = [opening(keyword_text(keywords)) for keywords in deck["keywords"]]
    deck["fingerprint"] = deck["opening"].map(fingerprint)

    fits = {
        name: CachedFit(name, dater, seen["opening"].tolist(), seen["target"].tolist())
        for name, dater in models.items()
    }
    for name, fit in fits.items():
        fit.fit(partial(progress, f"{name}: training"))
        for what, table in {"held-out papers": held_out, "keyword cards": deck}.items():
            table[name] = fit.predict(
                table["opening"].tolist(), partial(progress, f"{name}: {what}")
            )

    manifest = {
        "scale": asdict(scale),
        "sentences": 2,
        "corpus": _describe(Path(corpus), papers) | {"about": about},
        "daters": {
            name: {"settings": fit.dater.get_params(), "training": fit.record}
            for name, fit in fits.items()
        },
        "blend": dict.fromkeys(names, 1 / len(names)),
        "deck_seed": DECK_SEED,
        "libraries": _library_versions(),
    }
    tables = {
        runs.PREDICTIONS: held_out[[*_FACTS, "split", *names]],
        runs.DECK: deck[[*_FACTS, *names]],
    }
    weights = {name: fit.weights for name, fit in fits.items()}
    try:
        with FileLock(config.home() / "fits" / f"{digest(str(out))}.lock", timeout=60):
            runs.save_run(out, manifest, tables, weights, model_card(manifest))
    except Timeout as error:
        raise WhichNewerError(f"Another training is writing to {out}.") from error
    return runs.load_run(out)


def _check_spread(papers: pd.DataFrame, scale: runs.Scale) -> None:
    for split, targets in papers.groupby("split")["target"]:
        if targets.max() - targets.min() < scale.min_gap - ROUNDING:
            raise WhichNewerError(
                f"No two papers of the {split} split are {scale.min_gap:g} {scale.unit} apart, "
                "so there are no pairs to compare."
            )


def _describe(path: Path, papers: pd.DataFrame) -> dict[str, Any]:
    return {
        "file": path.name,
        "fingerprint": digest(*(papers[c].tolist() for c in ("fingerprint", "date", "split"))),
        "papers": {split: int((papers["split"] == split).sum()) for split in SPLITS},
        "first": papers["date"].min(),
        "last": papers["date"].max(),
    }


def _library_versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
