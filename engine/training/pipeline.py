"""Make a run from a corpus. `train` names the steps in their order."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd

from ..corpus.labelled import Warn
from ..corpus.target import Target
from ..errors import WhichNewerError
from ..evaluation.stacking import Stack
from ..explain.term_counts import WORDS, Words
from ..quiz import editions
from ..quiz.deck import DECK_SEED, RESERVE
from ..quiz.ease import EASE, ease_table
from ..run import Run, folders, saving
from ..run.loading import open_run
from ..run.manifest import FORMAT_VERSION, Manifest
from ..storage import silent
from ..tables.frames import TableLike, as_source, paths_among
from ..tables.inputs import marks_of
from . import calibrating, defaults, every_document, explanations, recipes
from .baselines import fit_baselines
from .deck import deck_of_documents, held_out_and_cards
from .document_fitting import WholeReading, document_files, manifest_entry, read_whole
from .fitting import Progress
from .folds import Fold, fit_folds
from .method import Method
from .notes import notes_on
from .opponents import opponent_files
from .planning import Fits, Plan, Wishes, fit_daters, make_plan
from .preparing import Prepared, name_of, prepare, read_bank, with_more
from .pseudo_labels import study
from .small_model import small_model_files

_FACTS = ["id", "date", "exact_day", "year_only", "categories", "target", "keywords", "fingerprint"]
_OTHER_FACTS = ["known_to", "group", "caption", "link"]
_FEWEST_CARDS = 6  # for three rounds
_LIBRARIES = "numpy scipy scikit-learn torch transformers tokenizers onnx onnxruntime".split()


@dataclass(frozen=True)
class Guesses:
    """The held-out texts and the quiz's cards each have a column for every dater's guess."""

    held_out: pd.DataFrame
    cards: pd.DataFrame
    deck: pd.DataFrame
    baselines: dict[str, Any]
    gap_rules: dict[str, Any]
    year_chances: dict[str, pd.DataFrame]

    @property
    def tune(self) -> pd.DataFrame:
        return self.held_out.query("split == 'tune'")


@dataclass(frozen=True)
class Blended:
    """The blend's weights, any stack and the uncertainty are fitted on the daters' guesses."""

    weights: dict[str, float]
    stack: Stack | None
    uncertainty: dict[str, dict[str, Any]]


def train(
    corpus: TableLike,
    out: Path | str,
    daters: Sequence[str] | None = None,
    *,
    recipe: str | None = None,
    settings: recipes.Settings | None = None,
    baselines: bool = False,
    more: TableLike | None = None,
    text_column: str | None = None,
    target: Target | None = None,
    method: Method | None = None,
    refit: bool = False,
    test_cards: bool = False,
    about: str = "",
    notes: Sequence[str] = (),
    force: bool = False,
    progress: Progress = silent,
    warn: Warn = warnings.warn,
) -> Run:
    """Fit daters on a file, a folder or a DataFrame, and write the run to `out`.

    The `daters` are by default the recipe's. `settings` maps a dater's name to constructor
    arguments that override the recipe's. `baselines` adds the Results page's other approaches, as
    far as they use these daters. `more` is a second corpus, which the daters learn as `extra` rows
    and nothing else sees. With `refit`, the saved weights have also learnt the held-out rows; the
    figures are from before. `about` is Markdown on the data, its limits and its credit, for the
    model card and the pages. `notes` are cautions for every page. `warn` is told of rows that are
    left out. With `force`, a run in `out` is replaced even if it was made from another corpus.
    Every document gives cards to the quiz; with `test_cards`, only those of `test` do.
    """
    out, target, method = Path(out).resolve(), target or Target(), method or Method()
    further = None if more is None else as_source(more, "second DataFrame")
    settings = recipes.checked(settings or {})
    wishes = Wishes(daters or (), recipe, settings, method, baselines, further is not None)
    wishes.check_names()

    inputs = paths_among(corpus, more, method.bank, target.metadata)
    with saving.claimed(out, inputs):
        prepared = prepare(as_source(corpus), text_column, target, warn, progress)
        saving.check_corpus(out, prepared.described, force)
        if not prepared.can_be_judged:
            manifest, files = game_alone(prepared)
            manifest["corpus"]["about"], manifest["inputs"] = about, marks_of(inputs)
            saving.save_run(out, manifest, files, {})
            return open_run(out)
        plan = make_plan(prepared, wishes, warn)
        learnt = with_more(prepared, further, warn, progress)
        snippets = read_bank(prepared, method.bank_source)

        fits = fit_daters(plan, learnt, snippets, progress)
        folds = fit_folds(plan, learnt, progress)
        guesses = guess_held_out(prepared, wishes, fits, progress)
        documents = None
        if defaults.are_passages(prepared.rows):
            documents = read_whole(prepared, fits, folds)
            if not test_cards:
                guesses = replace(guesses, deck=every_document.guessed_deck(prepared, fits, folds))
        blended = blend_and_calibrate(prepared, plan, fits, guesses, documents)
        files = files_for_pages(prepared, plan, fits, guesses, blended, progress)
        files |= files_for_cards(prepared, guesses, folds)

        if refit:
            everything = learnt.replace({"split": {"tune": "train", "test": "train"}})
            fits = fit_daters(plan, everything, snippets, progress, "refitting ")
        files |= editions.to_keep(out)
        manifest = manifest_of(prepared, plan, fits, guesses, blended, Words(files[WORDS]))
        manifest["corpus"]["about"], manifest["refit"] = about, refit
        manifest["notes"][:0] = notes
        manifest["inputs"] = marks_of(inputs)
        if documents:
            files |= document_files(documents, blended.weights, progress)
            manifest["documents"] = manifest_entry(prepared, documents)
        if further is not None:
            added = len(learnt) - len(prepared.rows)
            manifest["more"] = {"file": name_of(further), "papers": added}
        saving.save_run(out, manifest, files, {name: fit.folders for name, fit in fits.items()})
    return open_run(out)


def guess_held_out(corpus: Prepared, wishes: Wishes, fits: Fits, progress: Progress) -> Guesses:
    """Let the daters and any baselines guess the held-out texts, and the daters the cards."""
    held_out, cards = held_out_and_cards(corpus.rows, corpus.scale, corpus.source.is_remote)
    for name, ensemble in fits.items():
        held_out[name] = corpus.scale.within(ensemble.predict(held_out, "held-out texts"))
        cards[name] = corpus.scale.within(ensemble.predict(cards, "cards"))
    deck = cards.query("split == 'test'")
    if not wishes.baselines:
        return Guesses(held_out, cards, deck, {}, {}, {})
    others = fit_baselines(list(fits), wishes.settings, corpus.rows, held_out, progress)
    return Guesses(held_out, cards, deck, *others)


def blend_and_calibrate(
    corpus: Prepared, plan: Plan, fits: Fits, guesses: Guesses, documents: WholeReading | None
) -> Blended:
    """Fit the blend's weights, any stack, the ranges and the odds. None of them sees `test`."""
    tune, scale = guesses.tune, corpus.scale
    weights = calibrating.weights_of(plan.names, tune, scale.min_gap, plan.recipe.tuned_blend)
    stack = calibrating.stack_of(fits, tune) if plan.is_stacked else None
    known = corpus.rows["target"][corpus.rows["split"] != "test"]
    unseen = documents.passages if documents else None
    uncertainty = calibrating.uncertainty_of(weights, tune, guesses.cards, known, scale, unseen)
    return Blended(weights, stack, uncertainty)


