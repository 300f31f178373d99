"""From a corpus to a run."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd

from . import recipes, runs, saving, suiting
from .corpus.papers import Target, Warn, are_dated, read_papers
from .corpus.splits import SPLITS
from .daters import entry, kind
from .errors import WhichNewerError
from .explaining import index_files
from .files import digest
from .fitting import Progress, silent
from .model_card import model_card
from .quiz.deck import DECK_SEED
from .teaching.bank import read_bank
from .teaching.method import Method
from .trainer import Trainer

_LIBRARIES = "numpy scipy scikit-learn torch transformers tokenizers onnx onnxruntime".split()


def train(
    corpus: Path | str,
    out: Path | str,
    daters: Sequence[str] | None = None,
    *,
    recipe: str | None = None,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    baselines: bool = False,
    text_column: str | None = None,
    target: Target | None = None,
    method: Method | None = None,
    refit: bool = False,
    about: str = "",
    progress: Progress = silent,
    warn: Warn = warnings.warn,
) -> runs.Run:
    """Fit daters (by default the recipe's) on a corpus file or folder, and write the run to `out`.

    `settings` maps a dater's name to constructor arguments that override the recipe's.
    `baselines` adds the Results page's other approaches, as far as they use these daters. With
    `refit`, the saved weights have also learnt the held-out rows; the figures are from before.
    `about` is Markdown on the data, its limits and its credit, for the model card and the pages.
    `warn` is told of rows that are left out.
    """
    out, target, method = Path(out).resolve(), target or Target(), method or Method()
    recipes.recipe(recipe or "fast")
    for name in daters or ():
        entry(name)
    with saving.claimed(out):
        progress("reading the corpus", 0, 1)
        papers = read_papers(Path(corpus), text_column, target, warn)
        recipe, scale = (
            recipe or suiting.suited_recipe(papers),
            suiting.suited_scale(papers, target),
        )
        sentences = target.sentences_read(scale.is_date)
        trainer = Trainer(papers, scale, recipes.recipe(recipe), daters, settings or {}, progress)
        if not scale.is_date and (baselines or "classes" in map(kind, trainer.names)):
            raise WhichNewerError("The baselines and the `classes` dater are for dates alone.")
        texts = papers["opening"][papers["split"] == "train"]
        bank = read_bank(Path(method.bank), text_column, sentences, texts) if method.bank else None
        progress("reading the corpus", 1, 1)

        fits = trainer.fit(papers, method, bank)
        results, files = trainer.judge(fits, method, baselines)
        if refit:
            everything = papers.replace({"split": {"tune": "train", "test": "train"}})
            fits = trainer.fit(everything, method, bank, "refitting ")
        files |= index_files(papers, fits)
        manifest = {
            "scale": asdict(scale),
            "sentences": sentences,
            "corpus": _describe(Path(corpus), papers) | {"about": about},
            "recipe": recipe,
            "method": asdict(method) | {"bank": method.bank and Path(method.bank).resolve().name},
            "refit": refit,
            "daters": {name: ensemble.entry() for name, ensemble in fits.items()},
            **results,
            "deck_seed": DECK_SEED,
            "libraries": _library_versions(),
        }
        weights = {name: [fit.fit.weights for fit in each.fits] for name, each in fits.items()}
        saving.save_run(out, manifest, files, weights, model_card(manifest))
    return runs.load_run(out)


def _describe(path: Path, papers: pd.DataFrame) -> dict[str, Any]:
    labels = "date" if are_dated(papers) else "target"
    return {
        "file": path.resolve().name,
        "fingerprint": digest(*(papers[c].tolist() for c in ("fingerprint", labels, "split"))),
        "papers": {split: int((papers["split"] == split).sum()) for split in (*SPLITS, "extra")},
        "first": papers[labels].min(),
        "last": papers[labels].max(),
    }


def _library_versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
