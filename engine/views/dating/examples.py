"""Pick the texts that the box offers: examples to try, and originals to forge."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...corpus.sentences import opening
from ...corpus.text import fingerprint
from ...quiz.cards import label_in_words, openings
from ...run import Run
from .model import BrowserModel
from .view import Example, Forge

_START, _GOAL = 0.135, 0.9  # as shares of the known range: for the papers, 2003 and 2023
_REACHED = 0.99  # the goal is no higher than this quantile of the model's guesses
_NEAREST, _PLAINEST, _ORIGINALS = 32, 16, 8
"""Of the cards nearest to the start, the plainest are read, and the shortest of those offered."""
_OF_ONE_DOCUMENT = 8  # of the nearest cards
_SHORTEST_ORIGINAL = 100  # characters
_FOR_AN_EXAMPLE = 20
_INVENTED = "This text is invented."


def example_texts(run: Run) -> Mapping[str, str]:
    """Give the source's invented texts by their names, or else a late and an early card."""
    return run.source.examples or {name: row["text"] for name, row in _cards(run).items()}


def examples(model: BrowserModel) -> tuple[list[Example], list[str]]:
    """Read the examples, and list the ids of the cards among them."""
    run = model.run
    cards = {} if run.source.examples else _cards(run)
    texts = run.source.examples or {name: row["text"] for name, row in cards.items()}
    found = [
        Example(name, texts[name], reading, _about(run, cards[name]) if cards else _INVENTED)
        for name, reading in zip(texts, model.read(list(texts.values())), strict=True)
    ]
    return found, [row["id"] for row in cards.values()]


def forge(model: BrowserModel) -> tuple[Forge | None, list[str]]:
    """Set a late goal, pick short early cards that are far from it, and list their ids.

    If the cards' texts are not at hand, the source's invented texts stand in.
    """
    run = model.run
    first, last = model.spread.dates
    within_reach = np.quantile(model.held_out("tune")["guess"], _REACHED)
    goal = min(first + _GOAL * (last - first), within_reach)
    goal = round(goal, 0 if run.scale.is_date and run.scale.min_gap >= 1 else run.scale.digits)
    cards = _plainest_first(run, _near(run, first + _START * (last - first))).head(_PLAINEST)
    offered = [_to_forge(run, card) for _, card in cards.iterrows()]
    offered.sort(key=lambda each: ("$" in each[1], len(each[1])))  # formulas and long texts last
    offered = offered or [("", text, _INVENTED) for text in run.source.examples.values()]
    readings = model.read([text for _, text, _ in offered])
    originals: list[Example] = []
    ids = []
    for (card, text, about), reading in zip(offered, readings, strict=True):
        if reading.guess < goal - run.scale.min_gap and len(originals) < _ORIGINALS:
            originals.append(Example(fingerprint(text)[:6], text, reading, about))
            ids.append(card)
    return Forge(originals, float(goal)) if originals else None, list(filter(None, ids))


def _near(run: Run, label: float) -> pd.DataFrame:
    """Give the cards whose labels are nearest to this one, but only a few of each document."""
    distances = (run.unread_cards["target"] - label).abs()
    nearer_half = run.unread_cards.loc[distances.nsmallest(math.ceil(len(distances) / 2)).index]
    return nearer_half.groupby("group").head(_OF_ONE_DOCUMENT).head(_NEAREST)


def _to_forge(run: Run, card: pd.Series) -> tuple[str, str, str]:
    """Give a card's id, the text to forge and its description.

    The text is the first sentence, or the first two if that is short. In a short text each change
    is felt, and what a forger adds at its end is still read.
    """
    text, about = opening(card["text"], 1), _about(run, card)
    if len(text) < _SHORTEST_ORIGINAL:
        text = opening(card["text"], 2)
    if text != opening(card["text"], 0):
        about = about.replace("This is", "This is the start of", 1)
    return card["id"], text, about


def _cards(run: Run) -> dict[str, pd.Series]:
    deck, found = run.unread_cards.sort_values("target"), {}
    places = {"Late": 0.9, "Early": 0.1} if run.scale.is_date else {"High": 0.9, "Low": 0.1}
    for name, place in places.items():
        near = deck.iloc[int(place * len(deck)) :].head(min(_FOR_AN_EXAMPLE, len(deck) // 20 + 1))
        if len(cards := _plainest_first(run, near)):
            found[name] = cards.iloc[0]
    return found


def _plainest_first(run: Run, cards: pd.DataFrame) -> pd.DataFrame:
    """Add each card's `text`, drop those without one, and put those in common words first."""
    texts, _ = openings(run, cards["id"].tolist(), online=False)
    cards = cards.assign(text=np.array(texts, object)).dropna(subset="text")
    rarity = run.words.surprise if run.words else len
    return cards.iloc[np.argsort([rarity(text) for text in cards["text"]], kind="stable")]


def _about(run: Run, card: pd.Series) -> str:
    when = label_in_words(card, run.scale)
    truth = run.scale.word(f"from {when}", f"({run.scale.label}: {when})")
    return f"This is a real {run.scale.item} {truth}."
