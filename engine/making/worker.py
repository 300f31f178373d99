"""`Training` starts this module as a process, which tells in a file how far it has come."""

import json
import os
import shutil
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..corpus.documents.dated import LABEL, TEXT
from ..corpus.target import Target
from ..errors import WhichNewerError
from ..processes import end_with
from ..run.manifest import FORMAT_VERSION
from ..storage import digest, in_words, replacing_file, replacing_folder
from .games import CAPTIONS, NAME, UNDATED, MadeGame, games_in, name_as_caption
from .thinning import passages_each, thinned
from .training import DOCUMENTS, STATUS, Status

_STEPS = {
    "reading": ("Cutting the documents into passages", 0.05, 0.15),
    "training": ("Learning which words go with which years", 0.15, 0.35),
    "cross-validating": ("Learning again, with documents left out", 0.35, 0.7),
    "whole documents": ("Testing on documents that it has not read", 0.7, 0.8),
    "counting words": ("Making the cards", 0.8, 0.95),
}
"""A word in what `train` reports picks the page's words, and the step's stretch of the bar."""


class _Reporter:
    """A reporter writes the status for the app to read. The share that is done never falls."""

    def __init__(self, path: Path) -> None:
        self._path, self._status = path, Status()

    def __call__(self, what: str, done: int, total: int) -> None:
        for word, (step, start, end) in _STEPS.items():
            share = round(start + (end - start) * done / max(1, total), 2)
            if word in what and share > self._status.share:
                self._write(Status(share, step))

    def fail(self, message: str) -> None:
        self._write(self._status._replace(error=message))
        os._exit(1)

    def _write(self, status: Status) -> None:
        self._status = status
        with replacing_file(self._path) as draft:
            draft.write_text(json.dumps(status))


def make_game(
    documents: pd.DataFrame, draft: Path, out: Path, title: str, report: _Reporter
) -> None:
    """Make a game in the folder `draft`, and only then put all of it in the place of `out`.

    If a game beside `out` was made of the very same documents, its model is taken over.
    """
    made_of = digest(FORMAT_VERSION, documents.to_dict("split"))
    same = [game for game in games_in(out.parent).values() if game.choices.made_of == made_of]
    if same:
        shutil.copytree(same[0].folder, draft, copy_function=shutil.copy)
        notes = same[0].choices.notes
    else:
        notes = _train(documents, draft, report)
    earlier = MadeGame(out).choices
    choices = replace(earlier, title=earlier.title or title, notes=notes, made_of=made_of)
    MadeGame(draft).choose(choices)
    with replacing_folder(out) as place:
        shutil.copytree(draft, place, dirs_exist_ok=True)


def _train(documents: pd.DataFrame, draft: Path, report: _Reporter) -> list[str]:
    """Write a run, its captions and the undated documents' dates, and list the warnings."""
    from ..dating.folders import date_documents
    from ..training.pipeline import train

    has_date = documents[LABEL] != ""
    dated, undated = documents[has_date], documents[~has_date]
    ids = dated.index.str.replace("; ", ", ")  # ids with semicolons would be taken for keywords
    corpus = dated[[TEXT, LABEL]].set_axis(["text", "date"], axis=1).set_axis(ids.rename("id"))
    whole = corpus["text"].str.len().sum()
    corpus["text"] = thinned(corpus["text"].tolist())
    notes: list[str] = []
    if (kept := corpus["text"].str.len().sum()) < whole:
        notes.append(
            "To be quick, the cards and the model use evenly spread parts of the longest "
            f"documents: {kept / whole:.0%} of all your text."
        )
    target = Target(kind="date", passages=passages_each(len(dated)))
    run = train(corpus, draft, recipe="quick", target=target, progress=report, warn=notes.append)

    captions = dated.drop(columns=[TEXT, LABEL]).set_axis(ids)
    captions.insert(0, NAME, dated.index.map(name_as_caption))
    captions.to_parquet(draft / CAPTIONS)
    if run.has_model and len(undated):
        texts = dict(zip(undated.index, undated[TEXT], strict=True))
        date_documents(run, texts).to_parquet(draft / UNDATED, index=False)
    return [note for note in notes if not note.endswith("but no model.")]  # the verdict says that


def main(job: str, out: str, title: str, parent_id: str, most_seconds: str) -> None:
    end_with(int(parent_id))
    report = _Reporter(Path(job, STATUS))
    too_long = f"Training took over {most_seconds} seconds, this app's limit. Try fewer documents."
    clock = threading.Timer(int(most_seconds), report.fail, [too_long])
    clock.daemon = True
    clock.start()
    try:
        make_game(pd.read_parquet(Path(job, DOCUMENTS)), Path(job, "run"), Path(out), title, report)
    except WhichNewerError as error:
        report.fail(str(error))
    except OSError as error:
        report.fail(in_words(error))
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)  # into the app's log
        report.fail(f"Training failed with a fault of this program: {error!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
