"""From a corpus to a run."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from filelock import FileLock, Timeout

from . import config, recipes, runs
from .baselines import fit_baselines
from .cache import remembered
from .corpus.keywords import index_terms
from .corpus.papers import SPLITS, read_papers
from .corpus.sentences import opening
from .corpus.text import fingerprint
from .daters import dater_class
from .errors import WhichNewerError
from .evaluation import blending, calibration
from .evaluation.pairs import ROUNDING, Pairs
from .explain.building import explaining_files
from .explain.words import WORDS, Words
from .files import digest
from .fitting import Fitted, Progress
from .model_card import model_card
from .quiz.deck import DECK_SEED, choose_deck, keyword_text

_FACTS = ["id", "date", "exact_day", "categories", "target", "keywords", "fingerprint"]
_LIBRARIES = "numpy scipy scikit-learn torch transformers tokenizers onnx onnxruntime".split()
_SCALE = runs.Scale()


def train(
    corpus: Path | str,
    out: Path | str,
    daters: Sequence[str] | None = None,
    *,
    recipe: str = "fast",
    settings: Mapping[str, Mapping[str, Any]] | None = None,
    baselines: bool = False,
    text_column: str | None = None,
    about: str = "",
    progress: Progress = lambda stage, done, total: None,
) -> runs.Run:
    """Fit daters (by default the recipe's) on a corpus file or folder, and write the run to `out`.

    `settings` maps a dater's name to constructor arguments that override the recipe's.
    `baselines` adds the Results page's other approaches, as far as they use these daters. `about`
    is Markdown on the data, its limits and its credit, for the model card and the pages.
    """
    out, plan, settings = Path(out).resolve(), recipes.recipe(recipe), dict(settings or {})
    if backbone := settings.get("encoder", {}).get("backbone"):
        settings["frozen"] = {"backbone": backbone, **settings.get("frozen", {})}
    names = list(dict.fromkeys(daters or plan.daters))
    for name in names:
        dater_class(name)
    runs.check_destination(out)
    progress("reading the corpus", 0, 2)
    papers = read_papers(Path(corpus), text_column)
    _check_spread(papers)
    progress("reading the corpus", 1, 2)
    held_out, cards = _held_out(papers)
    progress("reading the corpus", 2, 2)

    def fit(name: str, stage: recipes.Stage) -> Fitted:
        return Fitted(name, stage.with_settings(settings.get(stage.dater, {})), papers, progress)

    fits = {name: fit(name, plan.stage(name)) for name in names}
    for name, fitted in fits.items():
        held_out[name] = fitted.predict(held_out, "held-out papers")
        cards[name] = fitted.predict(cards, "keyword cards")
    others: dict[str, Any] = {"baselines": {}, "gap_rules": {}, "marks": ()}
    files: dict[str, Any] = {}
    if baselines:
        others, files = fit_baselines(names, fit, held_out)
    progress("counting words", 0, 1)
    deck = cards.query("split == 'test'")
    files |= explaining_files(papers, fits, [*deck["opening"], *held_out["opening"][deck.index]])
    tune = held_out.query("split == 'tune'")
    surprises = tune["opening"].map(Words(files[WORDS]).surprise)
    progress("counting words", 1, 1)

    manifest = {
        "scale": asdict(_SCALE),
        "sentences": 2,
        "corpus": _describe(Path(corpus), papers) | {"about": about},
        "recipe": recipe,
        "daters": {name: {"stages": fitted.stages()} for name, fitted in fits.items()},
        **others,
        **_fit_on_tune(papers, tune, cards, names, plan.tuned_blend),
        "unusual_above": surprises.quantile(0.99),
        "deck_seed": DECK_SEED,
        "libraries": _library_versions(),
    }
    files |= {
        runs.PREDICTIONS: held_out[[*_FACTS, "split", *names, *others["baselines"]]],
        runs.DECK: deck[[*_FACTS, *names]],
    }
    weights = {name: fitted.fit.weights for name, fitted in fits.items()}
    try:
        with FileLock(config.home() / "fits" / f"{digest(str(out))}.lock", timeout=60):
            runs.save_run(out, manifest, files, weights, model_card(manifest))
    except Timeout as error:
        raise WhichNewerError(f"Another training is writing to {out}.") from error
    return runs.load_run(out)


def _held_out(papers: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The held-out papers; and the deck and all of `tune` again, as keyword cards."""
    held_out = papers[papers["split"].isin(["tune", "test"])].copy()
    background = papers["abstract"][papers["split"] == "train"].tolist()
    terms = remembered(index_terms, held_out["abstract"].tolist(), background)
    held_out["keywords"] = pd.Series(terms, held_out.index)
    cards = pd.concat(
        [choose_deck(held_out.query("split == 'test'")), held_out.query("split == 'tune'")]
    )
    cards["opening"] = [opening(keyword_text(keywords)) for keywords in cards["keywords"]]
    cards["fingerprint"] = cards["opening"].map(fingerprint)
    return held_out, cards


def _fit_on_tune(
    papers: pd.DataFrame, tune: pd.DataFrame, cards: pd.DataFrame, names: list[str], tuned: bool
) -> dict[str, Any]:
    """The blend's weights and its uncertainty. Keywords say less, so they get odds of their own."""
    truth, min_gap = tune["target"].to_numpy(), _SCALE.min_gap
    equal = dict.fromkeys(names, 1)
    weights = blending.best_weights(Pairs(truth, min_gap), tune, names) if tuned else equal
    guesses, from_keywords = (blending.blend(t.loc[tune.index], weights) for t in (tune, cards))
    known = papers["target"][papers["split"] != "test"]
    uncertainty = {
        "spread": asdict(calibration.fit_date_spread(truth, guesses, (known.min(), known.max()))),
        "odds": asdict(calibration.fit_pair_odds(truth, guesses, min_gap)),
        "keyword_odds": asdict(calibration.fit_pair_odds(truth, from_keywords, min_gap)),
    }
    return {"blend": blending.shares(weights), "uncertainty": uncertainty}


def _check_spread(papers: pd.DataFrame) -> None:
    for split in SPLITS:
        if np.ptp(papers["target"][papers["split"] == split]) < _SCALE.min_gap - ROUNDING:
            raise WhichNewerError(
                f"No two papers of the {split} split are {_SCALE.min_gap:g} {_SCALE.unit} apart, "
                "so there are no pairs to compare."
            )


def _describe(path: Path, papers: pd.DataFrame) -> dict[str, Any]:
    return {
        "file": path.resolve().name,
        "fingerprint": digest(*(papers[c].tolist() for c in ("fingerprint", "date", "split"))),
        "papers": {split: int((papers["split"] == split).sum()) for split in (*SPLITS, "extra")},
        "first": papers["date"].min(),
        "last": papers["date"].max(),
    }


def _library_versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
