"""What each step of teacher and student is worth. The figures go into a run, for its page.

python -m benchmarks.teaching dating CORPUS
python -m benchmarks.teaching readability TRAIN.csv EXTERNAL.jsonl.gz
"""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import typer

from engine import config, recipes, runs
from engine.commands.terminal import progress_bars
from engine.corpus.papers import Target, read_papers
from engine.evaluation.stacking import fit_stack
from engine.files import replacing_file
from engine.fitting import Fitted, Progress
from engine.suiting import suited_scale, suited_stage
from engine.teaching.bank import Bank, read_bank
from engine.teaching.ensembles import Ensemble
from engine.teaching.method import UNFILTERED, Method
from engine.teaching.study import Study

cli = typer.Typer(help=__doc__)
SAMPLING = {"tfidf": "folds", "encoder": "all", "frozen": "all", "neighbours": "all"}
FROZEN = {"backbone": "FacebookAI/roberta-base", "alpha": 0.01}  # the penalty was chosen on `tune`


def stage(name: str, papers: pd.DataFrame) -> recipes.Stage:
    settings = FROZEN if name == "frozen" else {}
    return suited_stage(recipes.RECIPES["small"].stage(name), papers, settings)


def finish(
    study: Study, name: str, ensembles: dict[str, Ensemble], papers: pd.DataFrame, run: Path | None
) -> None:
    held_out = papers[papers["split"].isin(["tune", "test"])]
    for dater, ensemble in ensembles.items():
        parts = (ensemble.predict(part, str(split)) for split, part in held_out.groupby("split"))
        rows = (part.index for _, part in held_out.groupby("split"))
        held_out[dater] = pd.concat(map(pd.Series, parts, rows))
    study.add_together(
        held_out, fit_stack(held_out.query("split == 'tune'"), list(ensembles), "tune")
    )
    with replacing_file((run or config.run_folder()) / runs.STUDIES / f"{name}.json") as draft:
        draft.write_text(json.dumps(study.record, indent=1) + "\n")
    print(pd.DataFrame(study.record["steps"]).to_string())


def with_true_dates(ensemble: Ensemble, dates: "pd.Series[float]") -> list[Fitted]:
    """The ceiling: all that was retrieved, labelled by an oracle."""
    students = []
    for member in ensemble.members:
        assert member.course and ensemble.bank
        matches = member.lessons[0].matches
        truth = dates[ensemble.bank.snippets[matches["snippet"]]].to_numpy()
        course = member.course
        students.append(course.student(course.part, matches.assign(guess=truth), ensemble.method))
    return students


@cli.command()
def dating(corpus: Path, labelled: int = 1000, bank: int = 8000, run: Path | None = None) -> None:
    """Real dates for a part of `train`, and a part of `extra`, its dates hidden, as the bank."""
    whole = read_papers(corpus)
    known, hidden = (
        whole[whole["split"] == split].sample(count, random_state=0)
        for split, count in (("train", labelled), ("extra", bank))
    )
    papers = pd.concat([known, whole[whole["split"].isin(["tune", "test"])]])
    note = "The bank is further arXiv papers, with their dates hidden."
    study = Study("Dating", papers, suited_scale(papers, Target()), note)
    method, ensembles = Method(corpus, rounds=2), {}
    with progress_bars() as progress:
        search = Bank(hidden["opening"].tolist(), papers, method, progress)
        for name in ("tfidf", "encoder"):
            own = replace(method, ensemble=SAMPLING[name])
            ensembles[name], unfiltered = (
                Ensemble(name, stage(name, papers), papers, each, progress, search)
                for each in (own, replace(own, rounds=1, filtered=False))
            )
            dates = hidden.groupby("opening")["target"].first()
            others = {
                UNFILTERED: unfiltered.fits,
                "True dates (the ceiling)": with_true_dates(unfiltered, dates),
            }
            study.add_course(name, ensembles[name], others)
        finish(study, "dating", ensembles, papers, run)


@cli.command()
def readability(table: Path, bank: Path, run: Path | None = None) -> None:
    """The CommonLit training file. Only figures are kept: its licence is non-commercial."""
    target = Target("target", error="standard_error", comparative="easier", quantity="ease")
    papers = read_papers(table, None, target)
    note = (
        "The frozen encoder is RoBERTa-base; the encoder and the neighbours are the much smaller "
        "MiniLM. The texts are from the CLEAR corpus (Crossley, Heintz, Choi, Batchelor, Karimi "
        "and Malatinszky, 2022; CC BY-NC-SA 4.0). The bank is from Wikipedia, FairytaleQA, "
        "OneStopEnglish, Pratham Books and African Storybook."
    )
    study, ensembles = Study("Readability", papers, suited_scale(papers, target), note), {}
    with progress_bars() as progress:
        snippets = read_bank(bank, None, 0, papers["opening"][papers["split"] == "train"])
        search = Bank(snippets, papers, Method(bank), progress)
        for name in SAMPLING:
            ensembles[name] = readability_dater(name, papers, bank, search, progress)
            if name in ("tfidf", "encoder"):
                study.add_course(name, ensembles[name])
        finish(study, "readability", ensembles, papers, run)


def readability_dater(
    name: str, papers: pd.DataFrame, bank: Path, search: Bank, progress: Progress
) -> Ensemble:
    """`frozen` learns from real labels alone, and `neighbours` has the encoder for its teacher."""
    if name == "frozen":
        return Ensemble(name, stage(name, papers), papers, Method(), progress)
    teacher = stage("encoder" if name == "neighbours" else name, papers)
    method = Method(bank, ensemble=SAMPLING[name])
    return Ensemble(name, stage(name, papers), papers, method, progress, search, teacher)


if __name__ == "__main__":
    cli()