def files_for_pages(
    corpus: Prepared, plan: Plan, fits: Fits, guesses: Guesses, blended: Blended, progress: Progress
) -> dict[str, Any]:
    """Gather the run's tables by their file names: guesses, cards and words."""
    rows, held_out, deck = corpus.rows, guesses.held_out, guesses.deck
    progress("counting words", 0, 1)
    files = explanations.word_files(rows, corpus.scale, fits) | guesses.year_chances
    files |= explanations.lookalike_files(fits, held_out, deck)
    files |= small_model_files(fits, held_out, corpus.scale)
    if corpus.source.is_remote:
        files[EASE] = ease_table(deck["id"], deck["text"])
    progress("counting words", 1, 1)
    facts = [*_FACTS, *(name for name in _OTHER_FACTS if name in rows)]
    files[folders.PREDICTIONS] = held_out[[*facts, "split", *plan.names, *guesses.baselines]]
    files[folders.DECK] = deck.filter([*facts, "split", RESERVE, *plan.names])
    if plan.method.has_bank:
        files[folders.OWN_STUDY] = study.of_run(rows, corpus.scale, fits, held_out, blended.stack)
    return files


def files_for_cards(corpus: Prepared, guesses: Guesses, folds: Sequence[Fold]) -> dict[str, Any]:
    """Gather what the quiz needs beside its deck: the texts, the opponents and the reasons."""
    rows, deck, shown = corpus.rows, guesses.deck, guesses.held_out
    if not corpus.source.is_remote:
        texts = pd.concat([shown["text"], deck["text"]]).groupby(level=0).last()
        shown = rows.loc[texts.index].assign(text=texts)
    files: dict[str, Any] = corpus.source.files(shown) | opponent_files(rows, deck, folds)
    if (deck["split"] == "train").any():
        files[folders.WORD_PARTS] = every_document.word_parts(deck, folds)
    return files


