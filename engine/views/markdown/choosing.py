"""Choose the sections of a script that a run bears out, and say why the others give way."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .findings import Lacking
from .script import HAS_FAULT, OnFault, Script, Section, reporting

Made = TypeVar("Made")


class LeftOut(NamedTuple):
    part: str
    line: int
    why: str
    is_asked_for: bool = False
    """A section that its own condition keeps back is one that its author expects to miss."""

    @property
    def message(self) -> str:
        return f"The {self.part} at line {self.line} is left out: {self.why}."


def choose(
    script: Script, found: Any, make: Callable[[Section], Made], on_fault: OnFault = None
) -> tuple[list[Made], list[LeftOut]]:
    """Call `make` on each section whose claims hold. Return the results, and the other sections.

    `found` is handed to the claims. `make` raises `Lacking` if the run cannot fill a section.
    """
    part, made, left_out = script.dialect.part, [], []
    is_settled = False  # whether one of an `if` and its `else`s is shown
    for section in script.sections:
        is_settled &= section.is_else
        why, is_asked_for = section.withheld, False
        if not why and section.is_else and is_settled:
            why, is_asked_for = f"the {part} that it stands in for is shown", True
        elif not why:
            why = HAS_FAULT
            with reporting(on_fault):
                try:
                    if unmet := _unmet(script, section, found):
                        why, is_asked_for = unmet, True
                    else:
                        made.append(make(section))
                        why, is_settled = "", True
                except Lacking as lack:
                    why = str(lack)
        if why:
            left_out.append(LeftOut(part, section.place.line, why, is_asked_for))
    return made, left_out


def remarks_on(script: Script, left_out: list[LeftOut]) -> list[str]:
    """List all that an author should hear.

    The sections that conditions keep back share one remark.
    """
    remarks = script.remarks + [each.message for each in left_out if not each.is_asked_for]
    lines = [str(each.line) for each in left_out if each.is_asked_for]
    if lines and not script.path.is_relative_to(Path(__file__).parents[1]):  # not one of ours
        s = "s" if len(lines) > 1 else ""
        remarks.append(
            f"Left out by a condition that this run does not meet: the {script.dialect.part}{s} "
            f"at line{s} {', '.join(lines)}."
        )
    return remarks


def _unmet(script: Script, section: Section, found: Any) -> str:
    """Say why a section's conditions are not met, or "" if they are.

    A claim that the run cannot test is neither true nor false, so `if: not` fails with it too.
    """
    for call, wanted in section.claims:
        claim = " ".join([call.name, *(f"{name}={value}" for name, value in call.options.items())])
        try:
            holds = bool(script.dialect.claims[call.name](found, **call.options))
        except Lacking as lack:
            return f"'{claim}' cannot be tested, as {lack}"
        if holds != wanted:
            return f"it needs '{claim}' to be {'true' if wanted else 'false'}"
    return ""
