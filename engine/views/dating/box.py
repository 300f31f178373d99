"""Word the text box for a run, and make it a page of the site."""

from dataclasses import dataclass

import numpy as np

from ...dating.accuracy import covers
from ...dating.passage_sides import held_out_texts
from ...evaluation.intervals import groups_of
from ...evaluation.pairs import Pairs
from ...run import Run
from ...run.model_card import REFIT
from ..game.setting import measure
from ..parts import SitePart
from ..wording import percent, percent_range
from .examples import examples, forge
from .model import BrowserModel, browser_model
from .view import Box, Sides, Spread

_OPPOSITES = {"newer": "Older", "higher": "Lower"}
WORDS = {
    "type": "Type a text",
    "forge": "Forge it",
    "text": "Your text",
    "prompt": "Type or paste a sentence or two",
    "reads_like": "Reads like",
    "range": "80% range: {low} to {high}",
    "range_open_high": "80% range: {low} or {beyond}",
    "range_open_low": "80% range: {high} or {before}",
    "range_open": "80% range: any {value}",
    "empty": "Type something, and the model guesses its {label}.",
    "loading": "Loading the model ({size})…",
    "failed": "The model could not be loaded. The examples still work.",
    "retry": "Try again",
    "short": "That is too short for a good guess. Try a longer sentence.",
    "unknown": "The model knows few of these words, so its guess means little.",
    "edge": "The model knows only {known}. The true {label} may lie beyond.",
    "open": "The model knows only {known}, and this text may lie beyond that.",
    "cut_at_sentences": "The model reads only the first {sentences}, and not the grey part.",
    "cut_at_characters": "This box reads only the first {most} characters, and not the grey part.",
    "edit": "Change a word, and watch the guess.",
    "examples": "Examples:",
    "write": "Write your own",
    "key": "Each number is that word's part of the guess, in {unit}.",
    "curves": "Choose a word to see its curve.",
    "up": "{Comparative}:",
    "down": "{Opposite}:",
    "amount": "{amount} {unit}",
    "copy": "Copy link",
    "copied": "Link copied",
    "not_copied": "Copy the link from the address bar",
    "private": "It runs in your browser, and your text is sent nowhere.",
    "task": "Make the model read it as {goal} or {beyond}, and change as few words as you can.",
    "goal": "Goal",
    "tip": "Edit the text. The blue words hold it back.",
    "changed": "Words changed: {count}.",
    "forged": "Forged!",
    "linked": "This forgery came with the link.",
    "giveaway": "But “{word}” is a giveaway: it goes over half the way alone. "
    "Can you do it with no such word?",
    "fewer": "Can you do it in fewer?",
    "beat_it": "Start again, and do it in fewer.",
    "to_beat": "To beat: {record}.",
    "restart": "Start again",
    "another": "Another text",
}


@dataclass(frozen=True)
class Offer:
    """An offer is a run's box, with the model that it loads and the ids of the cards that it
    shows."""

    box: Box
    model: BrowserModel
    shown: list[str]

    @property
    def files(self) -> dict[str, bytes]:
        return {self.model.file: self.model.weights}


def offer(run: Run) -> Offer | None:
    """Make a run's box. A run has none if no dater of it is built on n-grams."""
    if not (model := browser_model(run)):
        return None
    tried, tried_ids = examples(model)
    game, game_ids = forge(model)
    spread = model.spread
    fitted = Spread(
        list(spread.dates),
        list(spread.guesses),
        [list(row) for row in spread.coefficients],
        spread.tail,
        list(spread.values),
    )
    rule = model.sides
    sides = Sides(rule.earlier, rule.later, rule.latest_guess, rule.most_unseen) if rule else None
    box = Box(model.view(), fitted, sides, measure(run), tried, game, _words(model))
    return Offer(box, model, [*tried_ids, *game_ids])


def title(run: Run) -> str:
    return run.scale.word("Date a text", "Score a text")


def site_page(run: Run) -> SitePart | None:
    if not (made := offer(run)):
        return None
    description = f"Type a sentence, and watch a model guess its {run.scale.label} word by word."
    return SitePart(
        "date",
        title(run),
        title(run),
        description,
        "dating/page.js",
        made.box,
        made.files,
        made.shown,
    )


def _words(model: BrowserModel) -> dict[str, str]:
    run, scale = model.run, model.run.scale
    sentences = run.manifest["sentences"]
    slots = {
        "sentences": "sentence" if sentences == 1 else f"{sentences} sentences",
        "label": scale.label,
        "unit": scale.unit,
        "known": run.known_range,
        "size": _size(model),
        "Comparative": scale.comparative.capitalize(),
        "Opposite": _OPPOSITES.get(scale.comparative, "Less so"),
        "beyond": scale.word("later", "higher"),
        "before": scale.word("earlier", "lower"),
        "value": scale.word("date", "value"),
    }
    words = {"title": title(run), "about": _about(model)} | WORDS
    for slot, value in slots.items():
        words = {name: text.replace(f"{{{slot}}}", value) for name, text in words.items()}
    return words


def _size(model: BrowserModel) -> str:
    size = len(model.weights)
    return f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{size / 1e3:.0f} kB"


def _about(model: BrowserModel) -> str:
    """Name the model, and state its accuracy and its range's coverage on `test`."""
    run, test = model.run, model.held_out("test")
    truth, guesses = test["target"].to_numpy(), test["guess"].to_numpy()
    low, high = model.interval(guesses, held_out_texts(run, test))
    covered = float(covers(test.assign(low=low, high=high), test["target"]).mean())
    said = [
        f"On {len(test):,} {run.scale.items} that it had not read, the model was off by "
        f"{run.scale.amount(np.abs(guesses - truth).mean())} on average, and its 80% range held "
        f"the truth for {percent(covered, 0)} of them.",
    ]
    if len(pairs := Pairs(truth, run.scale.min_gap, groups=groups_of(test))):
        right = pairs.jackknife(guesses).interval(0, 1)
        said.append(
            f"It put {percent(right.value)} of their pairs in the right order (95% interval "
            f"{percent_range(right)}). A coin gets 50%."
        )
    said.append(f"The model is {model.name}.")
    if run.manifest["refit"]:
        said.append(REFIT)
    return " ".join(said)
