"""The words inside the live parts."""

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