def game_alone(corpus: Prepared) -> tuple[Manifest, dict[str, Any]]:
    """Give the manifest and the files of a run that has cards and no model."""
    rows = corpus.rows
    deck = deck_of_documents(rows, rows, corpus.scale)
    if len(deck) < _FEWEST_CARDS:
        raise WhichNewerError(
            f"The documents are so short that they give {len(deck)} different cards, and a game "
            f"needs {_FEWEST_CARDS}. Add documents."
        )
    cards = deck.filter([*_FACTS, *_OTHER_FACTS, "split"])
    files = corpus.source.files(rows.loc[deck.index].assign(text=deck["text"]))
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        source=corpus.source_name,
        scale=asdict(corpus.scale),
        sentences=corpus.sentences,
        corpus=corpus.described,
        recipe="",
        method={},
        refit=False,
        daters={},
        baselines={},
        gap_rules={},
        marks=[],
        blend={},
        stack=None,
        uncertainty={},
        unusual_above=None,
        notes=[],
        deck_seed=DECK_SEED,
        libraries={},
    )
    return manifest, files | {folders.DECK: cards, folders.PREDICTIONS: cards.iloc[:0]}


def manifest_of(
    corpus: Prepared, plan: Plan, fits: Fits, guesses: Guesses, blended: Blended, words: Words
) -> Manifest:
    """Write down what the steps have found. `train` adds what its caller said."""
    bank = plan.method.bank_source
    return Manifest(
        format_version=FORMAT_VERSION,
        source=corpus.source_name,
        scale=asdict(corpus.scale),
        sentences=corpus.sentences,
        blanked_years=corpus.blanked_years,
        corpus=corpus.described,
        recipe=plan.recipe_name,
        method=vars(plan.method) | {"bank": bank and name_of(bank)},
        refit=False,
        daters={name: ensemble.entry() for name, ensemble in fits.items()},
        baselines=guesses.baselines,
        gap_rules=guesses.gap_rules,
        marks=list(recipes.COMPETITION_MARKS) if guesses.baselines else [],
        blend=blended.weights,
        stack=asdict(blended.stack) if blended.stack else None,
        uncertainty=blended.uncertainty,
        unusual_above=float(guesses.tune["opening"].map(words.surprise).quantile(0.99)),
        notes=list(notes_on(corpus.rows, corpus.scale)),
        deck_seed=DECK_SEED,
        libraries=_library_versions(),
    )


def _library_versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
