"""Gather the lab's texts from the quiz's cards, and split them by group."""

from contextlib import suppress

import numpy as np
import pandas as pd

from ...daters import Ability, first_with
from ...errors import WhichNewerError
from ...evaluation.pairs import Pairs, slack
from ...quiz.cards import label_in_words, openings
from ...quiz.deck import by_opening, in_reserve
from ...run import BLEND, Run
from ..data_files import packed
from ..game.setting import measure
from ..parts import SitePart
from .view import Lab, Shelves, Specimen

TITLE = "Train your own model"
_FEW_GROUPS = 8
_MOST_CHARACTERS = 700_000  # in all texts together, so that a model trains within a second
_SIZES = (2, 5, 10, 20, 50, 100, 200, 500, 1000)
_FEWEST_TEXTS = 6


def lab(run: Run) -> tuple[Lab, dict[str, bytes], list[str]]:
    """Make the lab, its file, and the list of the cards in it. Raise an error if a run has none."""
    partner = first_with(Ability.VECTORS, run.trained) or run.leader
    training, unseen = split(_cards(run))
    if not all(len(part) and len(Pairs.of(part, run.scale.min_gap)) for part in (training, unseen)):
        raise WhichNewerError(
            f"The quiz has too few {run.scale.items} for the lab, which needs pairs to train on "
            "and pairs to keep unseen."
        )
    shelves = Shelves(*(_specimens(run, part, partner) for part in (training, unseen)))
    name, content = packed("texts", shelves)
    called = "Stored model" if partner == BLEND else run.label(partner)
    view = Lab(
        title=TITLE,
        file=name,
        measure=measure(run),
        smallest_gap=run.scale.min_gap - slack(run.scale.min_gap),
        sizes=[*(size for size in _SIZES if size < len(training)), len(training)],
        partner=called,
        about_the_texts=_about_the_texts(run, training, unseen, partner),
        about_the_partner=_about_the_partner(run, partner, called),
    )
    return view, {name: content}, [*training["id"], *unseen["id"]]


def site_page(run: Run) -> SitePart | None:
    with suppress(WhichNewerError):
        view, files, ids = lab(run)
        description = "Train a model in your browser, make it overfit, and play against it."
        return SitePart("lab", "Lab", TITLE, description, "lab/page.js", view, files, ids)
    return None


def split(cards: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Keep every third group along the scale unseen, or every second one if there are few."""
    in_order = cards.groupby("group")["target"].mean().sort_values(kind="stable").index
    every = 2 if len(in_order) < _FEW_GROUPS else 3
    is_unseen = cards["group"].isin(in_order[1::every])
    return cards[~is_unseen], cards[is_unseen]


def _cards(run: Run) -> pd.DataFrame:
    """Give the deck's cards shuffled, each with its `text` and a number for its group."""
    cards = by_opening(run).reset_index()[~in_reserve(run.deck)]
    texts, why_missing = openings(run, cards["id"].tolist(), online=False)
    at_hand = cards.assign(text=np.array(texts, object)).dropna(subset="text")
    at_hand = at_hand.sample(frac=1, random_state=0)
    if len(at_hand) < len(cards) / 2:
        advice = ""
        if run.source.is_remote:
            advice = " Run “whichnewer fetch --deck” while online, or choose another run."
        raise WhichNewerError(
            f"The lab needs the quiz's texts, and has {len(at_hand):,} of {len(cards):,}: "
            f"{why_missing}.{advice}"
        )
    if len(at_hand) < _FEWEST_TEXTS:
        raise WhichNewerError(f"The quiz has too few {run.scale.items} for the lab.")
    at_hand = at_hand[at_hand["text"].str.len().cumsum() <= _MOST_CHARACTERS]
    return at_hand.assign(group=pd.factorize(at_hand["group"])[0])


def _specimens(run: Run, cards: pd.DataFrame, partner: str) -> list[Specimen]:
    return [
        Specimen(
            card["text"],
            card["target"],
            label_in_words(card, run.scale),
            card["group"],
            round(card[partner], run.scale.digits + 3),
        )
        for _, card in cards.iterrows()
    ]


def _about_the_texts(run: Run, training: pd.DataFrame, unseen: pd.DataFrame, partner: str) -> str:
    items = run.scale.items
    said = [
        f"A pair is two {items} at least {run.scale.smallest_gap} apart. It is right if the "
        "model's guesses put them in the true order. A coin gets 50% right.",
        f"The lab has {len(training) + len(unseen):,} {items} from the quiz. Your model may read "
        f"up to {len(training):,}. The other {len(unseen):,} stay unseen, to test it.",
    ]
    if not unseen["group"].is_unique:
        said.append(f"{items.capitalize()} of one document or author stay on the same side.")
    right = Pairs.of(unseen, run.scale.min_gap).jackknife(unseen[partner]).interval(0, 1)
    margin = np.ceil(100 * (right.high - right.low) / 2)
    said.append(
        f"Other unseen {items} would give other figures: even a strong model's could move by "
        f"about {margin:.0f} in 100."
    )
    return " ".join(said)


def _about_the_partner(run: Run, partner: str, called: str) -> str:
    mean = "A blend mixes two models' guesses, each by its share."
    if partner == first_with(Ability.VECTORS, run.trained):
        return (
            f"{mean} Your partner is {called}, a transformer: a large model that reads words in "
            "context. It is too large for this page, so its guesses were stored beforehand. The "
            "published recipe for this task mixes such a model, half and half, with one like yours."
        )
    return (
        f"{mean} Your partner is a model that was trained beforehand, on other "
        f"{run.scale.items}. This page has its stored guesses."
    )
