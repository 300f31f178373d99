"""The words inside the live parts, and putting a talk's own in their place."""

import re
from collections.abc import Iterable, Mapping

from ...room.words import PHONE

_SCREEN = {
    "join_title": "Play along on your phone",
    "scan": "Scan the square, or open",
    "type_code": "and type",
    "joined": "{count} joined",
    "hands_title": "Play along with your hands",
    "hands_only": "Raise your hand for A, or for B. The majority takes on the model.",
    "raise_hands": "Hands up for A. Now for B.",
    "hands_for": "Hands for {side}",
    "voted": "{count} of {joined} voted",
    "keywords": "Keywords only",
    "tally_title": "The votes are in",
    "reveal_title": "{side} is {comparative}, by {gap}",
    "guess": "Model's guess: {guess}",
    "room": "Room",
    "model": "Model",
    "sure": "{chance} sure",
    "undecided": "undecided",
    "room_wins": "The room wins, {room} to {model}",
    "model_wins": "The model wins, {model} to {room}",
    "draw": "A draw, {room} to {model}",
    "model_alone": "The model got {right} of {rounds}",
    "no_votes": "No votes were counted. How did you do?",
    "most_right": "Most right",
    "voters": "Voters: {count}",
    "more": "and {count} more",
    "majority": "The room's majority",
    "member": "The average member",
    "each_round": "Members, by round",
    "model_here": "The model",
    "model_curve": "The model on all test pairs",
    "share": "{share} {name}: {accuracy} right",
    "rehearsal": "Rehearsal, with made-up votes",
}
DEFAULTS = PHONE | _SCREEN


def translate(text: str, labels: Mapping[str, str]) -> str:
    """Each of the phrases is replaced where it stands whole, the longest first, and only once."""
    phrases = sorted(filter(None, labels), key=len, reverse=True)
    patterns = (
        rf"(?<=\d){re.escape(p)}(?=\d)" if p in ".," else rf"(?<!\w){re.escape(p)}(?!\w)"
        for p in phrases
    )
    return re.sub("|".join(patterns), lambda found: labels[found[0]], text) if phrases else text


def phrases_in(texts: Iterable[str]) -> list[str]:
    """Each once, cut at numbers, tags and sentence ends, so that a label outlives a retraining."""
    cuts = r"<[^>]*>|&#?\w+;|(?<!\w)\d(?:[\d.,]*\d)?%?(?!\w)|[.;:](?:\s|$)"
    parts = (part.strip(" \n,–−-+=·") for text in texts for part in re.split(cuts, text))
    return list(dict.fromkeys(part for part in parts if re.search(r"[^\W\d]{2}", part)))
