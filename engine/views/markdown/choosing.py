"""Which of a script's sections a run bears out, and why each of the others gives way."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from .findings import Lacking
from .script import OnFault, Script, Section, reporting

Made = TypeVar("Made")


class LeftOut(NamedTuple):
    section: Section
    message: str
    is_asked_for: bool
    """Whether a condition of its own keeps it back, so that its author will expect it."""


def choose(
    script: Script, found: Any, make: Callable[[Section], Made], on_fault: OnFault = None
) -> tuple[list[Made], list[LeftOut]]:
    """What `make` gives for each section whose claims hold, and all the other sections.

    `found` is handed to the claims. `make` raises `Lacking` if the run cannot fill a section.
    """
    part, made, left_out = script.dialect.part, [], []
    head: Section | None = None  # the one with an `if`, for which an `else` stands in
    is_settled = False
    for section in script.sections:
        if not section.is_else:
            head, is_settled = section if section.claims else None, False
        why, is_asked_for = section.withheld, False
        if not why and section.is_else and not head:
            why = f"its else follows no {part} with an if. Give it a condition of its own"
        elif not why and is_settled:
            why, is_asked_for = f"the {part} that it stands in for is shown", True
        elif not why:
            why = "it has a fault"
            with reporting(on_fault):
                try:
                    if why := _unmet(script, section, found):
                        is_asked_for = True
                    else:
                        why = "it has a fault"
                        made.append(make(section))
                        why, is_settled = "", True
                except Lacking as lack:
                    why = str(lack)
        if why:
            message = f"The {part} at line {section.place.line} is left out: {why}."
            left_out.append(LeftOut(section, message, is_asked_for))
    return made, left_out


def remarks_on(script: Script, left_out: list[LeftOut]) -> list[str]:
    """All that an author should hear. One line is for what the file's conditions hold back."""
    remarks = script.remarks + [each.message for each in left_out if not each.is_asked_for]
    if lines := [str(each.section.place.line) for each in left_out if each.is_asked_for]:
        remarks.append(
            f"This run does not meet the condition of the {script.dialect.part} at "
            f"line{'s' * (len(lines) > 1)} {', '.join(lines)}."
        )
    return remarks


def _unmet(script: Script, section: Section, found: Any) -> str:
    """A claim that the run cannot test is neither true nor false: `if: not` fails with it."""
    for call, wanted in section.claims:
        claim = " ".join([call.name, *(f"{name}={value}" for name, value in call.options.items())])
        try:
            holds = bool(script.dialect.claims[call.name](found, **call.options))
        except Lacking as lack:
            return f"'{claim}' cannot be tested, as {lack}"
        if holds != wanted:
            return f"'{claim}' is {'true' if holds else 'not borne out'} on this run"
    return ""
