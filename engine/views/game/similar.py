"""Name the training texts that a card reads like, as a reason for the model's guess."""

from ...quiz.cards import Card
from ...run import Run
from ..typesetting import without_tex
from ..wording import in_a_list
from .view import Account, Lookalike, Similar

_MOST_PHRASES = 3
_COUNTS = {2: "two", 3: "three"}


def similar(run: Run, card: Card, account: Account | None) -> Similar | None:
    """Word a card's stored lookalikes. There are none unless they had a say in its guess."""
    name, scale = run.searcher, run.scale
    if name not in card.guesses or not run.weights.get(name):
        return None
    found = sorted(run.card_lookalikes.of(card.text), key=lambda each: each.row["target"])
    if not found:
        return None
    texts = [
        Lookalike(
            scale.roughly(each.row["target"]),
            *run.source.cite(each.row),
            [_plain(phrase, card) for phrase in each.phrases[:_MOST_PHRASES]],
        )
        for each in found
    ]
    of, middle = scale.word("of", "that score"), scale.roughly(card.guesses[name])
    when = f"{of} {in_a_list(text.when for text in texts)}"
    these = f"this {scale.item}"
    if len(texts) > 1:
        these = f"these {_COUNTS.get(len(texts), len(texts))} {scale.items}"
    vote = f"Taken together, all its similar {scale.items} point to {middle}."
    for part in account.parts if account else []:
        if part.label == run.label(name):
            vote += f" That moves the model's guess by {part.said} {scale.unit}."
    guess = round(card.guesses[name], scale.digits + 1)
    in_short = f"{scale.items} {of} about {middle}"
    return Similar(f"reads like {these} {when}.", in_short, vote, guess, texts)


def _plain(phrase: str, card: Card) -> str:
    return without_tex(phrase) if card.has_tex else phrase
