"""The command `train` makes a run from labelled texts."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .dating import DOCUMENTS, Sheet
from .options import TABLE, Encoding, Force, TextColumn
from .shell import quoted

if TYPE_CHECKING:
    from ..run import Run

_target = partial(Option, rich_help_panel="What to learn")
_documents = partial(Option, rich_help_panel="Documents and groups")
_method = partial(Option, rich_help_panel="Teacher and student")


def train(
    corpus: Annotated[
        Path,
        Argument(help=f"A folder of documents: {DOCUMENTS}. Or: {TABLE}, or a folder of them."),
    ],
    out: Annotated[
        Path | None, Option("--out", "-o", help="The run's folder. Default: runs/NAME.")
    ] = None,
    daters: Annotated[str, Option(help="Names, with commas between. Default: the recipe's.")] = "",
    recipe: Annotated[
        str | None, Option(help="quick (no torch), fast, reference, taught, best or small.")
    ] = None,
    baselines: Annotated[
        bool, Option("--baselines", help="Also fit the Results page's other approaches.")
    ] = False,
    more: Annotated[
        Path | None, Option(help="Further labelled texts, only to train on, for --recipe best.")
    ] = None,
    encoder: Annotated[
        list[str] | None,
        Option(metavar="NAME_OR_FOLDER", help="A Hugging Face backbone. Repeat it for several."),
    ] = None,
    text: TextColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    force: Force = False,
    refit: Annotated[
        bool, Option("--refit", help="After judging the daters, fit them again on all rows.")
    ] = False,
    about: Annotated[
        Path | None, Option(help="Markdown on the data, its limits and credit, for the model card.")
    ] = None,
    app: Annotated[bool, Option("--app", help="Then open the app with this run.")] = False,
    target: Annotated[str | None, _target(help="The column of dates or numbers.")] = None,
    kind: Annotated[str | None, _target(help="date or number, if the column misleads.")] = None,
    error: Annotated[str | None, _target(help="The labels' standard errors.")] = None,
    min_gap: Annotated[float | None, _target(help="The smallest gap in a pair.")] = None,
    comparative: Annotated[str | None, _target(help="For a higher label: easier.")] = None,
    quantity: Annotated[str | None, _target(help="What the label is: reading ease.")] = None,
    unit: Annotated[str | None, _target(help="In the plural. Default: years, or points.")] = None,
    sentences: Annotated[
        int | None, _target(min=0, help="How many are read; 0: all. Default: 2 for dates, else 0.")
    ] = None,
    metadata: Annotated[
        Path | None, _documents(help="A table with a row for each document, named in `file`.")
    ] = None,
    passages: Annotated[
        int | None,
        _documents(min=0, help="At most, from a text. Default: 60 for documents and long texts."),
    ] = None,
    group: Annotated[
        str | None, _documents(help="The column of rows that belong together.")
    ] = None,
    caption: Annotated[str | None, _documents(help="The column that the reveal shows.")] = None,
    test_cards: Annotated[
        bool, _documents("--test-cards", help="Take cards only from the test documents.")
    ] = False,
    link: Annotated[str | None, _documents(help="The column of web addresses.")] = None,
    item: Annotated[
        str | None, _documents(help="What a text or passage is called: review.")
    ] = None,
    bank: Annotated[Path | None, _method(help="A table of unlabelled texts.")] = None,
    rounds: Annotated[int, _method(help="Further ones have a noisy student.")] = 1,
    teacher: Annotated[str | None, _method(help="A dater. Default: each teaches itself.")] = None,
    filtered: Annotated[
        bool, _method("--filter/--no-filter", help="Drop doubtful pseudo-labels.")
    ] = True,
    embedder: Annotated[str | None, _method(help="The model that searches those texts.")] = None,
    masker: Annotated[str | None, _method(help="The model that replaces words.")] = None,
    ensemble: Annotated[
        str | None, _method(help="Fit on: all rows (the default), folds or bootstrap samples.")
    ] = None,
    folds: Annotated[int | None, _method(help="How many folds or samples. Default: 6.")] = None,
    stack: Annotated[
        bool, _method("--stack", help="Add a ridge on the daters' out-of-fold guesses.")
    ] = False,
) -> None:
    """Train daters and write a run. Finished work is cached; a killed training resumes."""
    from ..corpus.target import Target
    from ..tables.content import read_text
    from ..training import pipeline, recipes
    from ..training.method import Method
    from .launch import launch
    from .terminal import progress_bars, warn

    out = out or Path("runs", corpus.resolve().name.partition(".")[0] or "run")
    method = Method(
        bank,
        rounds,
        teacher,
        filtered,
        embedder=embedder or Method.embedder,
        masker=masker or Method.masker,
        ensemble=ensemble or ("all" if folds is None else "folds"),
        members=Method.members if folds is None else folds,
        stack=stack,
    )
    with progress_bars() as progress:
        run = pipeline.train(
            corpus,
            out,
            daters.lower().replace(",", " ").split(),
            settings=recipes.backbone_settings(encoder or ()),
            recipe=recipe,
            baselines=baselines,
            more=more,
            text_column=text,
            target=Target(
                target,
                kind,
                error,
                sentences,
                min_gap,
                comparative,
                quantity,
                unit,
                item,
                passages,
                group,
                caption,
                link,
                metadata,
                sheet,
            ),
            method=method,
            refit=refit,
            test_cards=test_cards,
            about=read_text(about, warn) if about else "",
            force=force,
            progress=progress,
            warn=warn,
        )
    scale, place = run.scale, quoted(out)
    for note in run.manifest["notes"]:
        warn(note)
    if added := run.manifest.get("more"):
        typer.echo(f"The daters also had the {added['papers']:,} texts of {added['file']}.")
    quiz = f"the quiz has {len(run.deck):,} {scale.items}"
    if run.has_model:
        typer.echo(
            f"Learnt {scale.word('dates', 'numbers')} from {run.known_range}; a pair is at least "
            f"{scale.smallest_gap} apart, and {quiz}.\n{_how_it_reads(run)}\n"
            f"Wrote {', '.join(run.daters)} to {out}. Next: whichnewer evaluate --run {place}; "
            "app, date and compare take --run too."
        )
    else:
        typer.echo(
            f"Wrote a game to {out}; {quiz} from {run.known_range}. Next: whichnewer app --run "
            f"{place}, or whichnewer publish --run {place} -o game.html"
        )
    if run.reads_whole and (count := run.manifest["documents"]["undated"]):
        typer.echo(
            f"To {scale.word('date', 'score')} the other {count:,}: whichnewer date "
            f"{quoted(corpus)} --undated --run {place} -o dates.csv"
        )
    if app:
        launch(out, "localhost", None, True)


def _how_it_reads(run: "Run") -> str:
    sentences = run.manifest["sentences"]
    if run.reads_whole or not sentences:
        return "The models read each text whole."
    opening = "sentence" if sentences == 1 else f"{sentences} sentences"
    return (
        f"The models read only each text's opening, its first {opening}. To read texts whole, "
        "train with --passages 60."
    )
