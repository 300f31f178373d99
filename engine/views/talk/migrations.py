"""Mend the `else` slides in copies of our talk that release 0.1 exported.

An `else` leans on the slide before it. If that slide is deleted, it leans on another, and may
claim what is false. So each of ours is recognised by its heading, or by its placeholders if the
heading is translated. It then gets the condition that it has in our talk today.
"""

from typing import NamedTuple

from ..markdown import Call, Section


class _StandIn(NamedTuple):
    heading: str
    placeholders: str
    denies: str
    """The stand-in shows only if this claim is false."""
    follows: str
    """The slide that it stands in for has this placeholder."""


_STAND_INS = (
    _StandIn(
        "The formula, held against the test pairs", "chart.gaps misfit", "curve_fits", "chart.gaps"
    ),
    _StandIn("No mix is clearly better than both of its ends", "slider", "mix_wins", "slider"),
    _StandIn(
        "These {{ items }} do not show that the model beats a coin",
        "items chart.accuracy test_pairs test_texts interval",
        "beats_a_coin",
        "chart.accuracy",
    ),
    _StandIn(
        "There is too little here to judge the model",
        "test_texts items",
        "measurable",
        "chart.accuracy",
    ),
    _StandIn(
        "A guess is no proof",
        "items mae unit range cautions limits",
        "alike_is_harder",
        "chart.alike",
    ),
)


def give_own_condition(slide: Section, before: Section | None) -> None:
    """Replace the `else` of one of our released slides by a condition. Leave others alone."""
    names = {call.name for call in slide.calls}
    for ours in _STAND_INS:
        if slide.heading == ours.heading or names == set(ours.placeholders.split()):
            leans_on = [*before.calls, *(call for call, _ in before.claims)] if before else []
            if {ours.follows, ours.denies}.isdisjoint(call.name for call in leans_on):
                slide.withheld = (
                    "its else is cut off from the slide that it stood in for. "
                    f"Write <!-- if: not {ours.denies} --> in its place"
                )
            slide.is_else = False
            slide.claims.append((Call(ours.denies, {}, slide.place), False))
            return
