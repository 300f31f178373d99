"""Measure what each step of teacher and student is worth, and store the figures in a run.

python -m benchmarks.teaching dating CORPUS
python -m benchmarks.teaching speeches
python -m benchmarks.teaching readability TRAIN.csv EXTERNAL.jsonl.gz
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
import typer

from engine.cli.terminal import progress_bars
from engine.corpus.labelled import read_corpus
from engine.corpus.target import Target
from engine.evaluation.stacking import fit_stack
from engine.run import folders, load_run
from engine.run.folders import find_run
from engine.sources.arxiv.source import ArxivSource
from engine.sources.own import OwnSource
from engine.sources.speeches import SpeechesSource
from engine.storage import replacing_file
from engine.training import recipes
from engine.training.defaults import scale_for, stage_for
from engine.training.ensembles import FittedEnsemble, fit_ensemble
from engine.training.fitting import Fitted, Progress, fit_stage
from engine.training.method import UNFILTERED, Method
from engine.training.pseudo_labels.student import teach
from engine.training.pseudo_labels.study import Study, students
from engine.training.pseudo_labels.unlabelled import Unlabelled, read_snippets, search
from engine.views.figures.pseudo_labels import CEILING

from .speeches import as_a_folder

cli = typer.Typer(help=__doc__)
SAMPLING = {"tfidf": "folds", "encoder": "all", "frozen": "all", "neighbours": "all"}
FROZEN = {"backbone": "FacebookAI/roberta-base", "alpha": 0.01}  # the penalty was chosen on `tune`


def stage(name: str, rows: pd.DataFrame) -> recipes.Stage:
    settings = FROZEN if name == "frozen" else {}
    return stage_for(recipes.RECIPES["small"].stage(name), rows, settings)


def finish(
    study: Study,
    name: str,
    ensembles: dict[str, FittedEnsemble],
    table: pd.DataFrame,
    run: Path | None,
) -> None:
    held_out = table[table["split"].isin(["tune", "test"])]
    for dater, ensemble in ensembles.items():
        parts = (ensemble.predict(part, str(split)) for split, part in held_out.groupby("split"))
        rows = (part.index for _, part in held_out.groupby("split"))
        held_out[dater] = pd.concat(map(pd.Series, parts, rows))
    study.add_together(
        held_out, fit_stack(held_out.query("split == 'tune'"), list(ensembles), "tune")
    )
    save(study, name, run)


def save(study: Study, name: str, run: Path | None) -> None:
    with replacing_file(find_run(run) / folders.STUDIES / f"{name}.json") as draft:
        draft.write_text(json.dumps(study.record, indent=1) + "\n")
    print(pd.DataFrame(study.record["steps"]).to_string())


def with_true_dates(ensemble: FittedEnsemble, dates: "pd.Series[float]") -> list[Fitted]:
    """Measure the ceiling: a student that learns all retrieved texts with their true dates."""
    fits = []
    for member in students(ensemble):
        matches = member.lessons[0].matches
        truth = dates[member.course.unlabelled.snippets[matches["snippet"]]].to_numpy()
        course = member.course
        fits.append(course.student(course.part, matches.assign(guess=truth), ensemble.method))
    return fits


@cli.command()
def dating(corpus: Path, labelled: int = 1000, bank: int = 8000, run: Path | None = None) -> None:
    """Study papers: a part of `train` keeps its dates, and a part of `extra` has them hidden."""
    whole = read_corpus(corpus)
    known, hidden = (
        whole[whole["split"] == split].sample(count, random_state=0)
        for split, count in (("train", labelled), ("extra", bank))
    )
    rows = pd.concat([known, whole[whole["split"].isin(["tune", "test"])]])
    note = "The unlabelled texts are further arXiv papers, with their dates hidden."
    study = Study("Dating", rows, scale_for(rows, Target(), ArxivSource), note)
    with progress_bars() as progress:
        method = Method(corpus, rounds=2)
        ensembles = with_hidden_dates(study, ("tfidf", "encoder"), rows, hidden, method, progress)
        finish(study, "dating", ensembles, rows, run)


@cli.command()
def speeches(labelled: int = 300, bank: int = 3000, run: Path = Path("speeches")) -> None:
    """Study speeches: a few passages of `train` keep their dates, and others have them hidden."""
    with as_a_folder() as (folder, target), progress_bars() as progress:
        whole = SpeechesSource.fit_to_show(read_corpus(folder, target=target))
        drawn = whole[whole["split"] == "train"].sample(labelled + bank, random_state=0)
        rows = pd.concat([drawn[:labelled], whole[whole["split"].isin(["tune", "test"])]])
        note = "The unlabelled texts are further passages, with their dates hidden."
        study = Study("Dating", rows, load_run(run).scale, note)
        with_hidden_dates(study, ("tfidf",), rows, drawn[labelled:], Method(folder), progress)
    save(study, "dating", run)


def with_hidden_dates(
    study: Study,
    daters: Sequence[str],
    rows: pd.DataFrame,
    hidden: pd.DataFrame,
    method: Method,
    progress: Progress,
) -> dict[str, FittedEnsemble]:
    """Train each dater as a student: with the filter, without it, and with the hidden dates
    shown."""
    found, ensembles = search(hidden["opening"].tolist(), rows, method, progress), {}
    dates = hidden.groupby("opening")["target"].first()
    for name in daters:
        own = replace(method, ensemble=SAMPLING[name])
        ensembles[name], unfiltered = (
            fit_ensemble(
                partial(teach, found, each, None), name, stage(name, rows), rows, each, progress
            )
            for each in (own, replace(own, rounds=1, filtered=False))
        )
        others = {UNFILTERED: unfiltered.members, CEILING: with_true_dates(unfiltered, dates)}
        study.add_course(name, ensembles[name], others)
    return ensembles


@cli.command()
def readability(table: Path, bank: Path, run: Path | None = None) -> None:
    """Study the CommonLit training file.

    Only figures are kept, as its licence is non-commercial.
    """
    target = Target("target", error="standard_error", comparative="easier", quantity="ease")
    rows = read_corpus(table, None, target)
    note = (
        "The frozen encoder is RoBERTa-base; the encoder and the neighbours are the much smaller "
        "MiniLM. The texts are from the CLEAR corpus (Crossley, Heintz, Choi, Batchelor, Karimi "
        "and Malatinszky, 2022; CC BY-NC-SA 4.0). The unlabelled texts are from Wikipedia, "
        "FairytaleQA, OneStopEnglish, Pratham Books and African Storybook."
    )
    study, ensembles = Study("Readability", rows, scale_for(rows, target, OwnSource), note), {}
    with progress_bars() as progress:
        snippets = read_snippets(bank, None, 0, rows["opening"][rows["split"] == "train"])
        found = search(snippets, rows, Method(bank), progress)
        for name in SAMPLING:
            ensembles[name] = readability_dater(name, rows, bank, found, progress)
            if name in ("tfidf", "encoder"):
                study.add_course(name, ensembles[name])
        finish(study, "readability", ensembles, rows, run)


def readability_dater(
    name: str, rows: pd.DataFrame, bank: Path, found: Unlabelled, progress: Progress
) -> FittedEnsemble:
    """`frozen` learns from real labels alone, and `neighbours` has the encoder for its teacher."""
    if name == "frozen":
        return fit_ensemble(fit_stage, name, stage(name, rows), rows, Method(), progress)
    teacher = stage("encoder" if name == "neighbours" else name, rows)
    method = Method(bank, ensemble=SAMPLING[name])
    return fit_ensemble(
        partial(teach, found, method, teacher), name, stage(name, rows), rows, method, progress
    )


if __name__ == "__main__":
    cli()
