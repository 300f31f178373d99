"""From a corpus to a run."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from importlib import metadata
from pathlib import Path

import pandas as pd

from .. import sources
from ..corpus.labelled import Warn, are_dated, read_corpus
from ..corpus.more import read_more
from ..corpus.splits import SPLITS
from ..corpus.target import Target
from ..corpus.years import blank_years, without_years, years_to_blank
from ..daters import Ability, can, entry
from ..daters.neural.base import require_torch
from ..errors import WhichNewerError
from ..explain.term_counts import WORDS, Words
from ..quiz import editions
from ..quiz.deck import DECK_SEED, RESERVE
from ..quiz.ease import EASE, ease_table
from ..run import Run, folders, saving
from ..run.loading import open_run
from ..run.manifest import FORMAT_VERSION, Corpus, Manifest
from ..storage import digest, silent
from ..tables.inputs import marks_of
from . import calibrating, defaults, explanations, recipes
from .baselines import fit_baselines
from .deck import held_out_and_cards
from .documents import read_whole
from .ensembles import Fit, FittedEnsemble, fit_ensemble
from .fitting import Progress, fit_stage
from .method import Method
from .notes import notes_on
from .opponents import opponent_files
from .pseudo_labels import student, study, unlabelled
from .small_model import small_model_files

_FACTS = ["id", "date", "exact_day", "year_only", "categories", "target", "keywords", "fingerprint"]
_OTHER_FACTS = ["known_to", "group", "caption", "link"]
_LIBRARIES = "numpy scipy scikit-learn torch transformers tokenizers onnx onnxruntime".split()


def train(
    corpus: Path | str,
    out: Path | str,
    daters: Sequence[str] | None = None,
    *,
    recipe: str | None = None,
    settings: recipes.Settings | None = None,
    baselines: bool = False,
    more: Path | str | None = None,
    text_column: str | None = None,
    target: Target | None = None,
    method: Method | None = None,
    refit: bool = False,
    about: str = "",
    notes: Sequence[str] = (),
    force: bool = False,
    progress: Progress = silent,
    warn: Warn = warnings.warn,
) -> Run:
    """Fit daters (by default the recipe's) on a corpus file or folder, and write the run to `out`.

    `settings` maps a dater's name to constructor arguments that override the recipe's.
    `baselines` adds the Results page's other approaches, as far as they use these daters. `more`
    is a second file or folder, which the daters learn as `extra` rows and nothing else sees. With
    `refit`, the saved weights have also learnt the held-out rows; the figures are from before.
    `about` is Markdown on the data, its limits and its credit, for the model card and the pages.
    `notes` are cautions for every page. `warn` is told of rows that are left out. With `force`,
    a run in `out` is replaced even if it was made from another corpus.
    """
    out, target, method = Path(out).resolve(), target or Target(), method or Method()
    settings = recipes.checked(settings or {})
    recipes.recipe(recipe or "fast")
    for name in daters or ():
        entry(name)

    with saving.claimed(out, [corpus, more, method.bank, target.metadata]):
        # Read and split.
        progress("reading the corpus", 0, 1)
        rows = read_corpus(
            Path(corpus), text_column, target, warn, partial(progress, "reading the corpus")
        )
        undated = rows.attrs["undated"]
        source = sources.source_class(source_name := sources.recognise(rows))
        rows = source.fit_to_show(rows)
        if years := years_to_blank(rows):
            warn("Many texts name their own year, so years are blanked out before a model reads.")
        rows = without_years(rows, years)
        rows["field"] = rows["categories"].map(source.field)
        scale = defaults.scale_for(rows, target, source)
        sentences = target.sentences_read(scale.is_date)
        saving.check_corpus(out, _describe(Path(corpus), rows, about), force)
        progress("reading the corpus", 1, 1)

        # Settle what to fit.
        has_chosen = bool(daters or settings or method.bank)
        recipe = recipe or defaults.recipe_for(rows, has_chosen, warn)
        plan = recipes.recipe(recipe)
        names = plan.daters(daters, settings)
        stages = {
            name: defaults.stage_for(plan.stage(name), rows, settings.get(name, {}))
            for name in [*names, *filter(None, [method.teacher])]
        }
        if not scale.is_date and (baselines or any(can(n, Ability.YEAR_CHANCES) for n in names)):
            raise WhichNewerError("The baselines and year classes are for dates alone.")
        if method.bank or any(can(name, Ability.BACKBONE) for name in stages):
            require_torch()
        if more and not any(stages[name].extra for name in names):
            raise WhichNewerError(
                f"In the recipe '{recipe}' these daters learn from the corpus alone, so they have "
                "no use for --more. Choose --recipe best, or add the texts to the corpus."
            )

        # Fit each dater: on the real labels, or as a teacher's student.
        learnt, snippets = rows, None
        if more:
            report = partial(progress, "reading more texts")
            added = read_more(Path(more), rows, text_column, target, warn, report)
            learnt = pd.concat([rows, without_years(added, years)], ignore_index=True)
            report(100, 100)
        if method.bank:
            like = rows["opening"][rows["split"] == "train"]
            snippets = unlabelled.read_snippets(Path(method.bank), text_column, sentences, like)
            snippets = [blank_years(text, *years) for text in snippets] if years else snippets
        fit_daters = partial(_fit_daters, names, stages, method, snippets, progress)
        fits = fit_daters(learnt)

        # Predict the held-out texts, and the quiz's cards where those differ.
        held_out, cards = held_out_and_cards(rows, scale, source.is_remote)
        for name, ensemble in fits.items():
            held_out[name] = scale.within(ensemble.predict(held_out, "held-out texts"))
            cards[name] = scale.within(ensemble.predict(cards, "cards"))
        others, gap_rules, chances = (
            fit_baselines(names, settings, rows, held_out, progress) if baselines else ({}, {}, {})
        )
        tune, deck = held_out.query("split == 'tune'"), cards.query("split == 'test'")

        # Blend and calibrate, on `tune`.
        weights = calibrating.weights_of(names, tune, scale.min_gap, plan.tuned_blend)
        is_stacked = len(names) > 1 and (method.stack or plan.stacked)
        stack = calibrating.stack_of(fits, tune) if is_stacked else None
        known = rows["target"][rows["split"] != "test"]
        whole = None
        if defaults.are_passages(rows):
            whole = read_whole(rows, learnt, stages, fits, scale, sentences, years, progress)
        unseen = whole.passages if whole else None
        uncertainty = calibrating.uncertainty_of(weights, tune, cards, known, scale, unseen)

        # Gather what the pages show.
        progress("counting words", 0, 1)
        files = explanations.word_files(rows, scale, fits) | chances | source.files(held_out)
        files |= opponent_files(rows) | small_model_files(fits, held_out, scale)
        if source.is_remote:
            files[EASE] = ease_table(deck["id"], deck["text"])
        progress("counting words", 1, 1)
        facts = [*_FACTS, *(name for name in _OTHER_FACTS if name in rows)]
        files[folders.PREDICTIONS] = held_out[[*facts, "split", *names, *others]]
        files[folders.DECK] = deck.filter([*facts, RESERVE, *names])
        files |= editions.to_keep(out)
        if method.bank:
            files[folders.OWN_STUDY] = study.of_run(rows, scale, fits, held_out, stack)
        if refit:
            everything = learnt.replace({"split": {"tune": "train", "test": "train"}})
            fits = fit_daters(everything, "refitting ")
        files |= explanations.index_files(rows, fits) | (whole.files(refit) if whole else {})

        # Save.
        manifest = Manifest(
            format_version=FORMAT_VERSION,
            source=source_name,
            scale=asdict(scale),
            sentences=sentences,
            blanked_years=years,
            corpus=_describe(Path(corpus), rows, about),
            recipe=recipe,
            method=asdict(method) | {"bank": method.bank and Path(method.bank).resolve().name},
            refit=refit,
            daters={name: ensemble.entry() for name, ensemble in fits.items()},
            baselines=others,
            gap_rules=gap_rules,
            marks=list(recipes.COMPETITION_MARKS) if baselines else [],
            blend=weights,
            stack=asdict(stack) if stack else None,
            uncertainty=uncertainty,
            unusual_above=float(tune["opening"].map(Words(files[WORDS]).surprise).quantile(0.99)),
            notes=[*notes, *notes_on(rows, scale)],
            deck_seed=DECK_SEED,
            libraries=_library_versions(),
        )
        if whole:
            manifest["documents"] = {"undated": undated, "grouped_by": target.group}
        if more:
            manifest["more"] = {"file": Path(more).resolve().name, "papers": len(added)}
        saved = {name: [member.fit.weights for member in fits[name].members] for name in names}
        manifest["inputs"] = marks_of([corpus, more, method.bank, target.metadata])
        saving.save_run(out, manifest, files, saved)
    return open_run(out)


def _fit_daters(
    names: list[str],
    stages: dict[str, recipes.Stage],
    method: Method,
    snippets: list[str] | None,
    progress: Progress,
    rows: pd.DataFrame,
    prefix: str = "",
) -> dict[str, FittedEnsemble]:
    fit: Fit = fit_stage
    if snippets is not None:
        uses_extra = any(stages[name].extra for name in names)
        labelled = rows if uses_extra else rows.query("split != 'extra'")
        found = unlabelled.search(snippets, labelled, method, progress)
        fit = partial(student.teach, found, method, stages.get(method.teacher or ""))
    return {n: fit_ensemble(fit, prefix + n, stages[n], rows, method, progress) for n in names}


def _describe(path: Path, rows: pd.DataFrame, about: str) -> Corpus:
    labels = "date" if are_dated(rows) else "target"
    return Corpus(
        file=path.resolve().name,
        origin=saving.origin(path),
        fingerprint=digest(*(rows[c].tolist() for c in ("fingerprint", labels, "split"))),
        papers={split: int((rows["split"] == split).sum()) for split in (*SPLITS, "extra")},
        first=rows[labels].iloc[rows["target"].argmin()],
        last=rows[labels].iloc[rows["target"].argmax()],
        about=about,
    )


def _library_versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
